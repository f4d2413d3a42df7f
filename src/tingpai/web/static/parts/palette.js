// Tiles to tap, and the strip of those tapped. Neither changes its size, so nothing moves under a finger.
import { html, t, useEffect, useRef } from "../ui.js";
import { Segments } from "./forms.js";
import { Meld, SUITS, TileButton, tileName } from "./tiles.js";

const ADDING = ["tile", "chow", "pung", "kong", "concealed"];

export function Palette({ tiles, label, isOff, picked, onPick, onErase, children }) {
  const rows = SUITS.map((suit) => suit.filter((tile) => tiles.includes(tile))).filter((suit) => suit.length);
  return html`<div class="palette" role="group" aria-label=${label}>
    ${children && html`<div class="row">${children}</div>`}
    ${rows.map((row) => html`<div class="run">
      ${row.map((tile) => html`<${TileButton} tile=${tile} disabled=${isOff?.(tile)} aria-pressed=${picked?.includes(tile)} onClick=${() => onPick(tile)} />`)}
      ${onErase && row[0] === "E" && html`<button type="button" class="erase" aria-label=${t("pad.erase")} onClick=${onErase}>⌫</button>`}
    </div>`)}
  </div>`;
}

export const addingKinds = (mayChow) => ADDING.filter((key) => key !== "chow" || mayChow);
export const cannotAdd = (kind, tile) => (tile[1] === "f" && kind !== "tile") || (kind === "chow" && tile.length === 1);

export function Adding({ kinds, value, onChange }) {
  return html`<${Segments} label=${t("web.adding")} value=${value} onChange=${onChange} options=${kinds.map((key) => [key, t(`pad.add.${key}`)])} />`;
}

export function meldOf(kind, tile) {
  const [rank, suit = ""] = tile;
  const start = Math.min(rank, 7);
  const ranks = kind === "chow" ? [start, start + 1, start + 2] : Array(kind === "pung" ? 3 : 4).fill(rank);
  return { text: `[${ranks.join("")}${suit}${kind === "kong" ? ",1" : ""}]`, tiles: ranks.map((each) => each + suit), concealed: kind === "concealed" };
}

export function withoutLast(read) {
  const part = ["tiles", "melds", "flowers"].find((each) => read[each].length) ?? "tiles";
  return { ...read, [part]: read[part].slice(0, -1) };
}

// A click takes a tile or a meld away. If it `isWon`, the last loose tile is the winning one.
export function Picked({ read, isWon, size = 13, onChange }) {
  const strip = useRef();
  const { melds = [], tiles = [], flowers = [] } = read || {};
  useEffect(() => void (strip.current.scrollLeft = strip.current.scrollWidth), [tiles.length + flowers.length]);
  const without = (part, place) => onChange({ ...read, [part]: read[part].toSpliced(place, 1) });
  const removing = (name) => t("web.remove", { name });
  const mark = (part, place) => (isWon && part === "tiles" && place === tiles.length - 1 ? "latest apart" : "");
  return html`<div class="tiles picked" ref=${strip} style=${{ "--slots": size + 2.4 }}>
    ${melds.map(
      (meld, place) => html`<button type="button" class="tile-button" aria-label=${removing(meld.text)}
        onClick=${() => without("melds", place)}><${Meld} meld=${meld} /></button>`,
    )}
    ${Object.entries({ tiles, flowers }).flatMap(([part, list]) =>
      list.map((tile, place) => html`<${TileButton} tile=${tile} label=${removing(tileName(tile))} mark=${mark(part, place)}
        onClick=${() => without(part, place)} />`),
    )}
  </div>`;
}
