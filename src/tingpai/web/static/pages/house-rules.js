// Only what the form changes goes into the file. The server checks it, and writes the TOML.
import { Check, Input, Problem, Select, rulesTitle } from "../parts/forms.js";
import { api, apiAddress, changeSettings, html, link, t, useState } from "../ui.js";

const NUMBERS = ["minimum", "cap", "payments.rate", "payments.dealer_times", "play.dead_wall", "play.rounds"];
const CHOICES = {
  flowers: [0, 4, 8],
  "payments.units": ["linear", "full-spicy", "half-spicy", "banded"],
  "play.dealer_stays": ["never", "win", "win-or-draw"],
  "play.winners": ["first", "all", "first-or-three"],
  "play.sacred_discard": ["none", "same-tile", "any-wait"],
};
const SWITCHES = ["payments.discarder_pays_all", "play.chow_claims", "play.passed_win"];
const TABLES = ["discarder", "bystander", "self_draw"].map((payer) => `payments.${payer}_table`);
const LIABILITIES = ["twelve-tiles", "third-dragon", "nine-tiles", "end-of-wall"];

export function HouseRules({ rules }) {
  const [name, setName] = useState(rules.form?.name ?? "");
  const [changes, setChanges] = useState(rules.form?.changes ?? {});
  const [{ saved, problem }, setOutcome] = useState({});
  if (!rules.form) return html`<p class="card soft">${t("web.house.from-file")}</p>`;
  const valueOf = (key, usual = rules.settings[key]) => changes[key] ?? usual;
  function set(key, value) {
    setChanges({ ...changes, [key]: value });
    setOutcome({});
  }
  const number = (text) => (text === "" ? "" : Number(text));
  const liable = [valueOf("payments.liability")].flat();
  const patterns = [...rules.form.patterns, ...rules.form.other_patterns.map((pattern) => ({ ...pattern, isOff: true }))];

  async function save(event) {
    event.preventDefault();
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== ""));
    for (const key of TABLES.filter((each) => typeof given[each] === "string")) {
      given[key] = given[key].split(/[\s,，、]+/).filter(Boolean).map((word) => (isNaN(word) ? word : Number(word)));
    }
    try {
      const kept = await api("/house-rules", { body: { name: name.trim(), extends: rules.form.extends, changes: given } });
      setOutcome({ saved: kept.name });
    } catch (error) {
      setOutcome({ problem: error.message });
    }
  }

  return html`<form class="card" onSubmit=${save}>
    <h2>${t("web.house.title", { name: rulesTitle(rules.form.extends) })}</h2>
    <div class="fields">
      <${Input} label=${t("column.name")} required maxlength="60" value=${name} onChange=${setName} />
      ${NUMBERS.map((key) => html`<${Input} label=${t(`setting.${key}`)} type="number" min="0" value=${valueOf(key)} onChange=${(text) => set(key, number(text))} />`)}
      ${Object.entries(CHOICES).map(
        ([key, values]) => html`<${Select} label=${t(`setting.${key}`)} value=${String(valueOf(key))}
          options=${values.map((value) => [String(value), typeof value === "number" ? value : t(`value.${value}`)])}
          onChange=${(text) => set(key, values.find((value) => String(value) === text))} />`,
      )}
    </div>
    <div class="row">${SWITCHES.map((key) => html`<${Check} label=${t(`setting.${key}`)} checked=${valueOf(key)} onChange=${(on) => set(key, on)} />`)}</div>
    <h3>${t("setting.payments.liability")}</h3>
    <div class="row">${LIABILITIES.map((kind) => html`<${Check} label=${t(`value.${kind}`)} checked=${liable.includes(kind)}
      onChange=${(on) => set("payments.liability", LIABILITIES.filter((each) => (each === kind ? on : liable.includes(each))))} />`)}</div>
    <details open=${TABLES.some((key) => valueOf(key).length) || undefined}><summary>${t("web.house.table")}</summary>
      <p class="soft">${t("web.house.table-help", { least: valueOf("minimum"), most: valueOf("cap") })}</p>
      ${TABLES.map((key) => html`<${Input} wide label=${t(`setting.${key}`)} value=${[valueOf(key)].flat().join(" ")} onChange=${(text) => set(key, text)} />`)}
    </details>
    <h3>${t("web.house.patterns")}</h3>
    <ul class="pattern-form">${patterns.map((pattern) => {
      const key = `patterns.${pattern.key}`;
      const value = valueOf(key, pattern.isOff ? false : pattern.limit ? "" : pattern.points);
      const empty = pattern.isOff ? true : "";
      return html`<li key=${key}>
        <${Check} label=${pattern.name} checked=${value !== false} onChange=${(on) => set(key, on && (pattern.isOff || undefined))} />
        <input type="number" min="0" aria-label=${pattern.name} disabled=${value === false} value=${typeof value === "boolean" ? "" : value}
          placeholder=${pattern.limit ? t("limit") : value === true ? t("web.house.usual") : ""}
          onInput=${(event) => set(key, event.target.value === "" ? empty : Number(event.target.value))} />
      </li>`;
    })}</ul>
    <div class="row">
      <button class="primary">${t("web.save")}</button>
      ${saved && html`<span role="status" class="good">✓ ${t("web.house.saved")}</span>
        <a class="button" href=${apiAddress("/house-rules/file", { name: saved })} download>${t("web.download-toml")}</a>
        <a class="button" href=${link("play")} onClick=${() => changeSettings({ rules: saved })}>${t("web.house.play")}</a>`}
    </div>
    <${Problem} text=${problem} />
  </form>`;
}
