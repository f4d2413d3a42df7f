import { Choices, Opponents, Verdict } from "../parts/advice.js";
import { Chooser } from "../parts/chooser.js";
import { Grid, Problem, Segments, rulesTitle } from "../parts/forms.js";
import { Ending } from "../parts/results.js";
import { Board, Scores, playerName } from "../parts/table.js";
import { Worded } from "../parts/tiles.js";
import { useOnce } from "../repeats.js";
import { api, apiAddress, changeSettings, html, link, percent, seatName, settings, signed, t, useEffect, useKeys, useRef, useState } from "../ui.js";

const NO_MOVES = [];
const LOG_LINES = 8;
const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

// The server answers at once with all that the bots did, which is then shown a move at a time.
function useGame(id) {
  const [shown, setShown] = useState({});
  const once = useOnce();
  const address = `/games/${id}`;

  async function load(problem) {
    try {
      setShown({ game: await api(address), problem });
    } catch (error) {
      setShown((last) => ({ game: last.game, problem: error.message }));
    }
  }
  useEffect(() => void load(), [settings.lang]);

  async function take(step, details) {
    try {
      const game = await api(`${address}/${step}`, { body: { revision: shown.game.revision, ...details } });
      for (const frame of settings.pace ? game.frames : []) {
        setShown({ game, frame });
        await pause(settings.pace);
      }
      setShown({ game });
    } catch (error) {
      await load(error.message);
    }
  }
  return { ...shown, address, send: (step, details) => once(() => take(step, details)) };
}

function Standings({ game: { table, table_points: points } }) {
  const players = table.players.map((each, place) => ({ ...each, points: points[place] }));
  const columns = [t("column.player"), t("play.column.match"), ...(points.length ? [t("match.table-points")] : [])];
  return html`<h3>${t("play.final")}</h3><${Grid} label=${t("play.final")} columns=${columns}>
    ${players.toSorted((a, b) => b.score - a.score).map(
      (each) => html`<tr class=${each.name === "you" ? "chosen" : ""}>
        <th scope="row">${1 + players.filter((other) => other.score > each.score).length}. ${playerName(each.name)} <small>${seatName(each.seat)}</small></th>
        <td>${signed(each.score)}</td>${points.length > 0 && html`<td><b>${Number(each.points.toFixed(2))}</b></td>`}
      </tr>`,
    )}
  <//>`;
}

function Finish({ id, game, send }) {
  const first = useRef();
  useEffect(() => first.current.focus({ preventScroll: true }), []);
  return html`<section class="card finish" aria-labelledby="ending">
    <${Ending} ending=${game.ending} seat=${game.seat} />
    ${game.is_over && game.hand_number > 1 && html`<${Standings} game=${game} />`}
    <div class="row">
      ${game.is_over
        ? html`<a class="button primary" ref=${first} href=${link("play")}>${t("web.new-game")}</a>`
        : html`<button type="button" class="primary" ref=${first} onClick=${() => send("next")}>${t("web.next-hand")}</button>`}
      <a class="button" href=${link(`review/${id}/${game.hand_number}`)}>${t("web.page.review")}</a>
      <a class="button" href=${apiAddress(`/records/${id}/file`)} download>${t("web.download")}</a>
    </div>
  </section>`;
}

export function Game({ id }) {
  const { game, frame, problem, address, send } = useGame(id);
  const [hinted, setHinted] = useState();
  const moves = game && !frame ? game.moves : NO_MOVES;
  const hint = hinted?.game === game && !frame && settings.coach !== "off" ? hinted : null;
  const mayAsk = moves.length > 0 && settings.coach !== "off";
  const mayUndo = game?.can_undo && !frame;
  const ask = () =>
    api(`${address}/advice`).then((advice) => setHinted({ game, advice }), (error) => setHinted({ game, problem: error.message }));
  useKeys({ h: () => mayAsk && ask(), u: () => mayUndo && send("undo") });
  if (!game) return html`<${Problem} text=${problem} />`;

  const table = frame ?? game.table;
  const discards = hint?.advice?.choices.filter((choice) => choice.action === "discard") ?? [];
  const notes = Object.fromEntries(discards.filter((each) => each.risk >= 0.01).map((each) => [each.tile, `⚠${percent(each.risk)}`]));
  const best = discards[0] === hint?.advice?.choices[0] ? discards[0]?.tile : null;
  if (best) notes[best] = `★${t("grade.best")}`;
  return html`<div class="at-table">
    <h1 class="unseen">${rulesTitle(game.rules)}</h1>
    <div class="felt">
      <${Board} table=${table} seat=${game.seat} />
      <${Chooser} table=${table} seat=${game.seat} offer=${!frame && game.offer} moves=${moves} notes=${notes} marks=${{ [best]: "best" }}
        onMove=${(move) => send("moves", { move, coach: settings.coach === "always" })} />
      ${game.ending && !frame && html`<${Finish} id=${id} game=${game} send=${send} />`}
    </div>
    <div class="side">
      <${Problem} text=${problem ?? hint?.problem} />
      <section class="card">
        <h2>${rulesTitle(game.rules)}${game.match && html` <small>${t("play.hand", { number: game.hand_number })}</small>`}</h2>
        ${game.changed_seats && html`<p class="reseated">${t("match.new-seats", { seat: seatName(game.seat) })}</p>`}
        <${Scores} table=${table} seat=${game.seat} />
        <div class="row">
          <button type="button" disabled=${!mayAsk} aria-keyshortcuts="h" onClick=${ask}>${t("web.hint")}<kbd aria-hidden="true">h</kbd></button>
          <button type="button" disabled=${!mayUndo} aria-keyshortcuts="u" onClick=${() => send("undo")}>${t("web.undo")}<kbd aria-hidden="true">u</kbd></button>
        </div>
        <div class="row"><span class="soft">${t("web.coach")}</span>
          <${Segments} label=${t("web.coach")} value=${settings.coach} onChange=${(coach) => changeSettings({ coach })}
            options=${["off", "ask", "always"].map((key) => [key, t(`web.coach.${key}`)])} />
        </div>
      </section>
      <div aria-live="polite">
        ${hint?.advice
          ? html`<section class="card"><${Choices} choices=${hint.advice.choices} lender=${hint.advice.borrowed_from} most=${5} /><${Opponents} opponents=${hint.advice.opponents} /></section>`
          : game.verdict && settings.coach === "always" && html`<section class="card"><${Verdict} verdict=${game.verdict} brief /></section>`}
      </div>
      <section class="card">
        <h2>${t("replay.moves")}</h2>
        <p class="unseen" role="status">${table.last?.text}</p>
        ${frame
          ? html`<ol class="log"><li><${Worded} text=${frame.last.text} /></li></ol>`
          : html`<ol class="log">${game.log.slice(-LOG_LINES).reverse().map((event) => html`<li><${Worded} text=${event.text} /></li>`)}</ol>`}
        <p class="soft keys">${t("web.keys")}</p>
      </section>
    </div>
  </div>`;
}
