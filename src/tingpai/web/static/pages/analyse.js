// The address holds the whole position, as the text of each field.
import { Choices, Opponents, choiceText } from "../parts/advice.js";
import { ChanceChart } from "../parts/chart.js";
import { Check, Input, Problem, RulesSelect, SeatSelect, Select } from "../parts/forms.js";
import { Adding, Palette, Picked, addingKinds, cannotAdd, meldOf, withoutLast } from "../parts/palette.js";
import { FLAGS, RARE_FLAGS, SIDES, TEXTS, isStandard, positionOf, readStandard, request, seatOf, standardText, standardised } from "../parts/position.js";
import { Score, Waits, scoreText } from "../parts/results.js";
import { SUITS, TileButton, Worded, capital, tileName } from "../parts/tiles.js";
import { api, currentRoute, html, link, percent, replaceRoute, seatName, settings, t, useAnswer, useEffect, useEvent, useRef, useState } from "../ui.js";

const EXAMPLES = [
  { hand: "2234677889m56p23s", rules: "mcr" },
  { hand: "1112345678999p", rules: "hk" },
  { hand: "123m456p23789sEE4s", rules: "mcr" },
  { hand: "345m678m256p234s88s", rules: "hk", left: "[123p] [789p] [CCC] 9m 4s 6m 5s 3m 7s" },
];

// The chosen tile goes last in the hand's text, which is what makes it the winning one.
function WinningTile({ read, onChange }) {
  const choose = (tile) => onChange({ ...read, tiles: [...read.tiles.toSpliced(read.tiles.indexOf(tile), 1), tile] });
  return html`<div class="tiles winning" role="group" aria-label=${t("analyse.winning-tile")}>
    <small>${t("analyse.winning-tile")}</small>
    ${SUITS.flat().filter((tile) => read.tiles.includes(tile)).map(
      (tile) => html`<${TileButton} key=${tile} tile=${tile} label=${t("analyse.won-on", { name: tileName(tile) })}
        aria-pressed=${tile === read.tiles.at(-1)} onClick=${() => choose(tile)} />`,
    )}
  </div>`;
}

