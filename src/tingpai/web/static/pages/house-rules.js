// Only what the form changes goes into the file. The server checks it, and writes the TOML.
import { Check, Input, Problem, Select, rulesTitle } from "../parts/forms.js";
import { useOnce } from "../repeats.js";
import { api, apiAddress, changeSettings, html, link, t, useState } from "../ui.js";

const NUMBERS = ["minimum", "cap", "payments.rate", "payments.dealer_times", "play.dead_wall", "play.rounds"];
const CHOICES = {
  flowers: [0, 4, 8],
  "payments.units": ["linear", "full-spicy", "half-spicy", "banded"],
  "play.dealer_stays": ["never", "win", "win-or-draw"],
  "play.winners": ["first", "all", "first-or-three"],
  "play.sacred_discard": ["none", "same-tile", "any-wait"],
  "play.exchange": ["none", "right", "across", "left", "by-lot"],
};
const SWITCHES = ["payments.discarder_pays_all", "play.chow_claims", "play.passed_win"];
const TABLES = ["discarder", "bystander", "self_draw"].map((payer) => `payments.${payer}_table`);
const LIABILITIES = ["twelve-tiles", "third-dragon", "nine-tiles", "end-of-wall"];

export function DownloadRules({ name }) {
  return html`<a class="button" href=${apiAddress("/house-rules/file", { name })} download>${t("web.download-toml")}</a>`;
}

