import { decimal, html, percent, seatName, t, useEffect, useState } from "../ui.js";
import { Grid } from "./forms.js";
import { Borrowed } from "./judge.js";
import { Prose, Term } from "./terms.js";
import { Counted, Groups, Run, SUITS, Tile, TileButton, Worded, capital, tileName } from "./tiles.js";

const definedColumn = (key) => html`<${Term} term=${key}>${t(`column.${key}`)}<//>`;

export function choiceText(choice) {
  const text = t(`action.${choice.action}`, { tiles: choice.meld ?? choice.tile, suit: choice.suit && t(`suit.${choice.suit}`) });
  return capital(choice.then_discard ? t("action.then", { claim: text, tiles: choice.then_discard }) : text);
}

// A verdict names what was played as a tile, or as an action with its meld.
export function playedChoice(verdict) {
  const name = ({ action, meld, tile, move }) =>
    action === "discard" ? tile : ["pass", "win", "missing"].includes(action) ? move : `${action} ${meld ?? tile}`;
  return verdict.choices.find((choice) => name(choice) === verdict.played);
}

export function Targets({ targets }) {
  return html`<ul class="targets">${targets.map(
    (target) => html`<li>
      <span><b><${Term} term=${target.key}>${target.name ?? t("target.no-pattern")}<//></b> <small>${t("web.target", { share: percent(target.share), total: target.total })}</small></span>
      <${Groups} groups=${target.groups} missing=${target.missing} />
      <small><${Prose} text=${target.sum} /></small>
    </li>`,
  )}</ul>`;
}

// What a wait scores one way. Where it falls short, `basic` is the part that counts.
export function WaitTotal({ total, basic, legal, barred }) {
  if (total == null || legal) return total ?? "–";
  const key = barred ? "waits.barred" : basic < total ? "waits.too-low-with-bonus" : "waits.too-low";
  return html`<span class="bad">${t(key, { total, basic, bonus: total - basic })}</span>`;
}

