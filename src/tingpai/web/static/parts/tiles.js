import { html, t } from "../ui.js";
import { tilesOf } from "./position.js";

const suited = (suit, count) => Array.from({ length: count }, (_, rank) => `${rank + 1}${suit}`);
export const SUITS = [suited("m", 9), suited("p", 9), suited("s", 9), [..."ESWNCFP"], suited("f", 8)];

export function tileName(tile) {
  return tile.length === 1 || tile[1] === "f" ? t(`tile.${tile}`) : t(`tile.${tile[1]}`, { rank: tile[0] });
}

export function Tile({ tile, mark = "", silent }) {
  if (!tile) return html`<span class="tile back ${mark}"></span>`;
  const naming = silent ? { "aria-hidden": "true" } : { role: "img", "aria-label": tileName(tile) };
  return html`<svg class="tile ${mark}" viewBox="0 0 60 80" data-tile=${tile} ...${naming}>
    <use href="#tile-${tile}" />
    ${tile[1] !== "f" && html`<text x="2.5" y="13.5">${tile[0]}</text>`}
  </svg>`;
}

export function TileButton({ tile, label, note, mark, ...rest }) {
  return html`<button type="button" class="tile-button" aria-label=${label ?? tileName(tile)} ...${rest}>
    ${note && html`<span class="note">${note}</span>`}<${Tile} tile=${tile} mark=${mark} silent />
  </button>`;
}

export function Run({ tiles, marks = [], isMeld }) {
  return html`<span class=${isMeld ? "run meld" : "run"}>${tiles.map((tile, place) => html`<${Tile} tile=${tile} mark=${marks[place]} />`)}</span>`;
}

// A concealed kong lies with its ends face down, or all four if it is another player's.
export function Meld({ meld }) {
  const [first] = meld.tiles;
  return html`<${Run} tiles=${meld.concealed ? [null, first, first, null] : meld.tiles} isMeld />`;
}

// One copy of each tile in `missing` is drawn as not yet held.
export function Groups({ groups, missing = [] }) {
  const left = [...missing];
  const mark = (tile) => (left.includes(tile) ? left.splice(left.indexOf(tile), 1) && "missing" : "");
  return html`<span class="tiles">${groups.map((group) => html`<${Run} tiles=${group} marks=${group.map(mark)} />`)}</span>`;
}

export function HandTiles({ hand, lastApart }) {
  const resting = lastApart ? hand.tiles.slice(0, -1) : hand.tiles;
  return html`<div class="tiles hand-tiles">
    ${hand.melds.map((meld) => html`<${Meld} meld=${meld} />`)}
    <${Run} tiles=${resting} />
    ${lastApart && html`<${Run} tiles=${hand.tiles.slice(-1)} marks=${["latest"]} />`}
    ${hand.flowers.length > 0 && html`<${Run} tiles=${hand.flowers} />`}
  </div>`;
}

export function Counted({ counts }) {
  return html`<span class="tiles">${Object.entries(counts).map(
    ([tile, count]) => html`<span class="counted"><${Tile} tile=${tile} /><small>${count}</small></span>`,
  )}</span>`;
}

// One of the server's own sentences, with its tiles as pictures.
export function Worded({ text }) {
  return text.split(/\b([1-9]+[mpsf]|[ESWNCFP]{1,4})\b/).map((piece, place) => {
    if (place % 2 === 0) return piece;
    return html`<span class="inline"><${Run} tiles=${tilesOf(piece)} /></span>`;
  });
}

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
