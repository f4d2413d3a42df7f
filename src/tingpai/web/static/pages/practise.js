import { Choices, Verdict } from "../parts/advice.js";
import { Chooser } from "../parts/chooser.js";
import { Input, Problem, RulesSelect, Select, rulesTitle } from "../parts/forms.js";
import { Palette } from "../parts/palette.js";
import { Score, Waits } from "../parts/results.js";
import { AtTable, Board } from "../parts/table.js";
import { Prose } from "../parts/terms.js";
import { HandTiles, Worded } from "../parts/tiles.js";
import { useOnce } from "../repeats.js";
import { sound } from "../sound.js";
import { access, api, changeSettings, currentRoute, html, link, replaceRoute, seatName, settings, t, useAnswer, useEffect, useRef, useState } from "../ui.js";

const KINDS = ["discard", "claims", "defence", "fan", "waits", "classes", "score", "mistakes"];
const A_LESSON = 5;
const NO_MOVES = [];
const firstNumber = (kind) => (kind === "mistakes" ? 0 : Math.floor(Math.random() * 1e9));

function WaitsForm({ drill, done, onAnswer }) {
  const [picked, setPicked] = useState([]);
  const toggle = (tile) => setPicked(picked.includes(tile) ? picked.filter((each) => each !== tile) : [...picked, tile]);
  return html`<${Palette} tiles=${drill.kinds} label=${t("web.drill.waits")} picked=${picked} isOff=${() => done} onPick=${toggle} />
    <button type="button" class="primary" disabled=${done || !picked.length} onClick=${() => onAnswer(picked.join(" "))}>${t("web.check")}</button>`;
}

function ClassForm({ drill, done, onAnswer }) {
  return html`<div class="row">${drill.classes.map(
    (key) => html`<button type="button" disabled=${done} onClick=${() => onAnswer(key)}>${t(`wait.${key}`)}</button>`,
  )}</div>`;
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

function Marking({ kind, marking, gaveUp }) {
  const { verdict, first_played: first } = marking;
  const mark = !marking.right ? "drill.wrong" : verdict?.grade === "fine" ? "drill.near" : "drill.right";
  return html`<section class="card marking">
    ${!gaveUp && html`<p class="mark ${marking.right ? "good" : "bad"}">${marking.right ? "✓" : "✗"} ${t(mark)}</p>`}
    ${first && html`<p><${Worded} text=${t("drill.in-game", { action: t(`action.${first.kind}`, { tiles: first.tiles.join(" ") }) })} /></p>`}
    ${marking.stance && html`<p class="reason"><${Worded} text=${marking.stance} /></p>`}
    ${marking.mends.map((mend) => html`<p class="reason"><${Prose} text=${mend.text} /></p>`)}
    ${marking.waits?.wait_type && kind === "classes" && html`<p><b>${t(`wait.${marking.waits.wait_type}`)}</b> · ${t(`define.wait.${marking.waits.wait_type}`)}</p>`}
    ${verdict && (gaveUp ? html`<${Choices} choices=${verdict.choices} most=${5} />` : html`<${Verdict} verdict=${verdict} />`)}
    ${marking.waits && html`<${Waits} waits=${marking.waits} standing=${marking.standing} />`}
    ${marking.score && html`<${Score} score=${marking.score} />`}
    ${marking.comes_back && html`<p class="soft">${t("drill.comes-back", { date: marking.comes_back })}</p>`}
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
    <${{ score: ScoreForm, classes: ClassForm }[kind] ?? WaitsForm} drill=${drill} done=${Boolean(marking)} onAnswer=${onAnswer} />
  </section>`;
}

// `onward` is where the exercises of a lesson lead, once enough are done.
function Drill({ kind, number, query: { rules, mistake, lesson }, controls, onward, onMarked }) {
  const { player } = settings;
  const path = `/drills/${kind}/${number}`;
  const { data: drill, error } = useAnswer(() => api(path, { query: { rules, mistake, player } }), []);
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
      const marked = await api(path, { query: { rules, mistake: drill.mistake, player }, body: { answer: text } });
      setOutcome({ marking: marked, gaveUp: text === null });
      onMarked(marked.right);
      if (text !== null) sound(marked.right ? "right" : "wrong");
    } catch (failure) {
      setOutcome({ problem: failure.message });
    }
  }
  const facts = drill ? [rulesTitle(drill.rules), t("header.winds", { seat: seatName(drill.seat), round: seatName(drill.round) })] : [];
  const isLast = kind === "mistakes" && !drill?.next_mistake;
  const following = link(`practise/${kind}/${isLast ? "done" : Number(number) + 1}`, { rules, lesson, mistake: drill?.next_mistake });
  if (drill?.mistakes_left) facts.push(t("drill.left", { count: drill.mistakes_left }));
  return html`<${AtTable} news=${marking}
    main=${drill ? html`<${Question} drill=${drill} facts=${facts} marking=${marking} onAnswer=${answer} />` : html`<div></div>`}
    head=${html`${controls}${drill?.position && html`<p class="soft">${facts.join(" · ")}</p>`}`}
    tools=${drill && html`<button type="button" disabled=${Boolean(marking)} onClick=${() => answer(null)}>${t("web.show-answer")}</button>
      <a class="button ${marking ? "primary" : ""}" ref=${next} href=${onward ?? following}>${t(onward ? "lesson.next" : isLast ? "drill.finish" : "web.next")}</a>`}
    result=${html`<${Problem} text=${error ?? problem} />${marking && html`<${Marking} kind=${kind} marking=${marking} gaveUp=${gaveUp} />`}`} />`;
}

export function Practise({ parts: [wanted, number], query }) {
  const kind = KINDS.includes(wanted) ? wanted : "discard";
  const rules = query.rules ?? settings.rules;
  const { lesson } = query;
  const [marks, setMarks] = useState([]);
  useEffect(() => {
    if (!number) replaceRoute(`practise/${kind}/${firstNumber(kind)}`, { rules, lesson });
  }, [kind, number]);
  const hasLearnt = Boolean(lesson) && marks.length >= A_LESSON;
  useEffect(() => void (hasLearnt && changeSettings({ lessons: [...new Set([...(settings.lessons ?? []), `${rules}/${lesson}`])] })), [hasLearnt]);
  const changeRules = (to) => (location.hash = link(`practise/${kind}`, { rules: to }));
  const controls = html`
    <h1>${t("web.page.practise")} ${marks.length > 0 && html`<small>${t("drill.total", { right: marks.filter(Boolean).length, count: marks.length })}</small>`}</h1>
    <${Select} label=${t("web.drill.kind")} value=${kind} options=${KINDS.filter((key) => access.is_host || key !== "mistakes").map((key) => [key, t(`web.drill.${key}`)])}
      onChange=${(to) => (location.hash = link(`practise/${to}`, { rules }))} />
    ${kind !== "mistakes" && html`<${RulesSelect} value=${rules} onChange=${changeRules} />`}`;
  if (!number) return null;
  if (number === "done") {
    return html`<section class="card narrow">${controls}<p>${t("drill.finished")}</p><a class="button" href=${link("progress")}>${t("web.page.progress")}</a></section>`;
  }
  return html`<${Drill} key=${`${kind}/${number}/${rules}`} kind=${kind} number=${number} query=${{ ...query, rules }} controls=${controls}
    onward=${hasLearnt ? link(`learn/${rules}/${Number(lesson) + 1}`) : null}
    onMarked=${(right) => setMarks([...marks, right])} />`;
}
