// One win, with no sheet: what it is worth, and who pays.
import { Problem, RulesSelect, SeatSelect, Segments, Select } from "../parts/forms.js";
import { NO_WIN, WAYS, WinPad, statedWin } from "../parts/pad.js";
import { SIDES, seatOf } from "../parts/position.js";
import { Payments, Score, scoreText } from "../parts/results.js";
import { api, html, seatName, settings, t, useAnswer, useState } from "../ui.js";

const UNPAID = [0, 0, 0, 0];

function question({ patterns, flags, ...rest }, { from, streak, ...winds }) {
  const names = patterns && Object.entries(patterns).map(([name, count]) => `${name} x${count}`);
  const giver = from === "self" ? { self_drawn: true } : { discarder: seatOf(from, winds.seat) };
  return { ...rest, ...winds, ...giver, ...Object.fromEntries(flags.map((flag) => [flag, true])), patterns: names, streak: Number(streak) };
}

function Scorer({ rules, pad }) {
  const [way, setWay] = useState("patterns");
  const [win, setWin] = useState(NO_WIN);
  const [table, setTable] = useState({ seat: "E", round: "E", from: "left", streak: "0" });
  const set = (key) => (value) => setTable({ ...table, [key]: value });
  // By name, since one pattern's key may be another's name.
  const patterns = Object.fromEntries(pad.patterns.filter(({ key }) => key in win.patterns).map(({ key, name }) => [name, win.patterns[key]]));
  const stated = win !== NO_WIN && statedWin(way, { ...win, patterns }, pad);
  const body = stated && { rules, ...question(stated, table) };
  const { data: score, error } = useAnswer(() => body && api("/score", { body }), [JSON.stringify(body)]);
  const givers = [["self", t("column.self-drawn")], ...SIDES.map((side) => [side, seatName(seatOf(side, table.seat))])];
  const dropped = score?.not_counted?.map(({ name, because }) => `${name}: ${because}`).join(t("paid.between-wins"));
  return html`<div class="columns">
    <section class="card entry">
      <h1 class="unseen">${t("web.page.score")}</h1>
      <div class="who fields">
        <${RulesSelect} value=${rules} />
        <${SeatSelect} label=${t("pad.winner")} value=${table.seat} onChange=${set("seat")} />
        <${Select} label=${t("web.from")} value=${table.from} options=${givers} onChange=${set("from")} />
      </div>
      <${Segments} label=${t("pad.way")} value=${way} onChange=${setWay} options=${WAYS.map((key) => [key, t(`pad.${key}`)])} />
      <div class="pad">
        <${WinPad} pad=${pad} way=${way} win=${win} onChange=${setWin} />
        <div class="fields">
          ${way === "tiles" && html`<${SeatSelect} label=${t("web.round")} value=${table.round} onChange=${set("round")} />`}
          ${pad.pays_streak && html`<${Select} label=${t("web.streak")} value=${table.streak} onChange=${set("streak")} options=${[..."0123456789"].map((n) => [n, n])} />`}
        </div>
      </div>
      <div class="outcome" aria-live="polite">
        <${Problem} text=${error} />
        ${score ? html`<b class=${score.legal ? "good" : "bad"}>${scoreText(score)}</b> <small>${dropped}</small>` : !error && html`<small>${t(`pad.help.${way}`)}</small>`}
      </div>
      <div class="row act">
        <${Payments} points=${score?.payments ?? UNPAID} seat=${table.seat} you=${null} />
        <button type="button" onClick=${() => setWin(NO_WIN)}>${t("web.clear")}</button>
      </div>
    </section>
    <div class="findings">${score && html`<section class="card"><${Score} score=${score} /></section>`}</div>
  </div>`;
}

export function ScorePage() {
  const { rules } = settings;
  const { data, error } = useAnswer(async () => ({ rules, pad: await api("/pad", { query: { rules } }) }), [rules]);
  if (error) return html`<section class="card"><${RulesSelect} value=${rules} /><${Problem} text=${error} /></section>`;
  return data && html`<${Scorer} key=${data.rules} ...${data} />`;
}
