import { SEATS, api, changeSettings, html, seatName, t, useAnswer } from "../ui.js";

export function Select({ label, value, options, onChange }) {
  return html`<label class="field"><span>${label}</span>
    <select onChange=${(event) => onChange(event.target.value)}>
      ${options.map(([key, text]) => html`<option key=${key} value=${key} selected=${key === value}>${text}</option>`)}
    </select>
  </label>`;
}

export function Input({ label, value, onChange, wide, ...rest }) {
  return html`<label class="field ${wide ? "wide" : ""}"><span>${label}</span>
    <input value=${value ?? ""} onInput=${(event) => onChange(event.target.value)}
      autocomplete="off" autocapitalize="off" spellcheck=${false} ...${rest} />
  </label>`;
}

export function Check({ label, checked, onChange }) {
  return html`<label class="check">
    <input type="checkbox" checked=${Boolean(checked)} onChange=${(event) => onChange(event.target.checked)} />${label}
  </label>`;
}

export function Segments({ label, value, options, onChange }) {
  return html`<div class="segments" role="group" aria-label=${label}>
    ${options.map(
      ([key, text]) => html`<button type="button" aria-pressed=${key === value} onClick=${() => onChange(key)}>${text}</button>`,
    )}
  </div>`;
}

export function SeatSelect(props) {
  return html`<${Select} options=${SEATS.map((seat) => [seat, seatName(seat)])} ...${props} />`;
}

// The choice holds on every page.
export function RulesSelect({ value, onChange }) {
  const { data = [] } = useAnswer(() => api("/rule-sets"), [value]);
  const options = [...new Set([...data.map((rules) => rules.name), value])].map((name) => [name, rulesTitle(name)]);
  function choose(rules) {
    changeSettings({ rules });
    onChange?.(rules);
  }
  return html`<${Select} label=${t("web.page.rules")} value=${value} options=${options} onChange=${choose} />`;
}

export function RuleFaults({ after }) {
  const { data = [] } = useAnswer(() => api("/rule-sets", { query: { faulty: true } }), [after]);
  return data.filter((each) => each.error).map(({ error }) => html`<${Problem} text=${t("web.faulty-rules", { error })} />`);
}

export function rulesTitle(name) {
  const key = `web.preset.${name}`;
  return t(key) === key ? name : t(key);
}

export function Problem({ text }) {
  return text ? html`<p class="problem" role="alert">${text[0].toUpperCase()}${text.slice(1)}</p>` : null;
}

// A wide table scrolls by itself, and the keyboard must be able to reach it to do that.
export function Grid({ label, columns, children }) {
  return html`<div class="scroll" tabindex="0" role="group" aria-label=${label}><table>
    <thead><tr>${columns.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
    <tbody>${children}</tbody>
  </table></div>`;
}

export function Pager({ skip, size, more, onChange }) {
  if (!skip && !more) return null;
  return html`<div class="row">
    <button type="button" disabled=${!skip} onClick=${() => onChange(Math.max(skip - size, 0))}>${t("web.previous")}</button>
    <button type="button" disabled=${!more} onClick=${() => onChange(skip + size)}>${t("web.next")}</button>
  </div>`;
}