export function Explanation({ choice }) {
  return html`
    <p class="reason"><${Prose} text=${capital(choice.reason)} />${t("play.stop")}</p>
    ${choice.legal_useful_count > 0 &&
    html`<h3><${Term} term="useful">${t(choice.useful_toward ? "web.useful-toward" : "web.useful", { count: choice.legal_useful_count, name: choice.useful_toward })}<//></h3><${Counted} counts=${choice.legal_useful_left} />`}
    ${choice.targets.length > 0 && html`<h3><${Term} term="plan">${t("web.targets")}<//></h3><${Targets} targets=${choice.targets} />`}`;
}

// A click on a choice or on its tile compares it with the best, and shows its own targets.
export function Choices({ choices, played, lender, most = 99 }) {
  const [place, setPlace] = useState(0);
  useEffect(() => setPlace(0), [choices]);
  const shown = choices[place] ?? choices[0];
  const discards = SUITS.flat().flatMap((tile) => choices.filter((choice) => choice.action === "discard" && choice.tile === tile));
  const risky = choices.some((choice) => choice.risk != null);
  const columns = [t("column.choice"), ...["legal", "win", ...(risky ? ["risk"] : []), "points"].map(definedColumn)];
  return html`
    ${discards.length > 1 && !played && html`<div class="tiles versus" role="group" aria-label=${t("web.compare")}>${discards.map(
      (choice) => html`<${TileButton} key=${choice.tile} tile=${choice.tile} label=${t("web.why-not", { name: tileName(choice.tile) })}
        aria-pressed=${choice === shown} onClick=${() => setPlace(choices.indexOf(choice))} />`,
    )}</div>`}
    <h2 class="headline"><${Worded} text=${shown === choices[0] ? t("advise.best", { action: choiceText(shown) }) : choiceText(shown)} /></h2>
    <${Explanation} choice=${shown} />
    <h3>${t("advise.choices")}</h3>
    <${Grid} label=${t("advise.choices")} columns=${columns}>
      ${choices.map(
        (choice, number) =>
          (number < most || choice === played) &&
          html`<tr class=${choice === shown ? "chosen" : ""}>
            <th scope="row">
              <button type="button" class="plain" aria-pressed=${choice === shown} onClick=${() => setPlace(number)}><${Worded} text=${choiceText(choice)} /></button>
              ${choice.level && html`<span class="badge level">${t("advise.level")}</span>`}
              ${choice === played && html`<span class="badge">${t("column.played")}</span>`}
            </th>
            <td>${choice.legal_shanten ?? "–"}</td>
            <td>${percent(choice.win_chance)}</td>
            ${risky && html`<td class=${choice.risk >= 0.05 ? "bad" : ""}>${choice.risk == null ? "" : percent(choice.risk, 1)}</td>`}
            <td>${decimal(choice.expected_points)}</td>
          </tr>`,
      )}
    <//>
    <p class="soft">${t("web.choices-note")}${choices[0].level && ` ${t("web.level-note")}`}</p>
    <${Borrowed} lender=${lender} />`;
}

export function ForRank({ standings }) {
  return html`<div class="for-rank"><h3>${t("rank.heading")}</h3>
    ${[standings.lines.at(-1), standings.lines.slice(0, -1).join(" ")].map((line) => html`<p class="reason"><${Prose} text=${line} /></p>`)}
    <${Targets} targets=${standings.targets.slice(0, 2)} />
  </div>`;
}

export function Opponents({ advice: { opponents, stance } }) {
  const columns = [t("column.seat"), definedColumn("ready"), t("column.dangerous")];
  const read = opponents.filter((opponent) => opponent.reads.length > 0);
  const likeliest = ({ deal_in }) =>
    Object.entries(deal_in).filter(([, chance]) => chance >= 0.005).sort((a, b) => b[1] - a[1]).slice(0, 5);
  return html`<h3>${t("advise.opponents")}</h3>
    ${stance && html`<p class="reason stance"><${Worded} text=${stance.text} /></p>`}
    ${read.length > 0 &&
    html`<ul class="reads">${read.map(
      ({ seat, reads, safest }) => html`<li><p class="reason"><${Worded} text=${t("read.shows", { seat: seatName(seat), read: reads[0].text })} /></p>
        <div class="tiles"><small>${t("web.safest")}</small><${Run} tiles=${safest} /></div></li>`,
    )}</ul><p class="soft">${t("read.note")}</p>`}
    <${Grid} label=${t("advise.opponents")} columns=${columns}>
      ${opponents.map(
        (opponent) => html`<tr><th scope="row">${seatName(opponent.seat)}</th><td>${percent(opponent.ready)}</td>
          <td><span class="tiles">${likeliest(opponent).map(
            ([tile, chance]) => html`<span class="counted"><${Tile} tile=${tile} /><small>${percent(chance)}</small></span>`,
          )}</span></td></tr>`,
      )}
    <//>`;
}

const SIGNS = { best: "✓", fine: "✓", inaccuracy: "?!", mistake: "?", blunder: "??" };

export function Grade({ verdict }) {
  const grade = t(`grade.${verdict.grade}`);
  const text = verdict.grade === "best" ? grade : t("review.loses", { grade, loss: decimal(verdict.loss) });
  return html`<span class="grade ${verdict.grade}"><b aria-hidden="true">${SIGNS[verdict.grade]}</b> ${capital(text)}</span>`;
}

export function Verdict({ verdict, brief }) {
  const played = playedChoice(verdict);
  // A phone has room for the largest difference alone. A tap on the move below gives the rest.
  const [lead] = verdict.reason.split(/[;；]/);
  return html`
    <p class="verdict"><${Worded} text=${choiceText(played)} /> <${Grade} verdict=${verdict} /></p>
    ${verdict.grade !== "best" && html`<p class="reason"><${Prose} text=${capital(lead)} /><span class="rest"><${Prose} text=${verdict.reason.slice(lead.length)} /></span>${t("play.stop")}</p>`}
    ${!(brief && verdict.grade === "best") && html`<${Choices} choices=${verdict.choices} played=${played} most=${5} />`}`;
}