// It opens when something in it is set or `wanted`, and only the user closes it.
function Fold({ title, count, wanted, onClose, children }) {
  const root = useRef();
  useEffect(() => {
    if (count > 0 || wanted) root.current.open = true;
  }, [count, wanted]);
  return html`<details ref=${root} onToggle=${(event) => event.target.open || onClose()}>
    <summary>${title}${count > 0 && html`<span class="badge">${t("analyse.in-use", { count })}</span>`}</summary>
    ${children}
  </details>`;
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

export function Findings({ found, most }) {
  const { score, waits, advice, odds } = found;
  const isWin = score?.legal || advice?.choices[0].action === "win";
  return html`
    ${score && html`<section class="card"><${Score} score=${score} /></section>`}
    ${advice && !isWin &&
    html`<section class="card"><${Choices} choices=${advice.choices} lender=${advice.borrowed_from} most=${most} />${advice.opponents && html`<${Opponents} advice=${advice} />`}</section>`}
    ${waits && !score && (!advice || !waits.discards) && html`<section class="card"><${Waits} waits=${waits} standing=${found.standing} /></section>`}
    ${odds && !isWin && html`<${Odds} odds=${odds} after=${found.odds_after} />`}`;
}

// On a narrow screen the findings are far below, so their first line stands by the hand.
function Gist({ found, problem }) {
  const { score, advice, standing } = found || {};
  const text = score ? scoreText(score) : advice ? t("advise.best", { action: choiceText(advice.choices[0]) }) : (standing ?? t("web.more-tiles"));
  return html`<button type="button" class="gist ${problem ? "bad" : ""}" onClick=${() => document.querySelector(".findings").scrollIntoView()}>
    <span>${problem ? capital(problem) : html`<${Worded} text=${text} />`}</span><span aria-hidden="true">↓</span></button>`;
}

const addressed = () => ({ rules: settings.rules, ...positionOf(currentRoute().query) });
const change = (changes) => currentRoute().page === "analyse" && replaceRoute("analyse", { ...addressed(), ...changes });
const ask = async (body) => ({ ...(await api("/analysis", { body })), body });

function Editor({ onClear }) {
  const position = addressed();
  const { rules } = position;
  const [target, setTarget] = useState("hand");
  const [adding, setAdding] = useState("tile");
  // The controls outlast a request that is refused.
  const known = useRef();
  const written = known.current?.written ?? {};
  const body = request(position, written);
  const { data: found, error } = useAnswer(() => ask(body), [JSON.stringify(body)], 60);
  known.current = found ?? known.current;
  const shown = { ...position, ...known.current?.written };

  useEffect(() => {
    if (position.hand && location.hash !== link("analyse", position)) change({});
  }, []);
  // Pasted winds and flowers replace those that the controls had.
  useEffect(() => {
    const outdated = Object.keys(found?.written ?? {}).filter((key) => position[key]);
    if (outdated.length && found.body.hand === addressed().hand) change(Object.fromEntries(outdated.map((key) => [key, null])));
  }, [found]);

  // Text in another notation is first put into the standard one, so that nothing in it is lost or stuck.
  async function edit(key, changesTo) {
    let reading = known.current;
    while (!isStandard(addressed()[key]) && reading?.body[key] !== addressed()[key]) {
      reading = await ask({ hand: "", rules, [key]: addressed()[key] }).catch(() => ({ read: {}, body: addressed() }));
    }
    const now = standardised(addressed(), key, reading);
    change({ ...now, ...changesTo(now[key] ?? "") });
  }
  const typed = (key) => (value) => change({ [key]: value });
  const set = (key, more) => (value) => (key in (known.current?.written ?? {}) ? edit("hand", () => ({ [key]: value, ...more })) : change({ [key]: value, ...more }));
  const rewrite = (key) => (read) => edit(key, () => ({ [key]: standardText(read) }));

  const kinds = addingKinds(known.current?.may_chow);
  const takesMelds = target === "hand" || SIDES.includes(target);
  const kind = takesMelds && kinds.includes(adding) ? adding : "tile";
  const added = (text, tile) => (target === "offer" ? tile : kind === "tile" ? `${text} ${tile}` : `${meldOf(kind, tile).text} ${text}`);
  const add = (tile) => edit(target, (text) => ({ [target]: added(text, tile).trim() }));
  const cannot = (tile) => cannotAdd(kind, tile) || (tile[1] === "f" && ["offer", "discards"].includes(target));
  const erase = () => edit(target, (text) => ({ [target]: standardText(withoutLast(readStandard(text))) }));

  const isWon = Boolean(position.hand && found?.score && !found.body.offer);
  const picked = (key) => html`<${Picked} read=${position[key] && found?.read[key]} size=${known.current?.hand_size} isWon=${key === "hand" && isWon} onChange=${rewrite(key)} />`;
  // On a narrow screen the other fields are out of view, so the palette's target shows in the hand's place.
  const field = (key, more) => html`<div class="tile-field ${key === target ? "target" : ""}" >
    <${Input} wide label=${t(`web.field.${key}`)} value=${position[key]} onChange=${typed(key)} onFocus=${() => setTarget(key)} name=${key} ...${more} />
    ${picked(key)}${key === "hand" && target !== key && html`<div class="stand-in">${picked(target)}</div>`}
  </div>`;
  const flag = (key) =>
    key === "last_copy" && found?.last_copy_seen
      ? html`<label class="check"><input type="checkbox" checked disabled />${t("analyse.last-copy-seen")}</label>`
      : html`<${Check} label=${t(`web.flag.${key}`)} checked=${shown[key]} onChange=${set(key, key === "self_drawn" && !position.offer && { from: null })} />`;
  const giver = (label) => html`<${Select} label=${t(label)} value=${position.from ?? "left"} onChange=${typed("from")}
    options=${SIDES.map((side) => [side, `${t(`play.${side}`)} · ${seatName(seatOf(side, shown.seat))}`])} />`;
  const number = (key, label, max, more) => html`<${Input} label=${t(label)} type="number" min="0" max=${max} value=${shown[key]} onChange=${set(key)} ...${more} />`;
  const hasDeclared = (side) => (position.declared_by ?? "").includes(side);
  const declaring = (side) => html`<${Check} label=${t("web.declared-by", { side: t(`play.${side}`) })} checked=${hasDeclared(side)}
    onChange=${(now) => change({ declared_by: SIDES.filter((each) => (each === side ? now : hasDeclared(each))).join(" ") })} />`;
  // A field that is folded away cannot stay the palette's target.
  const holding = (keys) => ({ count: keys.filter((key) => shown[key]).length, onClose: () => keys.includes(target) && setTarget("hand") });
  const read = found?.read.hand;
  const isShort = found?.error && read && read.tiles.length % 3 === 0 && read.tiles.length + 3 * read.melds.length < found.hand_size;
  const problem = !isShort && (error ?? (position.hand && found?.body.hand && found.error));

  return html`<div class="columns">
    <section class="card">
      <h1>${t("web.page.analyse")}</h1>
      <div class="picker">
        ${field("hand", { placeholder: t("web.hand-help") })}
        <${Gist} found=${position.hand && !found?.error && found} problem=${problem} />
        <${Palette} tiles=${known.current?.tiles ?? []} label=${t("web.add-to", { field: t(`web.field.${target}`) })} isOff=${cannot} onPick=${add} onErase=${erase}>
          <${Select} label=${t("web.target-field")} value=${target} onChange=${setTarget} options=${TEXTS.map((key) => [key, t(`web.field.${key}`)])} />
          ${takesMelds && html`<${Adding} kinds=${kinds} value=${kind} onChange=${setAdding} />`}
        <//>
      </div>
      ${isWon && html`<${WinningTile} read=${read} onChange=${rewrite("hand")} />`}
      <div class="fields">
        <${RulesSelect} value=${rules} onChange=${typed("rules")} />
        <${SeatSelect} label=${t("web.your-seat")} value=${shown.seat ?? "E"} onChange=${set("seat")} />
        <${SeatSelect} label=${t("web.round")} value=${shown.round ?? "E"} onChange=${set("round")} />
        ${(known.current?.has_missing_suit || position.missing) &&
        html`<${Select} label=${t("web.missing-suit")} value=${position.missing ?? ""} onChange=${typed("missing")}
          options=${[["", t("web.missing-suit.any")], ...[..."mps"].map((suit) => [suit, t(`suit.${suit}`)])]} />`}
        ${number("draws", "web.draws", 100, { placeholder: found?.advice?.draws ?? found?.odds?.draws })}
      </div>
      ${field("seen")}
      <${Fold} title=${t("web.on-offer")} ...${holding(["offer"])}>${field("offer")}${giver("web.from")}<//>
      <${Fold} title=${t("web.whole-table")} ...${holding([...SIDES, "discards", "declared_by"])}>
        <p class="soft">${t("web.whole-table-help")}</p>
        ${[...SIDES, "discards"].map((key) => field(key))}
        ${(known.current?.may_declare || position.declared_by) && html`<div class="row">${SIDES.map(declaring)}</div>`}
      <//>
      <${Fold} title=${t("web.how-won")} wanted=${Boolean(found?.score)} ...${holding([...FLAGS, ...RARE_FLAGS, "streak", "flowers"])}>
        <div class="row">${FLAGS.map(flag)}</div>
        <${Fold} title=${t("web.rare-flags")} ...${holding(RARE_FLAGS)}><div class="row">${RARE_FLAGS.map(flag)}</div><//>
        <div class="fields">
          ${!shown.self_drawn && giver("column.discarder")}
          ${number("streak", "web.streak", 100)}
          ${number("flowers", "analyse.flower-count", 8)}
        </div>
      <//>
      <div class="row"><a class="button" href=${link("analyse", { rules })} onClick=${onClear}>${t("web.clear")}</a><small>${t("web.share")}</small></div>
    </section>
    <div class="findings" aria-live="polite">
      ${isShort && position.hand ? html`<p class="card soft">${t("web.more-tiles")}</p>` : html`<${Problem} text=${problem} />`}
      ${position.hand
        ? found && html`<${Findings} found=${found} />`
        : html`<section class="card"><h2>${t("web.examples")}</h2><p class="soft">${t("web.analyse-help")}</p>
            <ul class="listing">${EXAMPLES.map((example, place) => html`<li><a href=${link("analyse", example)}>${t(`web.example.${place}`)}</a></li>`)}</ul>
          </section>`}
    </div>
  </div>`;
}

// A link, Back or Clear starts afresh. The page's own changes to the address are not trusted events.
export function Analyse() {
  const [visit, setVisit] = useState(0);
  const restart = () => setVisit((last) => last + 1);
  useEvent("hashchange", (event) => event.isTrusted && restart());
  return html`<${Editor} key=${visit} onClear=${restart} />`;
}
