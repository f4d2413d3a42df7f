import { Pager, Problem, RuleFaults, RulesSelect, SeatSelect, Segments, Select, rulesTitle } from "../parts/forms.js";
import { playerName } from "../parts/table.js";
import { Run } from "../parts/tiles.js";
import { useOnce } from "../repeats.js";
import { api, apiAddress, changeSettings, html, link, settings, signed, t, useAnswer, useState } from "../ui.js";
import { Game } from "./game.js";

export const BOTS = ["random", "efficiency", "dfs", "search", "master"];
const PAGE = 10;

export function startedAt(id) {
  const [, ...parts] = id.match(/^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)/) ?? [];
  if (!parts.length) return id;
  const time = new Date(parts[0], parts[1] - 1, ...parts.slice(2));
  return time.toLocaleString(settings.lang, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
}

function NewGame() {
  const [wanted, setWanted] = useState({ bot: "master", length: "hand", seat: "E", ...settings.game });
  const [problem, setProblem] = useState();
  const change = (key) => (value) => setWanted({ ...wanted, [key]: value });
  const about = useAnswer(() => api("/rule-sets"), []).data?.find((rules) => rules.name === settings.rules);
  const once = useOnce();
  function submit(event) {
    event.preventDefault();
    once(start);
  }
  async function start() {
    changeSettings({ game: wanted });
    const body = { rules: settings.rules, bots: Array(3).fill(wanted.bot), match: wanted.length === "match", seat: wanted.seat };
    try {
      location.hash = link(`play/${(await api("/games", { body })).id}`);
    } catch (error) {
      setProblem(error.message);
    }
  }
  return html`<form class="card new-game" onSubmit=${submit}>
    <div class="banner" aria-hidden="true"><${Run} tiles=${["1m", "2m", "3m", "4p", "5p", "6p", "1s", "C", "F"]} /></div>
    <h1>${t("web.new-game")}</h1>
    <div class="fields">
      <${RulesSelect} value=${settings.rules} />
      <${Select} label=${t("advise.opponents")} value=${wanted.bot} onChange=${change("bot")}
        options=${BOTS.map((bot) => [bot, playerName(bot)])} />
      <${SeatSelect} label=${t("web.your-seat")} value=${wanted.seat} onChange=${change("seat")} />
    </div>
    <p class="soft">${about?.description}</p>
    <div class="row">
      <${Segments} label=${t("web.length")} value=${wanted.length} onChange=${change("length")}
        options=${["hand", "match"].map((key) => [key, t(`web.length.${key}`)])} />
      <button class="primary">${t("web.deal")}</button>
    </div>
    <${Problem} text=${problem} />
    <a href=${link("club/table")}>${t("table.with-friends")}</a>
    <${RuleFaults} />
  </form>`;
}

function SavedGame({ game, onRemove }) {
  const id = encodeURIComponent(game.id);
  const remove = html`<button type="button" class="quiet" onClick=${onRemove}>${t("web.delete")}</button>`;
  if (game.error) return html`<li><${Problem} text=${game.error} />${remove}</li>`;
  return html`<li>
    <span><b>${rulesTitle(game.rules)}</b>
      <small>${startedAt(game.id)}${game.match && ` · ${t("play.hand", { number: game.hand_number })}`} · ${signed(game.points)}</small></span>
    <span class="row">
      ${!game.is_over && html`<a class="button primary" href=${link(`play/${id}`)}>${t("web.resume")}</a>`}
      ${game.finished_hands > 0 &&
      html`<a class="button" href=${link(`review/${id}/1`)}>${t("web.page.review")}</a>
        <a class="button" href=${apiAddress(`/records/${id}/file`)} download>${t("web.download")}</a>`}
      ${remove}
    </span>
  </li>`;
}

function SavedGames() {
  const [skip, setSkip] = useState(0);
  const [removed, setRemoved] = useState(0);
  const { data: games, error } = useAnswer(() => api("/games", { query: { skip, limit: PAGE, faulty: true } }), [skip, removed]);
  const once = useOnce();
  async function remove(game) {
    if (!confirm(t("web.delete-sure"))) return;
    await api(`/games/${encodeURIComponent(game.id)}`, { method: "DELETE" }).catch((failure) => alert(failure.message));
    setRemoved(removed + 1);
  }
  return html`<section class="card">
    <h2>${t("web.your-games")}</h2>
    <${Problem} text=${error} />
    ${games?.length === 0 && html`<p class="soft">${t("web.no-games")}</p>`}
    <ul class="listing">${games?.map((game) => html`<${SavedGame} key=${game.id} game=${game} onRemove=${() => once(() => remove(game))} />`)}</ul>
    <${Pager} skip=${skip} size=${PAGE} more=${games?.length === PAGE} onChange=${setSkip} />
  </section>`;
}

export function Play({ parts: [id] }) {
  return id ? html`<${Game} key=${id} id=${id} />` : html`<div class="columns"><${NewGame} /><${SavedGames} /></div>`;
}
