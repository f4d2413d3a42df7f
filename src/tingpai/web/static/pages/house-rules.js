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

  async function save(event) {
    event.preventDefault();
    const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== ""));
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
    <h3>${t("web.house.patterns")}</h3>
    <ul class="pattern-form">${rules.form.patterns.map((pattern) => {
      const key = `patterns.${pattern.key}`;
      const value = valueOf(key, pattern.limit ? "" : pattern.points);
      return html`<li key=${key}>
        <${Check} label=${pattern.name} checked=${value !== false} onChange=${(on) => set(key, on && undefined)} />
        <input type="number" min="0" aria-label=${pattern.name} disabled=${value === false} value=${value === false ? "" : value}
          placeholder=${pattern.limit ? t("limit") : ""} onInput=${(event) => set(key, number(event.target.value))} />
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
