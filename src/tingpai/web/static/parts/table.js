// The table from one seat, which sits at the bottom, and that seat's own tiles.
import { SEATS, html, seatName, signed, t, useEffect, useRef } from "../ui.js";
import { Meld, Run, Tile, TileButton, tileName } from "./tiles.js";

const SIDES = ["near", "right", "far", "left"];
const ROW = 6;

export function playerName(name) {
  const key = `web.bot.${name}`;
  return t(key) === key ? name : t(key);
}

export const seatLabel = (seat, you) => (seat === you ? t("play.your-seat", { seat: seatName(seat) }) : seatName(seat));

function River({ player, isLatest }) {
  const { discards } = player;
  const rows = [discards.slice(0, ROW), discards.slice(ROW, 2 * ROW), discards.slice(2 * ROW)];
  const mark = (place) => (isLatest && place === discards.length - 1 ? "latest" : "");
  return html`<div class="river" role="group" aria-label=${t("web.discards-of", { seat: seatName(player.seat) })}>
    ${rows.map((row, number) => html`<${Run} tiles=${row} marks=${row.map((_, place) => mark(number * ROW + place))} />`)}
  </div>`;
}

function Edge({ player, isNear, drawn }) {
  const loose = player.tiles ?? Array(player.loose).fill(null);
  const marks = loose.map((_, place) => (drawn && place === loose.length - 1 ? "apart" : ""));
  return html`<div class="edge" role="group" aria-label=${t("web.tiles-of", { seat: seatName(player.seat) })}>
    ${!isNear && html`<${Run} tiles=${loose} marks=${marks} />`}
    ${player.melds.map((meld) => html`<${Meld} meld=${meld} />`)}
    ${player.missing && !player.won_on &&
    html`<div class="given-up" role="img" aria-label=${t("play.missing", { suit: t(`suit.${player.missing}`) })}><${Run} tiles=${[`3${player.missing}`]} /></div>`}
    ${player.missing && player.won_on && html`<${Run} tiles=${[player.won_on]} marks=${["latest"]} />`}
    ${player.flowers.length > 0 && html`<div class="flowers"><${Run} tiles=${player.flowers} /></div>`}
  </div>`;
}

export function Board({ table, seat, children }) {
  const { last } = table;
  const seated = SIDES.map((side, turns) => [side, table.players[(SEATS.indexOf(seat) + turns) % 4]]);
  const active = table.turn ?? last?.seat;
  const gave = (player) => last?.seat === player.seat && ["discard", "declare"].includes(last.kind);
  const calls = ["chow", "pung", "kong", "unseen-kong", "win", "declare"];
  return html`<div class="board" role="group" aria-label=${t("web.table")}>
    ${seated.map(
      ([side, player]) => html`
        <div class="zone ${side}">
          <${River} player=${player} isLatest=${gave(player)} />
          <${Edge} player=${player} isNear=${side === "near"} drawn=${table.drawn && table.turn === player.seat} />
        </div>
        ${last?.seat === player.seat && calls.includes(last.kind) &&
        html`<div class="call ${side}" aria-hidden="true">${t(`web.move.${last.kind.replace("unseen-", "")}`)}</div>`}`,
    )}
    <div class="compass">
      <div class="centre">
        <b>${t("play.round", { round: seatName(table.round) })}</b>
        <span>${t("play.wall", { count: table.wall })}</span>
        ${table.streak > 0 && html`<span>${t("play.streak", { count: table.streak })}</span>`}
      </div>
      ${seated.map(
        ([side, player]) => html`<div class="plate ${side} ${active === player.seat ? "active" : ""}">
          <b>${seatLabel(player.seat, table.you)}</b>${player.declared && html`<i>${t("play.declared")}</i>`}
          ${player.missing && player.won_on && html`<i>${t("sheet.has-won")}</i>`}
        </div>`,
      )}
    </div>
    ${children}
  </div>`;
}

// The `main` thing to act on, and a panel beside it. On a phone the panel opens with the `result`, and shows it afresh at any `news`.
export function AtTable({ title, main, head, tools, result, news, children }) {
  const side = useRef();
  useEffect(() => side.current.scrollTo(0, 0), [news]);
  return html`<div class="at-table">
    ${title && html`<h1 class="unseen">${title}</h1>`}
    ${main}
    <div class="side" ref=${side}>
      <section class="card">${head}</section>
      <div class="row tools">${tools}</div>
      <div class="dock" aria-live="polite">${result}</div>
      ${children}
    </div>
  </div>`;
}

export function Scores({ table, seat }) {
  return html`<ul class="scores">${table.players.map(
    (player) => html`<li class=${player.seat === seat ? "own" : ""}>
      <small>${seatName(player.seat)}</small><b>${signed(player.score)}</b><small class="name">${playerName(player.name)}</small>
    </li>`,
  )}</ul>`;
}

function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  const buttons = [...event.currentTarget.querySelectorAll("button:enabled")];
  buttons.at((buttons.indexOf(event.target) + step) % buttons.length)?.focus();
  event.preventDefault();
  event.stopPropagation();
}

// `picks` maps a tile to the move that a click makes. `notes` and `marks` are by tile too.
export function Rack({ tiles, drawn, picks = {}, onPick, notes = {}, marks = {} }) {
  return html`<div class="rack" role="group" aria-label=${t("web.your-hand")} onKeyDown=${moveFocus}>
    ${tiles.map((tile, place) => {
      const isLast = tiles.lastIndexOf(tile) === place;
      const apart = drawn && place === tiles.length - 1 ? "apart" : "";
      const label = [tileName(tile), isLast && notes[tile]].filter(Boolean).join(", ");
      return html`<${TileButton} key=${place} class="tile-button ${apart}" tile=${tile} label=${label}
        note=${isLast && notes[tile]} mark=${isLast ? marks[tile] : ""}
        disabled=${!picks[tile]} onClick=${() => onPick(picks[tile])} />`;
    })}
  </div>`;
}

export const MOVE_KEYS = { chow: "c", pung: "p", kong: "k", win: "w", pass: "x", declare: "d" };

export function MoveButton({ kind, tiles = [], suit, ...rest }) {
  return html`<button type="button" class="move ${kind}" aria-keyshortcuts=${MOVE_KEYS[kind]} ...${rest}>
    ${t(suit ? `suit.${suit}` : `web.move.${kind}`)}${tiles.length > 0 && html`<${Run} tiles=${tiles} />`}${MOVE_KEYS[kind] && html`<kbd aria-hidden="true">${MOVE_KEYS[kind]}</kbd>`}
  </button>`;
}

export function Offer({ tile, seat }) {
  return html`<span class="offer">${t("web.offer", { seat: seatName(seat) })}<${Tile} tile=${tile} /></span>`;
}
