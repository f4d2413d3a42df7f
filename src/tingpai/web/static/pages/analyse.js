// The address holds the whole position, as the text of each field.
import { Choices, Opponents, choiceText } from "../parts/advice.js";
import { ChanceChart } from "../parts/chart.js";
import { Check, Input, Problem, RulesSelect, SeatSelect, Segments, Select } from "../parts/forms.js";
import { Score, Waits, scoreText } from "../parts/results.js";
import { Meld, SUITS, TileButton, Worded, tileName } from "../parts/tiles.js";
import { api, html, link, percent, replaceRoute, settings, t, useAnswer, useState } from "../ui.js";

const SIDES = ["right", "across", "left"];
const TEXTS = ["hand", "seen", "offer", "discards", ...SIDES];
const FLAGS = ["self_drawn", "last_copy", "last_tile", "kong_tile"];
const RARE_FLAGS = ["flower_tile", "second_kong", "first_turn", "declared", "ready_from_deal", "ready_from_first_discard"];
const EXAMPLES = [
  { hand: "2234677889m56p23s", rules: "mcr" },
  { hand: "1112345678999p", rules: "hk" },
  { hand: "123m456p23789sEE4s", rules: "mcr" },
  { hand: "345m678m256p234s88s", rules: "hk", left: "[123p] [789p] [CCC] 9m 4s 6m 5s 3m 7s" },
];
const ADDING = ["tile", "chow", "pung", "kong", "concealed"];

function request(query, rules) {
  const given = (keys) => keys.filter((key) => query[key]).map((key) => [key, query[key]]);
  return {
    hand: "",
    rules,
    ...Object.fromEntries(given([...TEXTS, "seat", "round", "from", "discarder", "flowers", "draws", "streak", "declared_by"])),
    ...Object.fromEntries(given([...FLAGS, ...RARE_FLAGS]).map(([key]) => [key, true])),
  };
}

const written = ({ melds, tiles, flowers }) => [...melds.map((meld) => meld.text), ...tiles, ...flowers].join(" ");

function meldText(kind, tile) {
  const [rank, suit = ""] = tile;
  const start = Math.min(rank, 7);
  if (kind === "chow") return `[${start}${start + 1}${start + 2}${suit}]`;
  return `[${rank.repeat(kind === "pung" ? 3 : 4)}${suit}${kind === "kong" ? ",1" : ""}]`;
}

// A click takes a tile or a meld away.
function Picked({ read, onChange }) {
  if (!read) return null;
  const without = (part, place) => onChange(written({ ...read, [part]: read[part].toSpliced(place, 1) }));
  const removing = (name) => t("web.remove", { name });
  return html`<div class="tiles picked">
    ${read.melds.map(
      (meld, place) => html`<button type="button" class="tile-button meld" aria-label=${removing(meld.text)}
        onClick=${() => without("melds", place)}><${Meld} meld=${meld} /></button>`,
    )}
    ${["tiles", "flowers"].flatMap((part) =>
      read[part].map((tile, place) => html`<${TileButton} tile=${tile} label=${removing(tileName(tile))} onClick=${() => without(part, place)} />`),
    )}
  </div>`;
}

function Odds({ odds, after }) {
  const curve = (key) => [[0, 0], ...odds.curve.map((point) => [point.draws, point[key]])];
  const lines = [
    { name: t("web.odds.own"), style: 0, points: curve("probability") },
    { name: t("web.odds.bound"), style: 1, points: curve("upper_bound") },
  ];
  const summary = odds.closer
    ? t("web.odds.closer", { count: odds.closer.left, chance: percent(odds.closer.probability), draws: odds.draws })
    : t("web.odds.summary", { count: odds.outs, unseen: odds.unseen, chance: percent(odds.probability), draws: odds.draws });
  return html`<section class="card">
    <h2><${Worded} text=${after ? t("web.odds.after", { tile: after }) : t("web.odds")} /></h2>
    <p>${summary}</p>
    ${!odds.closer && odds.draws > 0 && html`<${ChanceChart} label=${summary} end=${odds.draws} lines=${lines} />`}
  </section>`;
}

function Findings({ found }) {
  const { score, waits, advice, odds } = found;
  const isWin = advice?.choices[0].action === "win";
  return html`
    ${score && html`<section class="card"><${Score} score=${score} /></section>`}
    ${advice && !isWin &&
    html`<section class="card"><${Choices} choices=${advice.choices} />${advice.opponents && html`<${Opponents} opponents=${advice.opponents} />`}</section>`}
    ${waits && !score && (!advice || !waits.discards) && html`<section class="card"><${Waits} waits=${waits} standing=${found.standing} /></section>`}
    ${odds && !isWin && html`<${Odds} odds=${odds} after=${found.odds_after} />`}`;
}

// On a narrow screen the findings are far below, so their first line stands by the hand.
function Gist({ found: { score, advice, standing } }) {
  const text = score ? scoreText(score) : advice ? t("advise.best", { action: choiceText(advice.choices[0]) }) : standing;
  return html`<button type="button" class="gist" onClick=${() => document.querySelector(".findings").scrollIntoView()}>
    <span><${Worded} text=${text} /></span><span aria-hidden="true">↓</span></button>`;
}

