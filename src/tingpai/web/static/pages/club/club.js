// Begins a sheet, a tournament or a table with friends, and lists those that there are.
import { Check, Input, Pager, Problem, RulesSelect, Segments, Select, rulesTitle } from "../../parts/forms.js";
import { Invitation } from "../../parts/invitation.js";
import { playerName } from "../../parts/table.js";
import { useAction } from "../../repeats.js";
import { home } from "../../transport.js";
import { SEATS, access, api, changeSettings, html, link, seatName, settings, signed, t, useAnswer, useState } from "../../ui.js";
import { BOTS, startedAt } from "../lobby.js";

const PAGE = 10;

function useForm(first) {
  const [form, setForm] = useState(first);
  return [form, (key) => (value) => setForm((last) => ({ ...last, [key]: value }))];
}

// `body` may wait, and may refuse.
function Beginning({ kind, body, children }) {
  const [problem, attempt] = useAction();
  function submit(event) {
    event.preventDefault();
    attempt(async () => (location.hash = link(`${kind}/${(await api(`/${kind}s`, { body: { rules: settings.rules, ...(await body()) } })).id}`)));
  }
  return html`<form class="card" onSubmit=${submit}>
    <p class="soft">${t(`club.about.${kind}`)}</p>
    ${children}
    <${Problem} text=${problem} />
    <button class="primary">${t(`club.begin.${kind}`)}</button>
  </form>`;
}

function NewSheet() {
  const [{ players, stake }, set] = useForm({ players: ["", "", "", ""], stake: "", ...settings.sheet });
  function body() {
    changeSettings({ sheet: { players, stake } });
    return { players: players.map((name, seat) => name.trim() || t("sheet.player", { number: seat + 1 })), stake: stake || "0" };
  }
  return html`<${Beginning} kind="sheet" body=${body}><div class="fields">
    ${SEATS.map((seat, place) => html`<${Input} label=${seatName(seat)} maxlength="40" autocapitalize="words" placeholder=${t("sheet.player", { number: place + 1 })}
      value=${players[place]} onChange=${(name) => set("players")(players.with(place, name))} />`)}
    <${RulesSelect} value=${settings.rules} />
    <${Input} label=${t("sheet.stake")} type="number" min="0" step="any" value=${stake} onChange=${set("stake")} />
  </div><//>`;
}

