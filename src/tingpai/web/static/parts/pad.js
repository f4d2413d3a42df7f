// Takes a win by its total, its patterns or its tiles. `pad` is the server's account of the rules.
import { html, t, useKeys, useState } from "../ui.js";
import { Check } from "./forms.js";
import { Adding, Palette, Picked, addingKinds, cannotAdd, meldOf, withoutLast } from "./palette.js";
import { FLAGS, RARE_FLAGS, standardText } from "./position.js";

export const WAYS = ["total", "patterns", "tiles"];
export const NO_WIN = { total: "", patterns: {}, read: { melds: [], tiles: [], flowers: [] }, flags: [] };
const MOST_DIGITS = 4;

export function Keypad({ value, unit, hasLimit, onChange }) {
  const digits = value === "limit" ? "" : value;
  const type = (digit) => onChange(String(Number((digits + digit).slice(0, MOST_DIGITS))));
  const erase = () => onChange(digits.slice(0, -1));
  const key = (digit) => html`<button type="button" onClick=${() => type(digit)}>${digit}</button>`;
  useKeys({ ...Object.fromEntries([..."0123456789"].map((digit) => [digit, () => type(digit)])), Backspace: erase });
  return html`<div class="keypad" role="group" aria-label=${t("pad.total")}>
    <output>${value === "limit" ? t("limit") : html`${value || "–"} <small>${unit}</small>`}</output>
    ${[..."123456789"].map(key)}
    ${hasLimit ? html`<button type="button" onClick=${() => onChange("limit")}>${t("limit")}</button>` : html`<span></span>`}
    ${key("0")}
    <button type="button" aria-label=${t("pad.erase")} onClick=${erase}>⌫</button>
  </div>`;
}

// Each tap adds one more, until there can be no more and it goes back to none.
function PatternKeys({ patterns, counts, onChange }) {
  function tap({ key, most }) {
    const { [key]: count = 0, ...others } = counts;
    onChange(count < most ? { ...others, [key]: count + 1 } : others);
  }
  return html`<div class="pattern-keys" role="group" aria-label=${t("pad.patterns")}>${patterns.map(
    (pattern) => html`<button type="button" aria-pressed=${pattern.key in counts} onClick=${() => tap(pattern)}>
      <b class="points">${pattern.limit ? t("limit") : pattern.points}</b><span>${pattern.name}</span>
      ${counts[pattern.key] > 1 && html`<i>×${counts[pattern.key]}</i>`}
    </button>`,
  )}</div>`;
}

const isWhole = (read, pad) => read.tiles.length + 3 * read.melds.length > pad.hand_size;

function TileKeys({ pad, read, onChange }) {
  const [kind, setKind] = useState("tile");
  function add(tile) {
    const part = kind !== "tile" ? "melds" : tile[1] === "f" ? "flowers" : "tiles";
    if (part === "flowers" || !isWhole(read, pad)) onChange({ ...read, [part]: [...read[part], kind === "tile" ? tile : meldOf(kind, tile)] });
  }
  return html`<div class="tile-field"><${Picked} read=${read} size=${pad.hand_size} isWon=${isWhole(read, pad)} onChange=${onChange} /></div>
    <${Palette} tiles=${pad.tiles} label=${t("pad.tiles")} isOff=${(tile) => cannotAdd(kind, tile)} onPick=${add} onErase=${() => onChange(withoutLast(read))}>
      <${Adding} kinds=${addingKinds(pad.may_chow)} value=${kind} onChange=${setKind} />
    <//>`;
}

// Without tiles, only what bears on the payment is asked.
function flagsFor(way, pad) {
  if (way === "tiles") return [...FLAGS.filter((flag) => flag !== "self_drawn"), ...RARE_FLAGS];
  return [pad.pays_concealment && "concealed", way === "total" && pad.pays_robbery && "kong_tile", way === "total" && pad.pays_kongs && "after_kong"].filter(Boolean);
}

export function WinPad({ pad, way, win, onChange }) {
  const set = (key) => (value) => onChange({ ...win, [key]: value });
  return html`
    ${way === "total" && html`<${Keypad} value=${win.total} unit=${pad.unit} hasLimit=${pad.has_limit} onChange=${set("total")} />`}
    ${way === "patterns" && html`<${PatternKeys} patterns=${pad.patterns} counts=${win.patterns} onChange=${set("patterns")} />`}
    ${way === "tiles" && html`<${TileKeys} pad=${pad} read=${win.read} onChange=${set("read")} />`}
    <div class="row flags">${flagsFor(way, pad).map(
      (flag) => html`<${Check} label=${t(`web.flag.${flag}`)} checked=${win.flags.includes(flag)}
        onChange=${(on) => set("flags")(on ? [...win.flags, flag] : win.flags.filter((each) => each !== flag))} />`,
    )}</div>`;
}

// What the pad holds so far, or null if that is not yet a win. No pattern at all may be one.
export function statedWin(way, win, pad) {
  const flags = win.flags.filter((flag) => flagsFor(way, pad).includes(flag));
  if (way === "patterns") return { patterns: win.patterns, flags };
  if (way === "total") return win.total === "" ? null : { total: win.total === "limit" ? "limit" : Number(win.total), flags };
  return isWhole(win.read, pad) ? { hand: standardText(win.read), flags } : null;
}