export function Analyse({ query }) {
  const rules = query.rules ?? settings.rules;
  const [target, setTarget] = useState("hand");
  const [adding, setAdding] = useState("tile");
  const body = request(query, rules);
  const { data: found, error } = useAnswer(() => api("/analysis", { body }), [JSON.stringify(body)], 60);
  const change = (changes) => replaceRoute("analyse", { ...query, rules, ...changes });
  const set = (key) => (value) => change({ [key]: value });
  const takesMelds = target === "hand" || SIDES.includes(target);
  const kind = takesMelds ? adding : "tile";

  function add(tile) {
    // Text in another notation is first put into the standard one, which can be added to.
    const text = query[target] ?? "";
    const isStandard = /^[\d\s,[\]mpsfESWNCFP]*$/.test(text) && !/[WF]\d/.test(text);
    const before = target === "offer" ? "" : isStandard || !found?.read[target] ? text : written(found.read[target]);
    change({ [target]: (kind === "tile" ? `${before} ${tile}` : `${meldText(kind, tile)} ${before}`).trim() });
  }
  const cannot = (tile) => (kind !== "tile" && tile[1] === "f") || (kind === "chow" && tile.length === 1);
  const field = (key, more) => html`<div class="tile-field ${key === target ? "target" : ""}" onFocusIn=${() => setTarget(key)}>
    <${Input} wide label=${t(`web.field.${key}`)} value=${query[key]} onChange=${set(key)} name=${key} ...${more} />
    <${Picked} read=${query[key] && found?.read[key]} onChange=${set(key)} />
  </div>`;
  const flag = (key) => html`<${Check} label=${t(`web.flag.${key}`)} checked=${query[key]} onChange=${set(key)} />`;
  const hasDeclared = (side) => (query.declared_by ?? "").includes(side);
  const declaring = (side) => html`<${Check} label=${t("web.declared-by", { side: t(`play.${side}`) })} checked=${hasDeclared(side)}
    onChange=${(now) => change({ declared_by: SIDES.filter((each) => (each === side ? now : hasDeclared(each))).join(" ") })} />`;
  const isShort = found?.error && found.read.hand && found.read.hand.tiles.length + 3 * found.read.hand.melds.length < 13;

  return html`<div class="columns">
    <section class="card">
      <h1>${t("web.page.analyse")}</h1>
      ${field("hand", { placeholder: t("web.hand-help") })}
      ${query.hand && found?.standing && html`<${Gist} found=${found} />`}
      <div class="palette" role="group" aria-label=${t("web.add-to", { field: t(`web.field.${target}`) })}>
        <div class="row">
          <small>${t("web.add-to", { field: t(`web.field.${target}`) })}</small>
          ${takesMelds && html`<${Segments} label=${t("web.adding")} value=${adding} onChange=${setAdding}
            options=${ADDING.map((key) => [key, t(`web.move.${key}`)])} />`}
        </div>
        ${SUITS.map((suit) => html`<div class="run">${suit.map(
          (tile) => html`<${TileButton} tile=${tile} disabled=${cannot(tile)} onClick=${() => add(tile)} />`,
        )}</div>`)}
      </div>
      <div class="fields">
        <${RulesSelect} value=${rules} onChange=${set("rules")} />
        <${SeatSelect} label=${t("web.your-seat")} value=${query.seat ?? "E"} onChange=${set("seat")} />
        <${SeatSelect} label=${t("web.round")} value=${query.round ?? "E"} onChange=${set("round")} />
        <${Input} label=${t("web.draws")} type="number" min="0" max="100" value=${query.draws} onChange=${set("draws")}
          placeholder=${found?.advice?.draws ?? found?.odds?.draws} />
      </div>
      ${field("seen")}
      <details open=${Boolean(query.offer) || undefined}><summary>${t("web.on-offer")}</summary>
        ${field("offer")}
        <${Select} label=${t("web.from")} value=${query.from ?? "left"} onChange=${set("from")} options=${SIDES.map((side) => [side, t(`play.${side}`)])} />
      </details>
      <details open=${SIDES.some((side) => query[side]) || undefined}><summary>${t("web.whole-table")}</summary>
        <p class="soft">${t("web.whole-table-help")}</p>
        ${[...SIDES, "discards"].map((key) => field(key))}
        ${(found?.may_declare || query.declared_by) && html`<div class="row">${SIDES.map(declaring)}</div>`}
      </details>
      <details open=${Boolean(found?.score) || undefined}><summary>${t("web.how-won")}</summary>
        <div class="row">${FLAGS.map(flag)}</div>
        <details open=${RARE_FLAGS.some((key) => query[key]) || undefined}><summary>${t("web.rare-flags")}</summary>
          <div class="row">${RARE_FLAGS.map(flag)}</div>
        </details>
        <div class="fields">
          <${Select} label=${t("column.discarder")} value=${query.discarder ?? ""} onChange=${set("discarder")}
            options=${[["", t("play.left")], ..."ESWN".split("").map((seat) => [seat, t(`seat.${seat}`)])]} />
          <${Input} label=${t("web.streak")} type="number" min="0" max="100" value=${query.streak} onChange=${set("streak")} />
        </div>
      </details>
      <div class="row"><a class="button" href=${link("analyse", { rules })}>${t("web.clear")}</a><small>${t("web.share")}</small></div>
    </section>
    <div class="findings" aria-live="polite">
      ${query.hand
        ? html`${isShort ? html`<p class="card soft">${t("web.more-tiles")}</p>` : html`<${Problem} text=${error ?? found?.error} />`}
            ${found && html`<${Findings} found=${found} />`}`
        : html`<section class="card"><h2>${t("web.examples")}</h2><p class="soft">${t("web.analyse-help")}</p>
            <ul class="listing">${EXAMPLES.map((example, number) => html`<li><a href=${link("analyse", example)}>${t(`web.example.${number}`)}</a></li>`)}</ul>
          </section>`}
    </div>
  </div>`;
}