function NewTournament() {
  const [{ title, names, rounds }, set] = useForm({ title: "", names: "", rounds: "4" });
  const [problem, attempt] = useAction();
  const read = async (file) => (await api("/rosters", { body: file })).players;
  // Under a header and in quotes, a name may hold a comma.
  const listed = (players) => (players.some((name) => /[,;，"]|^\d/.test(name)) ? ["Name", ...players.map((name) => `"${name.replaceAll('"', '""')}"`)] : players);
  function choose({ target }) {
    const [file] = target.files;
    attempt(async () => set("names")(listed(await read(file).finally(() => (target.value = ""))).join("\n")));
  }
  return html`<${Beginning} kind="tournament" body=${async () => ({ title, rounds: Number(rounds), players: await read(new Blob([names])) })}>
    <div class="fields">
      <${Input} label=${t("club.title")} maxlength="100" value=${title} onChange=${set("title")} />
      <${RulesSelect} value=${settings.rules} />
      <${Input} label=${t("club.rounds")} type="number" min="0" max="20" required value=${rounds} onChange=${set("rounds")} />
    </div>
    <label class="field"><span>${t("club.players")}</span><textarea rows="5" required value=${names} onInput=${(event) => set("names")(event.target.value)}></textarea></label>
    <label class="field"><span>${t("club.roster")}</span><input type="file" onChange=${choose} /></label>
    <${Problem} text=${problem} />
  <//>`;
}

function NewTable() {
  const [options, set] = useForm({ match: true, bot: "master", clock: 0, claim_time: 3, hints: false, undo: false });
  const seconds = (key, choices) => html`<${Select} label=${t(`table.${key}`)} value=${String(options[key])} onChange=${(text) => set(key)(Number(text))}
    options=${choices.map((count) => [String(count), count ? t("table.seconds", { count }) : t("table.no-clock")])} />`;
  return html`<${Beginning} kind="table" body=${() => ({ options })}>
    <div class="fields">
      <${RulesSelect} value=${settings.rules} />
      <${Select} label=${t("table.bots")} value=${options.bot} onChange=${set("bot")} options=${BOTS.map((bot) => [bot, playerName(bot)])} />
      ${seconds("clock", [0, 10, 20, 30, 60])}${seconds("claim_time", [2, 3, 5, 8])}
    </div>
    <div class="row">
      <${Segments} label=${t("web.length")} value=${options.match} onChange=${set("match")} options=${[[false, t("web.length.hand")], [true, t("web.length.match")]]} />
      ${["hints", "undo"].map((key) => html`<${Check} label=${t(`table.${key}`)} checked=${options[key]} onChange=${set(key)} />`)}
    </div>
  <//>`;
}

const KINDS = {
  sheet: { Form: NewSheet, gist: ({ players, totals }) => players.map((name, place) => `${name} ${signed(totals[place])}`).join(" · ") },
  tournament: { Form: NewTournament, gist: ({ title, players }) => title || t("club.count", { count: players.length ?? players }) },
  table: { Form: NewTable, gist: ({ chairs }) => chairs.flatMap((chair) => chair.name ?? []).join(" · ") || t("table.empty") },
};

// A guest's list is of what their keys open, less what has been deleted since.
async function held(kind, skip) {
  if (access.is_host) return api(`/${kind}s`, { query: { skip, limit: PAGE } });
  const found = await Promise.allSettled(access[`${kind}s`].toReversed().slice(skip, skip + PAGE).map((id) => api(`/${kind}s/${id}`)));
  return found.flatMap((each) => each.value ?? []);
}

function Kept({ kind }) {
  const [skip, setSkip] = useState(0);
  const [removed, setRemoved] = useState(0);
  const { data: list, error } = useAnswer(() => held(kind, skip), [skip, removed]);
  const [problem, attempt] = useAction(() => setRemoved(removed + 1));
  const remove = ({ id }) => confirm(t(`club.delete.${kind}`)) && attempt(() => api(`/${kind}s/${encodeURIComponent(id)}`, { method: "DELETE" }));
  return html`<section class="card">
    <h2>${t(`club.${kind}s`)}</h2>
    <${Problem} text=${error ?? problem} />
    ${list?.length === 0 && html`<p class="soft">${t(access.is_host ? "club.none" : "club.none-held")}</p>`}
    <ul class="listing">${list?.map((each) => html`<li key=${each.id}>
      ${each.error ? html`<${Problem} text=${each.error} />` : html`<span><a href=${link(`${kind}/${each.id}`)}>${KINDS[kind].gist(each)}</a>
        <small>${rulesTitle(each.rules)} · ${startedAt(each.id)}${each.is_over && ` · ${t("club.finished")}`}</small></span>`}
      ${access.is_host && html`<button type="button" class="quiet" onClick=${() => remove(each)}>${t("web.delete")}</button>`}
    </li>`)}</ul>
    <${Pager} skip=${skip} size=${PAGE} more=${list?.length === PAGE} onChange=${setSkip} />
  </section>`;
}

export function Club({ parts: [wanted] }) {
  const tabs = [...Object.keys(KINDS), ...(access.is_host ? ["phone"] : [])];
  const kind = tabs.includes(wanted) ? wanted : "sheet";
  return html`<h1 class="unseen">${t("web.page.club")}</h1>
    <${Segments} label=${t("web.page.club")} value=${kind} onChange=${(to) => (location.hash = link(`club/${to}`))} options=${tabs.map((key) => [key, t(`club.${key}s`)])} />
    <div class="columns">${kind === "phone"
      ? html`<section class="card"><${Invitation} kind="guest" /></section>
          ${access.is_on_lan && html`<details class="card"><summary>${t("invite.own-phone")}</summary><${Invitation} kind="host" /></details>`}`
      : kind === "table" && !home.hasServer ? html`<p class="card">${t("site.needs-server.table")}</p>`
      : html`${access.is_host && html`<${KINDS[kind].Form} />`}<${Kept} key=${kind} kind=${kind} />`}</div>`;
}
