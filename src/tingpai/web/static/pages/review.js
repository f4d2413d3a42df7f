import { Grade, Verdict, choiceText, playedChoice } from "../parts/advice.js";
import { ChanceChart } from "../parts/chart.js";
import { Check, Grid, Problem, Segments, Select, rulesTitle } from "../parts/forms.js";
import { Ending } from "../parts/results.js";
import { AtTable, Board, Offer, Rack, playerName } from "../parts/table.js";
import { Worded } from "../parts/tiles.js";
import { SEATS, api, apiAddress, html, link, percent, replaceRoute, seatName, t, useAnswer, useKeys, useState } from "../ui.js";

function Ratings({ seats, seat, onPick }) {
  const columns = ["seat", "rating", "agreement", "mean-loss", "mistakes"].map((key) => t(`column.${key}`));
  return html`<${Grid} label=${t("column.rating")} columns=${columns}>${seats.map(
    (each) => html`<tr class=${each.seat === seat ? "chosen" : ""}>
      <th scope="row"><button type="button" class="plain name" aria-pressed=${each.seat === seat} onClick=${() => onPick(each.seat)}>
        ${seatName(each.seat)} <small>${playerName(each.player ?? "")}</small></button></th>
      <td><b>${each.rating.toFixed(0)}</b></td><td>${percent(each.agreement)}</td><td>${each.mean_loss.toFixed(2)}</td><td>${each.mistakes.length}</td>
    </tr>`,
  )}<//>`;
}

function Graph({ review, faults, step, onStep }) {
  const lines = review.seats.map(({ seat }) => ({
    name: seatName(seat),
    style: SEATS.indexOf(seat),
    points: review.decisions.filter((each) => each.seat === seat).map((each) => [each.events_before, each.win_chance]),
  }));
  return html`<${ChanceChart} label=${t("review.graph")} end=${review.frames.length - 1} lines=${lines} cursor=${step} onPick=${onStep}
    dots=${faults.map((each) => [each.events_before, each.win_chance])} />`;
}

