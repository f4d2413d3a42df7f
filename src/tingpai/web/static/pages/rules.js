import { Grid, Input, Problem, RuleFaults, RulesSelect, Segments } from "../parts/forms.js";
import { ClubJudge } from "../parts/judge.js";
import { HandTiles } from "../parts/tiles.js";
import { access, api, changeSettings, html, link, replaceRoute, settings, t, useAnswer, useState } from "../ui.js";
import { DownloadRules, HouseRules } from "./house-rules.js";

const TABS = ["patterns", "payments", "settings", "house"];
const PAYERS = { discarder: "discarder", bystander: "bystander", self_draw: "self-drawn", concealed_self_draw: "concealed-self-drawn" };
// An example can be opened under Analyse if it needs no more than these.
const ANALYSED = ["hand", "seat", "round", "flowers", "self_drawn", "last_copy", "last_tile", "kong_tile"];

function Pattern({ pattern, rules }) {
  const { example, excludes } = pattern;
  const flags = Object.keys(example ?? {}).filter((key) => example[key] === true && ANALYSED.includes(key));
  return html`<li class="card">
    <h2><b class="points">${pattern.limit ? t("limit") : pattern.points}</b>${pattern.name}${pattern.bonus && html`<small>${t("score.bonus")}</small>`}</h2>
    <p>${pattern.definition}</p>
    ${example && html`<${HandTiles} hand=${pattern.tiles} lastApart />`}
    <p class="soft">
      ${flags.map((flag) => `${t(`web.flag.${flag}`)} · `)}
      ${excludes.length > 0 && `${t("rules.excludes", { names: excludes.map((other) => other.name).join(t("list-separator")) })} `}
      ${example && Object.keys(example).every((key) => ANALYSED.includes(key)) &&
      html`<a href=${link("analyse", { ...example, rules })}>${t("web.score-it")}</a>`}
    </p>
  </li>`;
}

function Patterns({ rules }) {
  const [search, setSearch] = useState("");
  const found = rules.patterns.filter(({ name, key }) => `${name} ${key}`.toLowerCase().includes(search.trim().toLowerCase()));
  return html`<${Input} label=${t("rules.patterns", { count: found.length })} type="search" placeholder=${t("web.search")} value=${search} onChange=${setSearch} />
    <ul class="catalogue">${found.map((pattern) => html`<${Pattern} key=${pattern.key} pattern=${pattern} rules=${rules.name} />`)}</ul>`;
}

function PaymentTable({ rules: { payments } }) {
  const differs = payments.some(({ plain }) => plain.concealed_self_draw !== plain.self_draw);
  const payers = Object.keys(PAYERS).slice(0, differs ? 4 : 3);
  const owed = ({ plain, dealer }, payer) => (plain[payer] === dealer[payer] ? plain[payer] : `${plain[payer]} (${dealer[payer]})`);
  return html`<section class="card narrow"><h2>${t("rules.payments")}</h2>
    <${Grid} label=${t("rules.payments")} columns=${["total", ...payers.map((payer) => PAYERS[payer])].map((key) => t(`column.${key}`))}>
      ${payments.map((row) => html`<tr><th scope="row">${row.limit ? t("limit") : row.total}</th>${payers.map((payer) => html`<td>${owed(row, payer)}</td>`)}</tr>`)}
    <//>
    ${payments.some((row) => row.plain.discarder !== row.dealer.discarder) && html`<p class="soft">${t("rules.dealer-note")}</p>`}
  </section>`;
}

function SettingsList({ rules: { worded } }) {
  const sectionOf = (key) => key.split(".").at(-2) ?? "";
  const sections = [...new Set(Object.keys(worded).map(sectionOf))];
  return html`<div class="catalogue">${sections.map(
    (section) => html`<section class="card"><h2>${t(section ? `setting.${section}` : "rules.settings")}</h2>
      <dl>${Object.keys(worded).filter((key) => sectionOf(key) === section).map(
        (key) => html`<div><dt>${t(`setting.${key}`)}</dt><dd>${worded[key]}</dd></div>`,
      )}</dl></section>`,
  )}</div>`;
}

export function Rules({ parts: [wanted], query }) {
  const tab = TABS.includes(wanted) ? wanted : "patterns";
  const name = query.rules ?? settings.rules;
  const [change, setChange] = useState({});
  const { data: rules, error } = useAnswer(() => api("/rules", { query: { name } }), [name, tab, change]);
  function changed(to, isSaved) {
    setChange({ saved: isSaved && to });
    replaceRoute(`rules/${tab}`, { rules: to });
    changeSettings({ rules: to });
  }
  const Body = { patterns: Patterns, payments: PaymentTable, settings: SettingsList, house: HouseRules }[tab];
  return html`
    <section class="card">
      <h1>${t("web.page.rules")}</h1>
      <div class="row bottom">
        <${RulesSelect} value=${name} onChange=${(to) => replaceRoute(`rules/${tab}`, { rules: to })} />
        <${Segments} label=${t("web.page.rules")} value=${tab} options=${TABS.filter((key) => access.is_host || key !== "house").map((key) => [key, t(`web.rules.${key}`)])}
          onChange=${(to) => (location.hash = link(`rules/${to}`, { rules: name }))} />
        ${rules?.has_file && tab !== "house" && html`<${DownloadRules} name=${rules.name} />`}
      </div>
      <p class="soft">${rules?.description}</p>
      ${rules && (rules.has_file || !rules.form) && html`<${ClubJudge} key=${rules.name} rules=${rules} />`}
    </section>
    <${Problem} text=${error} />
    <${RuleFaults} after=${change} />
    ${rules && html`<${Body} key=${rules.name} rules=${rules} isSaved=${change.saved === rules.name} onChanged=${changed} />`}`;
}
