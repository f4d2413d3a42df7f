import { Choices, Verdict } from "../parts/advice.js";
import { Chooser } from "../parts/chooser.js";
import { Input, Problem, RulesSelect, Segments, rulesTitle } from "../parts/forms.js";
import { Palette } from "../parts/palette.js";
import { Score, Waits } from "../parts/results.js";
import { AtTable, Board } from "../parts/table.js";
import { HandTiles, Worded } from "../parts/tiles.js";
import { useOnce } from "../repeats.js";
import { sound } from "../sound.js";
import { access, api, currentRoute, html, link, replaceRoute, seatName, settings, t, useAnswer, useEffect, useRef, useState } from "../ui.js";

const KINDS = ["discard", "waits", "score", "mistakes"];
const NO_MOVES = [];
const firstNumber = (kind) => (kind === "mistakes" ? 0 : Math.floor(Math.random() * 1e9));

function WaitsForm({ drill, done, onAnswer }) {
  const [picked, setPicked] = useState([]);
  const toggle = (tile) => setPicked(picked.includes(tile) ? picked.filter((each) => each !== tile) : [...picked, tile]);
  return html`<${Palette} tiles=${drill.kinds} label=${t("web.drill.waits")} picked=${picked} isOff=${() => done} onPick=${toggle} />
    <button type="button" class="primary" disabled=${done || !picked.length} onClick=${() => onAnswer(picked.join(" "))}>${t("web.check")}</button>`;
}

function ScoreForm({ drill, done, onAnswer }) {
  const [total, setTotal] = useState("");
  function submit(event) {
    event.preventDefault();
    onAnswer(total);
  }
  return html`<form class="row bottom" onSubmit=${submit}>
    <${Input} label=${t("column.total")} maxlength="20" inputmode="numeric" required value=${total} onChange=${setTotal} disabled=${done} />
    <button class="primary" disabled=${done}>${t("web.check")}</button>
  </form>`;
}

function Marking({ marking, gaveUp }) {
  const { verdict, first_played: first } = marking;
  const mark = !marking.right ? "drill.wrong" : verdict?.grade === "fine" ? "drill.near" : "drill.right";
  return html`<section class="card marking">
    ${!gaveUp && html`<p class="mark ${marking.right ? "good" : "bad"}">${marking.right ? "✓" : "✗"} ${t(mark)}</p>`}
    ${first && html`<p><${Worded} text=${t("drill.in-game", { action: t(`action.${first.kind}`, { tiles: first.tiles.join(" ") }) })} /></p>`}
    ${verdict && (gaveUp ? html`<${Choices} choices=${verdict.choices} most=${5} />` : html`<${Verdict} verdict=${verdict} />`)}
    ${marking.waits && html`<${Waits} waits=${marking.waits} standing=${marking.standing} />`}
    ${marking.score && html`<${Score} score=${marking.score} />`}
  </section>`;
}

function Question({ drill, facts, marking, onAnswer }) {
  const { position, kind } = drill;
  if (position) {
    return html`<div class="felt"><${Board} table=${position.table} seat=${position.seat} />
      <${Chooser} ...${position} moves=${marking ? NO_MOVES : position.moves} onMove=${onAnswer}
        marks=${{ [marking?.verdict.played]: "played", [marking?.verdict.best]: "best" }}
        notes=${{ [marking?.verdict.played]: t("column.played"), [marking?.verdict.best]: `★${t("grade.best")}` }} /></div>`;
  }
  const howWon = kind === "score" ? [t(drill.self_drawn ? "column.self-drawn" : "column.on-discard")] : [];
  return html`<section class="card question">
    <h2 class="headline">${t(`drill.ask.${kind}`, drill)}</h2>
    <p class="soft">${[...facts, ...howWon].join(" · ")}</p>
    <${HandTiles} hand=${drill.hand} lastApart=${kind === "score"} />
    ${drill.also.length > 0 && html`<p>${t("drill.also", { names: drill.also.join(t("list-separator")) })}</p>`}
    <${kind === "waits" ? WaitsForm : ScoreForm} drill=${drill} done=${Boolean(marking)} onAnswer=${onAnswer} />
  </section>`;
}

function Drill({ kind, number, rules, mistake, controls, onMarked }) {
  const path = `/drills/${kind}/${number}`;
  const { data: drill, error } = useAnswer(() => api(path, { query: { rules, mistake } }), []);
  const [{ marking, gaveUp, problem }, setOutcome] = useState({});
  const next = useRef();
  const once = useOnce();
  useEffect(() => marking && next.current.focus({ preventScroll: true }), [marking]);
  // A mistake's place changes when another hand ends, so the address takes its key.
  useEffect(() => {
    if (drill?.mistake && !mistake && currentRoute().parts.join("/") === `${kind}/${number}`) {
      replaceRoute(`practise/${kind}/${number}`, { rules, mistake: drill.mistake });
    }
  }, [drill, mistake]);
  const answer = (text) => once(() => mark(text));
  async function mark(text) {
    try {
      const marked = await api(path, { query: { rules, mistake: drill.mistake }, body: { answer: text } });
      setOutcome({ marking: marked, gaveUp: text === null });
      onMarked(marked.right);
      if (text !== null) sound(marked.right ? "right" : "wrong");
    } catch (failure) {
      setOutcome({ problem: failure.message });
    }
  }
  const facts = drill ? [rulesTitle(drill.rules), t("header.winds", { seat: seatName(drill.seat), round: seatName(drill.round) })] : [];
  return html`<${AtTable} news=${marking}
    main=${drill ? html`<${Question} drill=${drill} facts=${facts} marking=${marking} onAnswer=${answer} />` : html`<div></div>`}
    head=${html`${controls}${drill?.position && html`<p class="soft">${facts.join(" · ")}</p>`}`}
    tools=${drill && html`<button type="button" disabled=${Boolean(marking)} onClick=${() => answer(null)}>${t("web.show-answer")}</button>
      <a class="button ${marking ? "primary" : ""}" ref=${next} href=${link(`practise/${kind}/${Number(number) + 1}`, { rules, mistake: drill.next_mistake })}>${t("web.next")}</a>`}
    result=${html`<${Problem} text=${error ?? problem} />${marking && html`<${Marking} marking=${marking} gaveUp=${gaveUp} />`}`} />`;
}

export function Practise({ parts: [wanted, number], query }) {
  const kind = KINDS.includes(wanted) ? wanted : "discard";
  const rules = query.rules ?? settings.rules;
  const [marks, setMarks] = useState([]);
  useEffect(() => {
    if (!number) replaceRoute(`practise/${kind}/${firstNumber(kind)}`, { rules });
  }, [kind, number]);
  const changeRules = (to) => (location.hash = link(`practise/${kind}`, { rules: to }));
  const controls = html`
    <h1>${t("web.page.practise")} ${marks.length > 0 && html`<small>${t("drill.total", { right: marks.filter(Boolean).length, count: marks.length })}</small>`}</h1>
    <${Segments} label=${t("web.page.practise")} value=${kind} options=${KINDS.filter((key) => access.is_host || key !== "mistakes").map((key) => [key, t(`web.drill.${key}`)])}
      onChange=${(to) => (location.hash = link(`practise/${to}`, { rules }))} />
    ${kind !== "mistakes" && html`<${RulesSelect} value=${rules} onChange=${changeRules} />`}`;
  if (!number) return null;
  return html`<${Drill} key=${`${kind}/${number}/${rules}`} kind=${kind} number=${number} rules=${rules} mistake=${query.mistake} controls=${controls}
    onMarked=${(right) => setMarks([...marks, right])} />`;
}