// `home` is the page's address, less the hand's number. One that `isOwn` is of a single seat, at a table with friends.
export function HandReview({ address, home, number, query, remarks = [], isOwn }) {
  const { data: record } = useAnswer(() => (isOwn ? null : api(address)), []);
  const { data: review, error } = useAnswer(() => api(`${address}/hands/${number}`), []);
  const [isOpen, setOpen] = useState(true);
  const own = review?.seats.find((each) => each.player === "you") ?? review?.seats[0];
  const seat = SEATS.includes(query.seat) ? query.seat : (own?.seat ?? "E");
  const decisions = review?.decisions.filter((each) => each.seat === seat) ?? [];
  const faults = review?.seats.find((each) => each.seat === seat)?.mistakes.map((place) => review.decisions[place]) ?? [];
  const last = (review?.frames.length ?? 1) - 1;
  const within = (wanted) => Math.min(Math.max(Math.trunc(wanted) || 0, 0), last);
  const step = within(query.step ?? (faults[0] ?? decisions[0])?.events_before);
  const go = (to) => replaceRoute(`${home}/${number}`, { seat, step: within(to) });
  const showSeat = (to) => replaceRoute(`${home}/${number}`, { seat: to });
  const stops = decisions.map((each) => each.events_before);
  const back = () => go(stops.findLast((stop) => stop < step) ?? 0);
  const on = () => go(stops.find((stop) => stop > step) ?? last);
  useKeys({ ArrowLeft: () => go(step - 1), ArrowRight: () => go(step + 1), ",": back, ".": on });
  if (!review) return error ? html`<${Problem} text=${error} />` : html`<p class="soft" role="status">${t("web.reading")}</p>`;

  const frame = review.frames[step];
  const players = frame.players.map((each) => (isOpen || each.seat === seat ? each : { ...each, tiles: null }));
  const verdict = decisions.find((each) => each.events_before === step);
  const [best, played] = verdict?.kind === "discard" ? [verdict.choices[0].tile, playedChoice(verdict).tile] : [];
  const steps = [["«", "web.previous-choice", back], ["‹", "web.previous", () => go(step - 1)], ["›", "web.next", () => go(step + 1)], ["»", "web.next-choice", on]];
  const felt = html`<div class="felt">
    <${Board} table=${{ ...frame, players }} seat=${seat} />
    <div class="chooser">
      <div class="moves">
        ${steps.map(([sign, key, act]) => html`<button type="button" class="move step" aria-label=${t(key)} title=${t(key)} onClick=${act}>${sign}</button>`)}
        <input type="range" min="0" max=${last} value=${step} aria-label=${t("column.move")} onInput=${(event) => go(event.target.value)} />
        ${verdict?.offer && html`<${Offer} tile=${verdict.offer} seat=${frame.turn} />`}
      </div>
      <${Rack} tiles=${players[SEATS.indexOf(seat)].tiles ?? []} drawn=${frame.drawn && frame.turn === seat}
        marks=${{ [played]: "played", [best]: "best" }} notes=${{ [played]: t("column.played"), [best]: `★${t("grade.best")}` }} />
    </div>
  </div>`;
  const head = html`<h2>${rulesTitle(review.rules)} <small>${record?.name !== record?.id && record.name}</small></h2>
    ${record?.hands.length > 1 &&
    html`<${Select} label=${t("web.hands", { count: record.hands.length })} value=${number} onChange=${(to) => (location.hash = link(`${home}/${to}`))}
      options=${record.hands.map((hand, place) => [String(place + 1), `${place + 1}. ${hand.result}`])} />`}
    <${Segments} label=${t("column.seat")} value=${seat} onChange=${showSeat}
      options=${review.seats.map((each) => [each.seat, `${seatName(each.seat)} ${each.rating.toFixed(0)}`])} />
    <${Graph} review=${review} faults=${faults} step=${step} onStep=${go} />
    ${[...remarks, ...(record?.errors ?? [])].map((remark) => html`<${Problem} text=${remark} />`)}`;
  const tools = html`${faults.length > 0 &&
    html`<button type="button" onClick=${() => go(faults[(faults.indexOf(verdict) + 1) % faults.length].events_before)}>
      ${t("web.next-mistake", { count: faults.length })}</button>`}
    ${isOwn && html`<a class="button" href=${link(home)}>${t("table.back")}</a>`}`;
  const now = html`<section class="card now">
    ${verdict
      ? html`<${Verdict} verdict=${verdict} />`
      : step === last && review.ending
        ? html`<${Ending} ending=${review.ending} seat=${seat} you=${frame.you} />`
        : html`<p><${Worded} text=${frame.last?.text ?? t("replay.deal")} /></p>`}
  </section>`;
  return html`<${AtTable} title=${t("web.page.review")} main=${felt} head=${head} tools=${tools} result=${now} news=${step}>
    <section class="card">
      <${Ratings} seats=${review.seats} seat=${seat} onPick=${showSeat} />
      <h2>${t(faults.length ? "review.mistakes" : "review.no-mistakes", { seat: seatName(seat) })}</h2>
      <ul class="faults">${faults.map(
        (each) => html`<li><button type="button" class="plain" aria-pressed=${each === verdict} onClick=${() => go(each.events_before)}>
          <span><${Worded} text=${choiceText(playedChoice(each))} /></span><${Grade} verdict=${each} /></button></li>`,
      )}</ul>
    </section>
    ${!isOwn && html`<div class="card row">
      <${Check} label=${t("web.open-hands")} checked=${isOpen} onChange=${setOpen} />
      <a class="button" href=${apiAddress(`${address}/hands/${number}/page`)} download>${t("web.save-page")}</a>
    </div>`}
  <//>`;
}
