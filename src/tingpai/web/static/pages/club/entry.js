// The form for one entry of a sheet. A win by its total takes the winner, the discarder, two digits, and Save.
import { Check, Input, Problem, Segments, Select } from "../../parts/forms.js";
import { Keypad, NO_WIN, WAYS, WinPad, statedWin } from "../../parts/pad.js";
import { readStandard } from "../../parts/position.js";
import { Points } from "../../parts/results.js";
import { useOnce } from "../../repeats.js";
import { sound } from "../../sound.js";
import { SEATS, api, html, seatName, t, useAnswer, useState } from "../../ui.js";

const OTHER_WAYS = ["draw", "foul", "penalty"];
const FOULS = ["false_win", "false_win_not_ready", "illegal_move"];
const PLAYERS = [0, 1, 2, 3];

// A page on plain HTTP has no randomUUID.
const newId = () => [...crypto.getRandomValues(new Uint8Array(8))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

// `giver` is the winner's own number for a self-draw. `others` have won on the same tile.
const blank = (way) => ({ id: newId(), way, win: NO_WIN, others: [], ready: {}, foul: FOULS[0], amount: "", note: "" });

function draftOf(entry, way) {
  if (!entry) return blank(way);
  const { kind, wins, discarder, points, note, foul, player } = entry;
  if (kind === "adjustment") {
    const least = Math.min(...points);
    const toEach = Math.max(...points) > 0;
    return { ...blank("penalty"), note, toEach, player: points.indexOf(least), amount: String(Math.round(-least / (toEach ? 3 : 1))) };
  }
  if (kind === "kong") return { ...blank(kind), note, player, giver: discarder ?? player, added: entry.added };
  if (kind === "draw") return { ...blank(kind), note, ready: Object.fromEntries(wins.map((win) => [win.player, String(win.total)])) };
  if (kind !== "win") return { ...blank(kind), note, foul, player };
  const { total, patterns, hand, luck, concealed, liable, player: winner } = wins.at(-1);
  const flags = [...luck.map((flag) => flag.replaceAll("-", "_")), ...(concealed ? ["concealed"] : [])];
  const win = { total: String(total ?? ""), patterns: patterns ?? {}, read: readStandard(hand ?? ""), flags };
  return { ...blank(hand ? "tiles" : patterns ? "patterns" : "total"), note, win, liable, player: winner, giver: discarder ?? winner, others: wins.slice(0, -1) };
}

// Null until the draft has all that it needs.
function entryOf({ id, way, player, giver, win, liable, others, foul, amount, toEach, note, ready, added }, pad) {
  if (way === "draw") return { id, note, kind: "draw", wins: PLAYERS.filter((each) => ready[each]).map((each) => ({ player: each, total: +ready[each] })) };
  if (player == null) return null;
  if (way === "kong") return giver == null ? null : { id, note, kind: "kong", player, discarder: giver === player ? null : giver, added: giver === player && Boolean(added) };
  if (way === "foul") return { id, note, kind: "foul", player, foul };
  if (way === "penalty") {
    const points = PLAYERS.map((each) => (each === player ? -amount * (toEach ? 3 : 1) : toEach ? +amount : 0));
    return +amount ? { id, note, kind: "adjustment", points } : null;
  }
  const stated = giver != null && statedWin(way, win, pad);
  if (!stated) return null;
  const { flags, ...how } = stated;
  const luck = flags.filter((flag) => flag !== "concealed").map((flag) => flag.replaceAll("_", "-"));
  const last = { player, ...how, luck, concealed: flags.includes("concealed"), liable };
  return { id, note, kind: "win", wins: [...others, last], discarder: giver === player ? null : giver };
}

function Players({ sheet, deal, draft, left, changes, onChange }) {
  const isWin = WAYS.includes(draft.way);
  const isKong = draft.way === "kong";
  const hasLeft = (player) => draft.way !== "penalty" && left.includes(player);
  return html`<div class="who">
    <div class="players" role="group" aria-label=${t(isWin ? "pad.winner" : "column.player")}>${sheet.players.map(
      (name, player) => html`<button type="button" aria-pressed=${draft.way !== "draw" && player === draft.player} disabled=${draft.way === "draw" || hasLeft(player)}
        onClick=${() => onChange({ player, giver: draft.others.length ? draft.giver : null })}>
        <small class=${deal?.dealer === player ? "dealer" : ""}>${left.includes(player) ? t("sheet.has-won") : deal ? seatName(deal.seats[player]) : "–"}</small>
        <span class="name">${name}</span>
        ${changes ? html`<span class="change"><${Points} points=${changes[player]} /></span>` : html`<${Points} points=${sheet.totals[player]} />`}
      </button>`,
    )}</div>
    <div class="players givers" role="group" aria-label=${t("column.discarder")}>${sheet.players.map(
      (name, giver) => html`<button type="button" aria-pressed=${(isWin || isKong) && giver === draft.giver}
        disabled=${!(isWin || isKong) || draft.player == null || hasLeft(giver)} onClick=${() => onChange({ giver })}>
        <span class="name">${giver === draft.player ? t(isKong ? "sheet.own-tiles" : "column.self-drawn") : t("sheet.from", { name })}</span>
      </button>`,
    )}</div>
  </div>`;
}

function Details({ sheet, pad, draft, left, entry, onChange }) {
  const set = (key) => (value) => onChange({ [key]: value });
  if (draft.way === "kong") {
    return draft.giver != null && draft.giver === draft.player &&
      html`<${Segments} label=${t("pad.kong")} value=${draft.added ? "added" : "concealed"} onChange=${(kind) => onChange({ added: kind === "added" })}
        options=${["concealed", "added"].map((kind) => [kind, t(`pad.kong.${kind}`)])} />`;
  }
  if (draft.way === "draw" && pad.ready_totals.length) {
    const totals = [["", t("sheet.not-ready")], ...pad.ready_totals.map((total) => [String(total), t("sheet.ready-for", { total, unit: pad.unit })])];
    return PLAYERS.filter((player) => !left.includes(player)).map(
      (player) => html`<${Select} label=${sheet.players[player]} value=${draft.ready[player] ?? ""} options=${totals}
        onChange=${(total) => onChange({ ready: { ...draft.ready, [player]: total } })} />`,
    );
  }
  if (draft.way === "draw") return html`<p class="soft">${t("pad.help.draw")}</p>`;
  if (draft.way === "foul") {
    return html`<${Segments} label=${t("pad.foul")} value=${draft.foul} onChange=${set("foul")} options=${FOULS.map((key) => [key, t(`setting.fouls.${key}`)])} />
      <p class="soft">${t("sheet.foul-help")}</p>`;
  }
  if (draft.way === "penalty") {
    return html`<${Keypad} value=${draft.amount} unit=${t("column.points")} onChange=${set("amount")} />
      <${Check} label=${t("sheet.to-each")} checked=${draft.toEach} onChange=${set("toEach")} />
      <${Input} label=${t("sheet.note")} maxlength="100" value=${draft.note} onChange=${set("note")} />`;
  }
  const liable = [["", t("sheet.nobody")], ...sheet.players.map((name, player) => [String(player), name])];
  return html`<${WinPad} pad=${pad} way=${draft.way} win=${draft.win} onChange=${set("win")} />
    <div class="row bottom">
      ${pad.has_liability &&
      html`<${Select} label=${t("sheet.pays-all")} value=${String(draft.liable ?? "")} options=${liable} onChange=${(player) => onChange({ liable: player ? +player : null })} />`}
      ${pad.shares_wins &&
      html`<button type="button" disabled=${entry?.discarder == null || draft.others.length === 2}
        onClick=${() => onChange({ others: entry.wins, player: null, win: NO_WIN, liable: null })}>${t("sheet.another-winner")}</button>`}
    </div>`;
}

function nextStep({ way, player, giver, others }, sheet) {
  if (player == null && others.length) return t("sheet.ask.another");
  if (player != null) return t(WAYS.includes(way) && giver == null ? "sheet.ask.giver" : `pad.help.${way}`);
  const { next, rows, players } = sheet;
  const order = next?.new_seats && SEATS.map((seat) => players[next.seats.indexOf(seat)]).join(t("list-separator"));
  const ask = t(WAYS.includes(way) ? "sheet.ask.winner" : way === "kong" ? "sheet.ask.kong" : "sheet.ask.offender");
  return order ? t("sheet.new-seats", { names: order }) : rows.length ? t("sheet.last", { text: rows.at(-1).text, ask }) : ask;
}

// With a `row`, it corrects that one or, if it `inserts`, goes ahead of it.
export function EntryForm({ sheet, pad, row, inserts, onSaved, onCancel }) {
  const [draft, setDraft] = useState(() => draftOf(!inserts && row?.entry, "total"));
  const [problem, setProblem] = useState();
  const once = useOnce();
  const address = `/sheets/${sheet.id}`;
  const place = row?.entry.id;
  const entry = entryOf(draft, pad);
  const { data: trial, error } = useAnswer(() => entry && api(`${address}/trial`, { body: { entry, place } }), [JSON.stringify(entry), sheet.revision]);
  const shown = entry && trial?.entry.id === entry.id ? trial : null;

  // The revision is that of the first tap, so that a hand which two people enter is not counted twice.
  function change(changes) {
    setDraft((last) => ({ ...last, ...changes, revision: last.revision ?? ("way" in changes && changes.way !== "draw" ? undefined : sheet.revision) }));
    setProblem();
  }
  function clear() {
    setDraft(blank(WAYS.includes(draft.way) ? draft.way : "total"));
    setProblem();
  }
  async function save() {
    const [path, body] = row && !inserts ? [`/${place}`, { entry }] : ["", { entry, before: place, revision: draft.revision }];
    try {
      onSaved(await api(`${address}/entries${path}`, { body }));
      sound("right");
      clear();
    } catch (failure) {
      setProblem(failure.message);
      if (failure.status === 409) setDraft((last) => ({ ...last, revision: undefined }));
    }
  }
  const left = row ? [] : sheet.left;
  const fault = problem ?? error ?? shown?.problem;
  const dropped = shown?.wins.flatMap((win) => win.not_counted).map(({ name, because }) => `${name}: ${because}`);
  return html`<section class="card entry">
    <${Players} sheet=${sheet} deal=${row?.deal ?? sheet.next} draft=${draft} left=${left} changes=${!shown?.problem && shown?.changes} onChange=${change} />
    <${Segments} label=${t("pad.way")} value=${draft.way} onChange=${(way) => change({ way })} options=${[...WAYS, ...(pad.pays_kongs ? ["kong"] : []), ...OTHER_WAYS].map((key) => [key, t(`pad.${key}`)])} />
    <div class="pad" key=${draft.id}><${Details} sheet=${sheet} pad=${pad} draft=${draft} left=${left} entry=${entry} onChange=${change} /></div>
    <div class="outcome" aria-live="polite">
      ${fault ? html`<${Problem} text=${fault} />` : shown ? html`<b>${shown.text}</b> <small>${dropped.join(t("paid.between-wins"))}</small>` : nextStep(draft, sheet)}
    </div>
    <div class="row act">
      <button type="button" class="primary" disabled=${!entry} onClick=${() => once(save)}>${t("web.save")}</button>
      <button type="button" onClick=${row ? onCancel : clear}>${t(row ? "sheet.cancel" : "web.clear")}</button>
    </div>
  </section>`;
}
