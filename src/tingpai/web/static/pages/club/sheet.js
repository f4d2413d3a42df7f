// A score sheet. Every phone that has it open sees each entry at once.
import { TotalsChart } from "../../parts/chart.js";
import { Grid, Input, Problem, Segments, rulesTitle } from "../../parts/forms.js";
import { Invitation } from "../../parts/invitation.js";
import { Points } from "../../parts/results.js";
import { usePushed } from "../../pushed.js";
import { useAction } from "../../repeats.js";
import { access, api, apiAddress, html, link, t, useAnswer, useEffect, useState } from "../../ui.js";
import { EntryForm } from "./entry.js";

const TABS = ["enter", "hands", "standing", "more"];

function Hands({ sheet, onEdit, onRemove }) {
  const [open, setOpen] = useState();
  const numbers = (list) => list.map((points) => html`<td><${Points} points=${points} /></td>`);
  return html`<section class="card hands">
    <p class="soft">${t(sheet.rows.length ? "sheet.hands-help" : "sheet.no-hands")}</p>
    <${Grid} label=${t("sheet.tab.hands")} columns=${[t("sheet.entry"), ...sheet.players.map((name) => html`<span class="name">${name}</span>`)]}>
      ${sheet.rows.map((row) => html`
        <tr key=${row.entry.id} class=${row.entry.id === open ? "chosen" : ""}>
          <th scope="row"><button type="button" class="plain" aria-expanded=${row.entry.id === open} onClick=${() => setOpen(row.entry.id === open ? null : row.entry.id)}>
            <span><b>${row.deal?.label}</b> <small>${row.text}</small></span></button></th>
          ${row.changes.map((points, player) => html`<td><${Points} points=${points} /><small>${row.totals[player]}</small></td>`)}
        </tr>
        ${(row.problem || row.entry.id === open) && html`<tr class="mending"><td colspan="5">
          <${Problem} text=${row.problem} />
          <div class="row">
            <button type="button" onClick=${() => onEdit({ row })}>${t("sheet.correct")}</button>
            <button type="button" onClick=${() => onEdit({ row, inserts: true })}>${t("sheet.insert")}</button>
            <button type="button" class="quiet" onClick=${() => onRemove(row)}>${t("web.delete")}</button>
          </div>
        </td></tr>`}`)}
      <tr class="sum"><th scope="row">${t("column.total")}</th>${numbers(sheet.totals)}</tr>
    <//>
  </section>`;
}

function Chases({ sheet: { chases, players } }) {
  const need = (total) => (total == null ? "–" : total === "limit" ? t("limit") : total);
  const columns = [t("column.player"), ...["behind", "drawn", "rival", "another"].map((key) => t(`sheet.${key}`))];
  return html`<h2>${t("sheet.chases")}</h2><${Grid} label=${t("sheet.chases")} columns=${columns}>${chases.map(
    (each) => html`<tr><th scope="row">${t("sheet.chase", { name: players[each.player], rival: players[each.rival] })}</th>
      ${[each.behind, each.self_drawn, each.from_rival, each.from_another].map((total) => html`<td>${need(total)}</td>`)}</tr>`,
  )}<//>`;
}

function Transfers({ sheet: { transfers, players, stake } }) {
  const named = (player) => players[player] ?? t("sheet.club");
  return html`<h2>${t(transfers.length ? "sheet.transfers" : "sheet.even")}</h2><ul class="transfers">${transfers.map(
    ({ payer, payee, points, money }) => html`<li>${t("sheet.pays", { payer: named(payer), payee: named(payee), money: Number(stake) ? money : points })}</li>`,
  )}</ul>`;
}

function Standing({ sheet }) {
  const { players, ranks, totals, rows } = sheet;
  const points = sheet.is_over ? sheet.table_points : [];
  const columns = [t("column.player"), t("column.total"), ...(points.length ? [t("match.table-points")] : [])];
  const lines = players.map((name, style) => ({ name, style, points: [[0, 0], ...rows.map((row, place) => [place + 1, row.totals[style]])] }));
  return html`<section class="card standing">
    <${Grid} label=${t("club.standings")} columns=${columns}>${[...players.keys()].sort((a, b) => ranks[a] - ranks[b]).map(
      (player) => html`<tr><th scope="row">${ranks[player]}. ${players[player]}</th><td><${Points} points=${totals[player]} /></td>
        ${points.length > 0 && html`<td><b>${Number(points[player].toFixed(2))}</b></td>`}</tr>`,
    )}<//>
    ${sheet.is_over ? html`<${Transfers} sheet=${sheet} />` : sheet.chases.length > 0 && html`<${Chases} sheet=${sheet} />`}
    ${rows.length > 0 && html`<${TotalsChart} label=${t("sheet.graph")} end=${rows.length} lines=${lines} />`}
  </section>`;
}

