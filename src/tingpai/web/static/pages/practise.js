import { Choices, Verdict } from "../parts/advice.js";
import { Chooser } from "../parts/chooser.js";
import { Input, Problem, RulesSelect, Segments, rulesTitle } from "../parts/forms.js";
import { Score, Waits } from "../parts/results.js";
import { Board } from "../parts/table.js";
import { HandTiles, SUITS, TileButton, Worded } from "../parts/tiles.js";
import { useOnce } from "../repeats.js";
import { api, currentRoute, html, link, replaceRoute, seatName, settings, t, useAnswer, useEffect, useRef, useState } from "../ui.js";

const KINDS = ["discard", "waits", "score", "mistakes"];
const NO_MOVES = [];
const firstNumber = (kind) => (kind === "mistakes" ? 0 : Math.floor(Math.random() * 1e9));

function WaitsForm({ drill, done, onAnswer }) {
  const [picked, setPicked] = useState([]);
  const toggle = (tile) => setPicked(picked.includes(tile) ? picked.filter((each) => each !== tile) : [...picked, tile]);
  const rows = SUITS.map((suit) => suit.filter((tile) => drill.kinds.includes(tile)));
  return html`<div class="palette">${rows.map((row) => html`<div class="run">${row.map(
      (tile) => html`<${TileButton} tile=${tile} aria-pressed=${picked.includes(tile)} disabled=${done} onClick=${() => toggle(tile)} />`,
    )}</div>`)}</div>
    <button type="button" class="primary" disabled=${done || !picked.length} onClick=${() => onAnswer(picked.join(" "))}>${t("web.check")}</button>`;
}

function ScoreForm({ drill, done, onAnswer }) {
  const [total, setTotal] = useState("");
  function submit(event) {
    event.preventDefault();
    onAnswer(total);
  }
  return html`<form class="row bottom" onSubmit=${submit}>
    <${Input} label=${t("column.total")} maxlength="20" required value=${total} onChange=${setTotal} disabled=${done} />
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
    } catch (failure) {
      setOutcome({ problem: failure.message });
    }
  }
  const facts = drill ? [rulesTitle(drill.rules), t("header.winds", { seat: seatName(drill.seat), round: seatName(drill.round) })] : [];
  const side = html`<div class="side">
    <section class="card">${controls}
      ${drill?.position && html`<p class="soft">${facts.join(" · ")}</p>`}
      ${drill && html`<div class="row">
        <button type="button" disabled=${Boolean(marking)} onClick=${() => answer(null)}>${t("web.show-answer")}</button>
        <a class="button ${marking ? "primary" : ""}" ref=${next} href=${link(`practise/${kind}/${Number(number) + 1}`, { rules, mistake: drill.next_mistake })}>${t("web.next")}</a>
      </div>`}
    </section>
    <${Problem} text=${error ?? problem} />
    <div aria-live="polite">${marking && html`<${Marking} marking=${marking} gaveUp=${gaveUp} />`}</div>
  </div>`;
  if (!drill) return html`<div class="at-table"><div></div>${side}</div>`;

  const { position } = drill;
  if (drill.kind === "score") facts.push(t(drill.self_drawn ? "column.self-drawn" : "column.on-discard"));
  return html`<div class="at-table">
    ${position
      ? html`<div class="felt"><${Board} table=${position.table} seat=${position.seat} />
          <${Chooser} ...${position} moves=${marking ? NO_MOVES : position.moves} onMove=${answer}
            marks=${{ [marking?.verdict.played]: "played", [marking?.verdict.best]: "best" }}
            notes=${{ [marking?.verdict.played]: t("column.played"), [marking?.verdict.best]: `★${t("grade.best")}` }} /></div>`
      : html`<section class="card question">
          <h2 class="headline">${t(`drill.ask.${drill.kind}`, drill)}</h2>
          <p class="soft">${facts.join(" · ")}</p>
          <${HandTiles} hand=${drill.hand} lastApart=${drill.kind === "score"} />
          ${drill.also.length > 0 && html`<p>${t("drill.also", { names: drill.also.join(t("list-separator")) })}</p>`}
          <${drill.kind === "waits" ? WaitsForm : ScoreForm} drill=${drill} done=${Boolean(marking)} onAnswer=${answer} />
        </section>`}
    ${side}
  </div>`;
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
    <${Segments} label=${t("web.page.practise")} value=${kind} options=${KINDS.map((key) => [key, t(`web.drill.${key}`)])}
      onChange=${(to) => (location.hash = link(`practise/${to}`, { rules }))} />
    ${kind !== "mistakes" && html`<${RulesSelect} value=${rules} onChange=${changeRules} />`}`;
  if (!number) return null;
  return html`<${Drill} key=${`${kind}/${number}/${rules}`} kind=${kind} number=${number} rules=${rules} mistake=${query.mistake} controls=${controls}
    onMarked=${(right) => setMarks([...marks, right])} />`;
}