export function HouseRules({ rules, isSaved, onChanged }) {
  const [name, setName] = useState(rules.form?.name ?? "");
  const [changes, setChanges] = useState(rules.form?.changes ?? {});
  const [{ isEdited, problem }, setState] = useState({});
  const once = useOnce();
  const attempt = (action) => once(() => action().catch((error) => setState({ isEdited: true, problem: error.message })));

  async function remove() {
    if (!confirm(t("web.house.delete-sure", rules))) return;
    await api("/house-rules", { method: "DELETE", query: { name: rules.name } });
    onChanged(rules.form?.extends ?? "mcr", false);
  }
  const fileButtons = rules.has_file && html`<${DownloadRules} name=${rules.name} />
    <button type="button" class="quiet" onClick=${() => attempt(remove)}>${t("web.delete")}</button>`;
  if (!rules.form) {
    return html`<section class="card"><p class="soft">${t("web.house.from-file")}</p><div class="row">${fileButtons}</div><${Problem} text=${problem} /></section>`;
  }

  const valueOf = (key, usual = rules.form.settings[key]) => changes[key] ?? usual;
  function set(key, value) {
    setChanges({ ...changes, [key]: value });
    setState({ isEdited: true });
  }
  function rename(text) {
    setName(text);
    setState({ isEdited: true });
  }
  const number = (text) => (text === "" ? "" : Number(text));
  const liable = [valueOf("payments.liability")].flat();
  const patterns = [...rules.form.patterns, ...rules.form.other_patterns.map((pattern) => ({ ...pattern, isOff: true }))];

  const isRenamed = rules.has_file && name.trim() !== rules.name;

  // An empty table is none. An empty number could mean none or the usual one, so it is asked for.
  function given() {
    const labels = new Map([...NUMBERS.map((key) => [key, t(`setting.${key}`)]), ...patterns.map((each) => [`patterns.${each.key}`, each.name])]);
    const empty = [...labels.keys()].filter((key) => changes[key] === "").map((key) => labels.get(key));
    if (!name.trim()) throw new Error(t("web.house.no-name"));
    if (empty.length) throw new Error(t("web.house.empty", { names: empty.join(t("list-separator")) }));
    const amounts = (text) => text.normalize("NFKC").split(/[\s,、]+/).filter(Boolean).map((word) => (isNaN(word) ? word : Number(word)));
    const tables = TABLES.filter((key) => typeof changes[key] === "string").map((key) => [key, amounts(changes[key])]);
    return { ...changes, ...Object.fromEntries(tables) };
  }

  async function save(renames) {
    const body = { name: name.trim(), extends: rules.form.extends, changes: given(), renames, replace: rules.has_file && !isRenamed };
    if (!body.replace && (await api("/rule-sets")).some((each) => !each.preset && each.name === body.name)) {
      if (!confirm(t("web.house.replace-sure", body))) return;
      body.replace = true;
    }
    const kept = await api("/house-rules", { body });
    setState({});
    onChanged(kept.name, true);
  }
  function submit(event) {
    event.preventDefault();
    attempt(() => save(isRenamed && event.submitter?.value !== "copy" ? rules.name : null));
  }

  return html`<form class="card" onSubmit=${submit}>
    <h2>${t("web.house.title", { name: rulesTitle(rules.form.extends) })}</h2>
    <div class="fields">
      <${Input} label=${t("column.name")} required maxlength="60" value=${name} onChange=${rename} />
      ${NUMBERS.map((key) => html`<${Input} label=${t(`setting.${key}`)} type="number" min="0" value=${valueOf(key)} onChange=${(text) => set(key, number(text))} />`)}
      ${Object.entries(CHOICES).filter(([key]) => key !== "play.exchange" || valueOf("play.missing_suit")).map(
        ([key, values]) => html`<${Select} label=${t(`setting.${key}`)} value=${String(valueOf(key))}
          options=${values.map((value) => [String(value), typeof value === "number" ? value : t(`value.${value}`)])}
          onChange=${(text) => set(key, values.find((value) => String(value) === text))} />`,
      )}
    </div>
    <div class="row">${SWITCHES.map((key) => html`<${Check} label=${t(`setting.${key}`)} checked=${valueOf(key)} onChange=${(on) => set(key, on)} />`)}</div>
    <h3>${t("setting.payments.liability")}</h3>
    <div class="row">${LIABILITIES.map((kind) => html`<${Check} label=${t(`value.${kind}`)} checked=${liable.includes(kind)}
      onChange=${(on) => set("payments.liability", LIABILITIES.filter((each) => (each === kind ? on : liable.includes(each))))} />`)}</div>
    <details open=${TABLES.some((key) => key in changes || valueOf(key).length) || undefined}><summary>${t("web.house.table")}</summary>
      <p class="soft">${t("web.house.table-help", { least: valueOf("minimum"), most: valueOf("cap") })}</p>
      ${TABLES.map((key) => html`<${Input} wide label=${t(`setting.${key}`)} value=${[valueOf(key)].flat().join(" ")} onChange=${(text) => set(key, text)} />`)}
    </details>
    <h3>${t("web.house.patterns")}</h3>
    <ul class="pattern-form">${patterns.map((pattern) => {
      const key = `patterns.${pattern.key}`;
      const value = valueOf(key, pattern.isOff ? false : pattern.limit ? "" : pattern.points);
      const empty = pattern.isOff ? true : pattern.limit ? undefined : "";
      return html`<li key=${key}>
        <${Check} label=${pattern.name} checked=${value !== false} onChange=${(on) => set(key, on && (pattern.isOff || undefined))} />
        <input type="number" min="0" aria-label=${pattern.name} disabled=${value === false} value=${typeof value === "boolean" ? "" : value}
          placeholder=${pattern.limit ? t("limit") : value === true ? t("web.house.usual") : ""}
          onInput=${(event) => set(key, event.target.value === "" ? empty : Number(event.target.value))} />
      </li>`;
    })}</ul>
    <${Problem} text=${problem} />
    <div class="row">
      <button class="primary">${t(isRenamed ? "web.house.rename" : "web.save")}</button>
      ${isRenamed && html`<button value="copy">${t("web.house.copy")}</button>`}
      ${isSaved && !isEdited && html`<span role="status" class="good">✓ ${t("web.house.saved")}</span>`}
      ${rules.has_file && !isEdited &&
      html`<a class="button" href=${link("play")} onClick=${() => changeSettings({ rules: rules.name })}>${t("web.house.play")}</a>`}
      ${fileButtons}
    </div>
  </form>`;
}
