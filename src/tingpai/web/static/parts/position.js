// The position under Analyse. The address holds all of it, and every key has a control.
import { SEATS } from "../ui.js";

export const SIDES = ["right", "across", "left"];
export const TEXTS = ["hand", "seen", "offer", "discards", ...SIDES];
export const FLAGS = ["self_drawn", "last_copy", "last_tile", "kong_tile"];
export const RARE_FLAGS = ["flower_tile", "second_kong", "first_turn", "declared", "ready_from_deal", "ready_from_first_discard", "after_kong"];
const VALUES = ["rules", ...TEXTS, "seat", "round", "from", "flowers", "draws", "streak", "declared_by", "missing"];

const turnsOn = (seat = "E", turns) => SEATS[(SEATS.indexOf(seat) + turns) % 4];

// A link may name flowers beside the hand, or the discarder by seat. The page has one place for each.
export function positionOf(query) {
  const position = Object.fromEntries([
    ...VALUES.filter((key) => query[key]).map((key) => [key, query[key]]),
    ...[...FLAGS, ...RARE_FLAGS].filter((key) => query[key] && !/^(0|false)$/.test(query[key])).map((key) => [key, true]),
  ]);
  if (position.flowers && !/^-?[\d.]+$/.test(position.flowers)) {
    position.hand = `${position.hand ?? ""} ${position.flowers}`.trim();
    delete position.flowers;
  }
  const side = SIDES.find((_, place) => turnsOn(query.seat, place + 1) === query.discarder);
  return side ? { from: side, ...position } : position;
}

export const seatOf = (side, seat) => turnsOn(seat, SIDES.indexOf(side) + 1);

// `written` has the options that the hand's text sets.
export function request(position, written) {
  const { from, offer, seat, self_drawn } = { ...position, ...written };
  const discarder = from && !offer && !self_drawn ? seatOf(from, seat) : undefined;
  return { hand: "", ...position, discarder };
}

export const isStandard = (text = "") => /^[\d\s,[\]mpsfESWNCFP]*$/.test(text) && !/[WF]\d/.test(text);

export const standardText = ({ melds, tiles, flowers }) => [...melds.map((meld) => meld.text), ...tiles, ...flowers].join(" ");

// The same position with one field in standard notation. What else its text said goes to the controls.
export function standardised(position, key, found) {
  if (isStandard(position[key]) || !found.read[key]) return position;
  return { ...position, ...(key === "hand" && found.written), [key]: standardText(found.read[key]) };
}

export const tilesOf = (word) => (/\d/.test(word) ? [...word.slice(0, -1)].map((rank) => rank + word.at(-1)) : [...word]);

// The reverse of `standardText`.
export function readStandard(text) {
  const words = (part) => (part.match(/\d+[mpsf]|[ESWNCFP]+/g) ?? []).flatMap(tilesOf);
  const melds = (text.match(/\[.*?\]/g) ?? []).map((meld) => ({ text: meld, tiles: words(meld), concealed: words(meld).length === 4 && !meld.includes(",") }));
  const loose = words(text.replace(/\[.*?\]/g, ""));
  return { melds, tiles: loose.filter((tile) => tile[1] !== "f"), flowers: loose.filter((tile) => tile[1] === "f") };
}
