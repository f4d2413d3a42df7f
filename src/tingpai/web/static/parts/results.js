// A hand's score, and its waits.
import { SEATS, html, seatName, signed, t } from "../ui.js";
import { Targets, WaitTotal } from "./advice.js";
import { Grid } from "./forms.js";
import { seatLabel } from "./table.js";
import { Prose, Term } from "./terms.js";
import { Counted, Groups, HandTiles, Tile, Worded, capital } from "./tiles.js";

function Notes({ notes }) {
  return notes.length > 0 && html`<ul class="notes">${notes.map((note) => html`<li>${note.text}</li>`)}</ul>`;
}

export function Points({ points }) {
  return html`<b class=${points > 0 ? "good" : points < 0 ? "bad" : ""}>${signed(points)}</b>`;
}

export function Payments({ points, seat, you = seat }) {
  return html`<ul class="scores" aria-label=${t("score.payments")}>${SEATS.map(
    (each, place) => html`<li class=${each === seat ? "own" : ""}><small>${seatLabel(each, you)}</small>
      <${Points} points=${points[place]} /></li>`,
  )}</ul>`;
}

export function Patterns({ score }) {
  return html`<ul class="patterns">${score.patterns.map(
    (pattern) => html`<li>
      <b class="points">${pattern.points * pattern.count}</b>
      <span><${Term} term=${pattern.key}>${pattern.name}<//>${pattern.count > 1 && ` ×${pattern.count}`}${pattern.bonus && html`<small>${t("score.bonus")}</small>`}</span>
      <${Groups} groups=${pattern.groups} />
    </li>`,
  )}</ul>`;
}

export function scoreText(score) {
  const under = score.basic < score.total ? "score.under-with-bonus" : "score.under";
  const key = !score.legal ? under : score.limit ? "score.limit" : score.uncapped > score.total ? "score.capped" : "score.legal";
  const total = `${score.total} ${score.total === 1 ? score.unit.replace(/s$/, "") : score.unit}`;
  return t(key, { ...score, total });
}

export function Score({ score }) {
  const key = score.win ? (score.self_drawn ? "score.self-drawn" : "score.on-discard") : score.self_drawn ? "column.self-drawn" : "score.from";
  const howWon = t(key, { tile: score.win, seat: score.discarder && seatName(score.discarder) });
  return html`
    <h2 class="headline ${score.legal ? "good" : "bad"}">${scoreText(score)}</h2>
    <p class="soft how-won"><${Worded} text=${capital(howWon)} /></p>
    <${Patterns} score=${score} />
    ${score.not_counted.length > 0 &&
    html`<h3>${t("score.not-counted")}</h3><ul class="plain-list">${score.not_counted.map(
      (pattern) => html`<li><b><${Term} term=${pattern.key}>${pattern.name}<//></b>: <${Worded} text=${pattern.because} /></li>`,
    )}</ul>`}
    ${score.legal && html`<h3>${t("score.payments")}</h3><${Payments} points=${score.payments} seat=${score.seat} />`}
    <${Notes} notes=${score.notes} />`;
}

// `you` is the reader's own seat, if that is not the `seat` in view.
export function Ending({ ending, seat, you = seat }) {
  return html`
    <h2 class="headline" id="ending">${ending.text}</h2>
    <${Payments} points=${ending.scores} seat=${seat} you=${you} />
    <${Notes} notes=${ending.notes} />
    ${ending.wins.map(
      (win, place) => html`
        ${ending.wins.length > 1 && html`<h3>${t("replay.wins", { seat: seatName(win.seat) })}</h3>`}
        <${HandTiles} hand=${ending.hands[place]} lastApart />
        <${Notes} notes=${win.notes} />
        <${Patterns} score=${win} />`,
    )}`;
}

export function Waits({ waits, standing }) {
  const key = waits.needs_melds ? "waits.shanten-needs-melds" : waits.legal_shanten == null ? "waits.shanten-no-legal-win" : "waits.shanten";
  const left = waits.waits.reduce((sum, wait) => sum + wait.left, 0);
  const useful = waits.needs_melds ? waits.useful_left : waits.legal_useful_left;
  const count = waits.needs_melds ? waits.useful_count : waits.legal_useful_count;
  return html`
    <h2 class="headline"><${Worded} text=${standing} /></h2>
    <p class="soft"><${Prose} text=${t(key, { shanten: waits.shanten, legal: waits.legal_shanten })} /></p>
    ${waits.waits.length > 0 &&
    html`<h3><${Prose} text=${t("waits.class", { name: t(`wait.${waits.wait_type}`), shape: waits.wait_shape.join(" "), count: left })} /></h3>
      <${Grid} label=${t("column.wait")} columns=${["wait", "left", "on-discard", "self-drawn"].map((name) => t(`column.${name}`))}>
        ${waits.waits.map(
          (wait) => html`<tr><th scope="row"><${Tile} tile=${wait.tile} /></th><td>${wait.left}</td>
            <td><${WaitTotal} total=${wait.discard_total} basic=${wait.discard_basic} legal=${wait.legal_on_discard} barred=${wait.barred} /></td>
            <td><${WaitTotal} total=${wait.self_draw_total} basic=${wait.self_draw_basic} legal=${wait.legal_self_drawn} /></td></tr>`,
        )}
      <//>`}
    ${!waits.ready && count > 0 &&
    html`<h3>${t(waits.needs_melds ? "waits.useful" : "waits.legal-useful", { count })}</h3><${Counted} counts=${useful} />`}
    ${waits.mends.length > 0 && html`<h3>${t("waits.mends")}</h3><${Targets} targets=${waits.mends} />`}`;
}