function More({ sheet, onChange }) {
  const [{ players, stake }, setForm] = useState(sheet);
  const [, tournament] = sheet.id.match(/^(.+)_\d+_\d+$/) ?? [];
  function submit(event) {
    event.preventDefault();
    onChange({ players, stake: stake || "0" });
  }
  return html`<section class="card">
    <h2>${sheet.title} <small>${rulesTitle(sheet.rules)}</small></h2>
    <${Invitation} kind="sheet" name=${sheet.id} />
    <div class="row">
      ${(sheet.stopped || !sheet.is_over) &&
      html`<button type="button" onClick=${() => onChange({ stopped: !sheet.stopped })}>${t(sheet.stopped ? "sheet.go-on" : "sheet.stop")}</button>`}
      <a class="button" href=${apiAddress(`/sheets/${sheet.id}/file`)} download>${t("club.csv")}</a>
      ${tournament && (access.is_host || access.tournaments.includes(tournament)) &&
      html`<a class="button" href=${link(`tournament/${tournament}`)}>${t("club.standings")}</a>`}
    </div>
    <form class="fields" onSubmit=${submit}>
      ${players.map((name, player) => html`<${Input} label=${t("sheet.player", { number: player + 1 })} required maxlength="40" value=${name}
        onChange=${(text) => setForm({ stake, players: players.with(player, text) })} />`)}
      <${Input} label=${t("sheet.stake")} type="number" min="0" step="any" value=${stake} onChange=${(text) => setForm({ players, stake: text })} />
      <button>${t("web.save")}</button>
    </form>
  </section>`;
}

export function SheetPage({ parts: [id] }) {
  const address = `/sheets/${id}`;
  const { data: pushed, refusal, isLost } = usePushed(address);
  const { data: pad } = useAnswer(() => pushed && api(`${address}/pad`), [Boolean(pushed)]);
  const [answered, setAnswered] = useState();
  const [tab, setTab] = useState("enter");
  const [editing, setEditing] = useState();
  const [problem, attempt] = useAction();
  const sheet = answered?.revision > pushed?.revision ? answered : pushed;
  useEffect(() => void (sheet?.is_over && !editing && setTab("standing")), [sheet?.is_over]);
  if (refusal || !pad) return html`<${Problem} text=${refusal?.message ?? (isLost && t("web.reconnecting"))} />`;

  function show(to, edit) {
    setTab(to);
    setEditing(edit);
  }
  function saved(now) {
    setAnswered(now);
    if (editing) show("hands");
  }
  const send = (path, body) => attempt(async () => setAnswered(await api(`${address}${path}`, { body })));
  const remove = (row) => confirm(t("sheet.remove-sure", row)) && send(`/entries/${row.entry.id}`, { entry: null });
  const faults = sheet.rows.filter((row) => row.problem).length;
  const tabName = (key) => t(`sheet.tab.${key}`) + (key === "hands" && faults ? " ⚠" : "");
  const title = editing ? t(editing.inserts ? "sheet.inserting" : "sheet.correcting", { label: editing.row.deal?.label ?? "" }) : (sheet.next?.label ?? t("club.finished"));
  return html`<div class="sheet-top">
      <h1>${isLost ? html`<span class="bad" role="status">${t("web.reconnecting")}</span>` : title}</h1>
      <${Segments} label=${t("club.sheet")} value=${tab} onChange=${(to) => show(to, editing)} options=${TABS.map((key) => [key, tabName(key)])} />
    </div>
    <${Problem} text=${problem} />
    <div class="sheet-body" data-tab=${tab}>
      <${EntryForm} key=${`${editing?.row.entry.id}${editing?.inserts}`} sheet=${sheet} pad=${pad} ...${editing} onSaved=${saved} onCancel=${() => show("hands")} />
      ${tab === "more" ? html`<${More} sheet=${sheet} onChange=${(changes) => send("", changes)} />`
        : tab === "standing" ? html`<${Standing} sheet=${sheet} />`
        : html`<${Hands} sheet=${sheet} onEdit=${(edit) => show("enter", edit)} onRemove=${remove} />`}
    </div>`;
}
