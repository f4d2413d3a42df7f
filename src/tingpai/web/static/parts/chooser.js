// A seat's hand with its moves, for the mouse, a finger or the keyboard.
import { html, t, useEffect, useKeys, useRef, useState } from "../ui.js";
import { MOVE_KEYS, MoveButton, Offer, Rack } from "./table.js";
import { Run, Worded } from "./tiles.js";

const BUTTONS = ["win", "kong", "pung", "chow", "pass", "missing"];

export function Chooser({ table, seat, offer, moves, onMove, notes, marks }) {
  const [declaring, setDeclaring] = useState(false);
  const root = useRef();
  const usesKeys = useRef(false);
  const ofKind = (kind) => moves.filter((move) => move.kind === kind);
  const tileKind = declaring ? "declare" : ofKind("give").length ? "give" : "discard";
  const picks = Object.fromEntries(ofKind(tileKind).map((each) => [each.tile, each.move]));
  const tileButtons = () => [...root.current.querySelectorAll(".rack button:enabled")];

  // A disabled button drops the focus, so it is put back when the turn comes round.
  useEffect(() => {
    setDeclaring(false);
    if (usesKeys.current) tileButtons().at(-1)?.focus();
  }, [moves]);

  // Of several chows or kongs, the key steps through the buttons, and Enter takes one.
  function press(kind) {
    const buttons = [...root.current.querySelectorAll(`.move.${kind}`)];
    usesKeys.current = true;
    if (buttons.length === 1) buttons[0].click();
    else buttons[(buttons.indexOf(document.activeElement) + 1) % buttons.length]?.focus();
  }
  useKeys({
    ...Object.fromEntries(Object.entries(MOVE_KEYS).map(([kind, key]) => [key, () => press(kind)])),
    ArrowLeft: () => tileButtons().at(-1)?.focus(),
    ArrowRight: () => tileButtons()[0]?.focus(),
  });

  const asked = [tileKind, "missing"].find((kind) => ofKind(kind).length);
  const prompt = asked && `web.prompt.${asked}`;
  const own = table.players.find((player) => player.seat === seat).tiles ?? [];
  // Tiles that have been picked for the exchange leave the rack.
  const held = table.given.reduce((tiles, tile) => tiles.toSpliced(tiles.indexOf(tile), 1), own);
  return html`<div class="chooser" ref=${root} onKeyDownCapture=${() => (usesKeys.current = true)}
    onPointerDown=${() => (usesKeys.current = false)}>
    <div class="moves">
      ${offer ? html`<${Offer} tile=${offer} seat=${table.turn} />` : prompt && html`<span class="offer">${t(prompt, { count: 3 - table.given.length })}<${Run} tiles=${table.given} /></span>`}
      ${BUTTONS.flatMap(ofKind).map(
        (each) => html`<${MoveButton} key=${each.move} kind=${each.kind} tiles=${each.tiles} suit=${each.suit} onClick=${() => onMove(each.move)} />`,
      )}
      ${ofKind("declare").length > 0 &&
      html`<${MoveButton} kind="declare" aria-pressed=${declaring} onClick=${() => setDeclaring(!declaring)} />`}
    </div>
    <${Rack} tiles=${held} drawn=${table.drawn && table.turn === seat}
      picks=${picks} onPick=${onMove} notes=${notes} marks=${marks} />
    <p class="near-win" aria-live="polite">${moves.length > 0 && table.near_win && html`<${Worded} text=${table.near_win} />`}</p>
  </div>`;
}
