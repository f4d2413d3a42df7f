import { Pager, Problem, Select } from "../parts/forms.js";
import { Palette } from "../parts/palette.js";
import { Run, SUITS } from "../parts/tiles.js";
import { api, html, link, replaceRoute, settings, t, useAnswer } from "../ui.js";

const SIZES = ["4", "7", "10", "13", "16"];
const PAGE = 20;
const count = (number) => number.toLocaleString(settings.lang);
const chance = (share) => `${(100 * share).toLocaleString(settings.lang, { maximumSignificantDigits: 3 })}%`;

// The bars are on a log scale, or the rare classes would not show.
function Bars({ census, gates, onPick }) {
  const rows = Object.entries(census.gates).filter(([, row]) => row.hands > 0);
  const longest = Math.log10(1 + Math.max(...rows.map(([, row]) => row.hands)));
  return html`<div class="bars">
    <div class="soft bar-row" aria-hidden="true"><span>${t("web.gates.gates")}</span><span>${t("web.gates.hands")}</span><span>${t("web.gates.chance")}</span></div>
    ${rows.map(
      ([key, row]) => html`<button type="button" class="plain bar-row" disabled=${key === "0"} aria-pressed=${key === gates} onClick=${() => onPick(key)}>
        <b>${key}</b>
        <span class="track"><i style=${{ width: `${(72 * Math.log10(1 + row.hands)) / longest}%` }}></i>${count(row.hands)}</span>
        <span>${chance(row.probability)}</span>
      </button>`,
    )}
  </div>`;
}

export function Gates({ query }) {
  const { tiles = "13", waits = "", skip = 0 } = query;
  const gates = waits ? null : (query.gates ?? { 4: "2", 7: "5", 10: "8" }[tiles] ?? "9");
  const { data: census, error } = useAnswer(() => api("/census", { query: { tiles, waits, gates, skip, limit: PAGE } }), [tiles, waits, gates, skip]);
  const show = (changes) => replaceRoute("gates", { tiles, ...changes });
  const toggle = (rank) => show({ waits: waits.includes(rank) ? waits.replace(rank, "") : [...waits, rank].sort().join("") });
  return html`<div class="columns">
    <section class="card">
      <h1>${t("web.page.gates")}</h1>
      <p class="soft">${t("web.gates.help")}</p>
      <${Select} label=${t("web.gates.size")} value=${tiles} options=${SIZES.map((size) => [size, size])} onChange=${(size) => show({ tiles: size })} />
      <${Problem} text=${error} />
      ${census && html`<${Bars} census=${census} gates=${gates} onPick=${(key) => show({ gates: key })} />
        <p class="soft">${t("web.gates.note", { hands: count(census.hands) })}</p>`}
    </section>
    <section class="card">
      <h2>${t("web.gates.search")}</h2>
      <${Palette} tiles=${SUITS[1]} label=${t("web.gates.search")} picked=${[...waits].map((rank) => `${rank}p`)} onPick=${(tile) => toggle(tile[0])} />
      ${census && html`<h3 role="status">${t(waits ? "web.gates.exactly" : "web.gates.of-class", { count: census.found, gates: Number(gates), waits: [...waits].join(t("list-separator")) })}</h3>
        <ul class="listing gate-hands">${census.listed.map(
          (hand) => html`<li key=${hand.hand}><a href=${link("analyse", { hand: hand.hand, rules: tiles === "16" ? "taiwanese" : "hk" })}><${Run} tiles=${hand.tiles} /></a>
            <small>${t("column.wait")} ${hand.waits.map((tile) => tile[0]).join(" ")} · ${chance(hand.probability)}</small></li>`,
        )}</ul>
        <${Pager} skip=${Number(skip)} size=${PAGE} more=${Number(skip) + PAGE < census.found} onChange=${(to) => show({ waits, gates, skip: to })} />`}
    </section>
  </div>`;
}
