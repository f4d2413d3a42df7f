// A seat at a game in progress, against bots or with friends.
import { sound } from "../sound.js";
import { api, html, percent, seatName, signed, t, useEffect, useKeys, useRef, useState } from "../ui.js";
import { Choices, ForRank, Opponents, Verdict } from "./advice.js";
import { Chooser } from "./chooser.js";
import { Grid, Problem, rulesTitle } from "./forms.js";
import { Ending } from "./results.js";
import { AtTable, Board, Scores, playerName } from "./table.js";
import { Worded } from "./tiles.js";

const NO_MOVES = [];
const LOG_LINES = 8;
const SOUNDS = { discard: "tile", win: "win", declare: "call", chow: "call", pung: "call", kong: "call", "unseen-kong": "call" };

function Standings({ game: { table, seat, table_points: points } }) {
  const players = table.players.map((each, place) => ({ ...each, points: points[place] }));
  const columns = [t("column.player"), t("play.column.match"), ...(points.length ? [t("match.table-points")] : [])];
  return html`<h3>${t("play.final")}</h3><${Grid} label=${t("play.final")} columns=${columns}>
    ${players.toSorted((a, b) => b.score - a.score).map(
      (each) => html`<tr class=${each.seat === seat ? "chosen" : ""}>
        <th scope="row">${1 + players.filter((other) => other.score > each.score).length}. ${playerName(each.name)} <small>${seatName(each.seat)}</small></th>
        <td>${signed(each.score)}</td>${points.length > 0 && html`<td><b>${Number(each.points.toFixed(2))}</b></td>`}
      </tr>`,
    )}
  <//>`;
}

function Finish({ game, children }) {
  const buttons = useRef();
  useEffect(() => buttons.current.firstElementChild.focus({ preventScroll: true }), []);
  return html`<section class="card finish" aria-labelledby="ending">
    <div class="ending">
      <${Ending} ending=${game.ending} seat=${game.seat} />
      ${game.is_over && game.hand_number > 1 && html`<${Standings} game=${game} />`}
    </div>
    <div class="row" ref=${buttons}>${children}</div>
  </section>`;
}

// A `frame` is shown in place of the game's own table. `coach` is the address of hints, if there are any.
// A hint lasts as long as the `moment`. `onUndo` is false while it cannot be used, and null if it never can.
export function Playing({ game, frame, moment, coach, verdict, problem, onMove, onUndo, tools, status, head, ending, children }) {
  const [hinted, setHinted] = useState();
  const table = frame ?? game.table;
  const moves = frame ? NO_MOVES : game.moves;
  const hint = hinted?.moment === moment && !frame && coach ? hinted : null;
  const mayAsk = Boolean(coach) && moves.some((move) => move.kind !== "pass");
  const ask = () => api(coach).then((advice) => setHinted({ moment, advice }), (error) => setHinted({ moment, problem: error.message }));
  useKeys({ h: () => mayAsk && ask(), u: () => onUndo && onUndo() });
  useEffect(() => void (SOUNDS[table.last?.kind] && sound(SOUNDS[table.last.kind])), [table.last?.text]);

  const discards = hint?.advice?.choices.filter((choice) => ["discard", "give"].includes(choice.action)) ?? [];
  const notes = Object.fromEntries(discards.filter((each) => each.risk >= 0.01).map((each) => [each.tile, `⚠${percent(each.risk)}`]));
  const best = discards.find((choice) => choice.move === (hint.advice.standings ?? hint.advice.choices[0]).move)?.tile;
  if (best) notes[best] = `★${t("grade.best")}`;
  const log = frame ? [frame.last] : game.log.slice(-LOG_LINES).reverse();
  const felt = html`<div class="felt">
    <${Board} table=${table} seat=${game.seat} />
    <${Chooser} table=${table} seat=${game.seat} offer=${!frame && game.offer} moves=${moves} notes=${notes} marks=${{ [best]: "best" }} onMove=${onMove} />
    ${status}
    ${game.ending && !frame && html`<${Finish} game=${game}>${ending}<//>`}
  </div>`;
  return html`<${AtTable} title=${rulesTitle(game.rules)} main=${felt} news=${hint ?? verdict ?? problem}
    head=${html`
      <h2>${rulesTitle(game.rules)}${game.match && html` <small>${t("play.hand", { number: game.hand_number })}</small>`}</h2>
      ${game.changed_seats && html`<p class="reseated">${t("match.new-seats", { seat: seatName(game.seat) })}</p>`}
      <${Scores} table=${table} seat=${game.seat} />${head}`}
    tools=${html`${tools}
      ${coach !== null && html`<button type="button" disabled=${!mayAsk} aria-keyshortcuts="h" onClick=${ask}>${t("web.hint")}<kbd aria-hidden="true">h</kbd></button>`}
      ${onUndo !== null && html`<button type="button" disabled=${!onUndo} aria-keyshortcuts="u" onClick=${onUndo || null}>${t("web.undo")}<kbd aria-hidden="true">u</kbd></button>`}`}
    result=${html`<${Problem} text=${problem ?? hint?.problem} />
      ${hint?.advice
        ? html`<section class="card">${hint.advice.standings && html`<${ForRank} standings=${hint.advice.standings} />`}
            <${Choices} choices=${hint.advice.choices} lender=${hint.advice.borrowed_from} most=${5} />${hint.advice.opponents && html`<${Opponents} advice=${hint.advice} />`}</section>`
        : verdict && html`<section class="card"><${Verdict} verdict=${verdict} brief /></section>`}`}>
    ${children}
    <section class="card">
      <h2>${t("replay.moves")}</h2>
      <p class="unseen" role="status">${table.last?.text}</p>
      <ol class="log">${log.map((event) => html`<li><${Worded} text=${event.text} /></li>`)}</ol>
      <p class="soft keys">${t("web.keys")}</p>
    </section>
  <//>`;
}
