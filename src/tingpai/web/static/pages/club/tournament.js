// A tournament or a season: standings, and the seating of each round. On paper it shows every round.
import { Check, Grid, Input, Problem, Select, rulesTitle } from "../../parts/forms.js";
import { Invitation } from "../../parts/invitation.js";
import { Points } from "../../parts/results.js";
import { useAction } from "../../repeats.js";
import { SEATS, access, api, apiAddress, html, link, replaceRoute, seatName, t, useAnswer, useEffect, useState } from "../../ui.js";

const REFRESH = 10000;

function Standings({ event }) {
  const keys = ["name", "played", ...(event.has_table_points ? ["table_points"] : []), "score", "firsts"];
  return html`<section class="card standings"><h2>${t("club.standings")}</h2>
    <${Grid} label=${t("club.standings")} columns=${keys.map((key) => t(`club.${key}`))}>${event.standings.map(
      (row) => html`<tr><th scope="row">${row.rank}. ${row.name}</th>
        ${keys.slice(1).map((key) => html`<td>${key === "score" ? html`<${Points} points=${row.score} />` : row[key]}</td>`)}</tr>`,
    )}<//>
    <p class="soft">${t("club.standings-note")}</p>
  </section>`;
}

function Round({ id, tables, round, hasCodes }) {
  return html`<h2>${t("club.round", { round })}</h2><ul class="tables">${tables.map((table, place) => {
    const sheet = `${id}_${round}_${place + 1}`;
    const title = `${t("club.table")} ${place + 1}`;
    return html`<li>
      <h3>${access.is_host || access.sheets.includes(sheet) ? html`<a href=${link(`sheet/${sheet}`)}>${title}</a>` : title}
        <small> ${table.is_over ? t("club.finished") : table.hands > 0 && t("web.hands", { count: table.hands })}</small></h3>
      <dl>${table.players.map((name, seat) => html`<div><dt><small>${seatName(SEATS[seat])}</small> ${name}</dt>
        <dd>${(table.hands > 0 || table.is_over) && html`<${Points} points=${table.totals[seat]} />`}</dd></div>`)}</dl>
      <${Problem} text=${table.problem} />
      ${hasCodes && html`<${Invitation} kind="sheet" name=${sheet} brief />`}
    </li>`;
  })}</ul>`;
}

function NextRound({ event, onSeat, onDrop }) {
  const [absent, setAbsent] = useState([]);
  const [newcomers, setNewcomers] = useState("");
  const present = [...event.players.filter((name) => !absent.includes(name)), ...newcomers.split(/[,，、]/).map((name) => name.trim()).filter(Boolean)];
  return html`<details class="card screen-only"><summary>${t("club.next-round")}</summary>
    <p class="soft">${t("club.who-came")}</p>
    <div class="row">${event.players.map((name) => html`<${Check} label=${name} checked=${!absent.includes(name)}
      onChange=${(came) => setAbsent(came ? absent.filter((each) => each !== name) : [...absent, name])} />`)}</div>
    <${Input} label=${t("club.newcomers")} value=${newcomers} onChange=${setNewcomers} />
    <div class="row">
      <button type="button" class="primary" onClick=${() => onSeat(present, () => setNewcomers(""))}>${t("club.seat", { count: present.length })}</button>
      ${event.rounds.length > 0 && html`<button type="button" class="quiet" onClick=${onDrop}>${t("club.drop-round")}</button>`}
    </div>
  </details>`;
}

export function TournamentPage({ parts: [id], query }) {
  const address = `/tournaments/${id}`;
  const [tick, setTick] = useState(0);
  const [hasCodes, setCodes] = useState(false);
  const [problem, attempt] = useAction(() => setTick((last) => last + 1));
  const { data: event, error } = useAnswer(() => api(address), [tick]);
  useEffect(() => {
    const timer = setTimeout(() => setTick(tick + 1), REFRESH);
    return () => clearTimeout(timer);
  }, [tick]);
  if (!event) return html`<${Problem} text=${error} />`;

  const { rounds } = event;
  const current = Math.min(Number(query.round) || rounds.findIndex((tables) => tables.some((table) => !table.is_over)) + 1 || Infinity, rounds.length);
  const showRound = (round) => replaceRoute(`tournament/${id}`, { round });
  const seat = (present, then) => attempt(async () => then(showRound((await api(`${address}/rounds`, { body: { present } })).rounds.length)));
  return html`<section class="card">
      <h1>${event.title || t("club.tournament")} <small>${rulesTitle(event.rules)} · ${t("club.repeats", { count: event.repeat_meetings })}</small></h1>
      <div class="row bottom screen-only">
        ${rounds.length > 1 && html`<${Select} label=${t("club.rounds")} value=${String(current)} onChange=${showRound}
          options=${rounds.map((_, place) => [String(place + 1), t("club.round", { round: place + 1 })])} />`}
        <button type="button" onClick=${() => print()}>${t("club.print")}</button>
        <a class="button" href=${apiAddress(`${address}/file`)} download>${t("club.csv")}</a>
        ${access.is_host && access.is_on_lan && html`<${Check} label=${t("club.codes")} checked=${hasCodes} onChange=${setCodes} />`}
      </div>
    </section>
    <div class="columns">
      <div class="stack">
        ${rounds.map((tables, place) => html`<section class="card round ${place + 1 === current ? "" : "print-only"}">
          <${Round} id=${id} tables=${tables} round=${place + 1} hasCodes=${hasCodes && place + 1 === current} /></section>`)}
        ${access.is_host && html`<${NextRound} event=${event} onSeat=${seat} onDrop=${() => attempt(() => api(`${address}/rounds/last`, { method: "DELETE" }))} />`}
        <${Problem} text=${problem} />
      </div>
      <div class="stack">
        <${Standings} event=${event} />
        <details class="card screen-only"><summary>${t("invite.title")}</summary><${Invitation} kind="tournament" name=${id} /></details>
      </div>
    </div>`;
}
