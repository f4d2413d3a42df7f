import { render } from "preact";
import { Analyse } from "./pages/analyse.js";
import { Club } from "./pages/club/club.js";
import { TablePage } from "./pages/club/friends.js";
import { SheetPage } from "./pages/club/sheet.js";
import { TournamentPage } from "./pages/club/tournament.js";
import { DataPage, StorageWarning, Update, hasNews } from "./pages/data.js";
import { Gates } from "./pages/gates.js";
import { Learn } from "./pages/learn.js";
import { Play } from "./pages/lobby.js";
import { Practise } from "./pages/practise.js";
import { Progress } from "./pages/progress.js";
import { Review } from "./pages/records.js";
import { Rules } from "./pages/rules.js";
import { ScorePage } from "./pages/score.js";
import { Check, Problem, Select } from "./parts/forms.js";
import { Definition } from "./parts/terms.js";
import { ignoreRepeat } from "./repeats.js";
import { LANGUAGES, access, api, changeSettings, currentRoute, html, link, loadAccess, loadWords, settings, t, useEffect } from "./ui.js";

const PAGES = { play: Play, score: ScorePage, club: Club, analyse: Analyse, review: Review, learn: Learn, practise: Practise, progress: Progress, rules: Rules, gates: Gates };
const OF_THE_CLUB = { sheet: SheetPage, tournament: TournamentPage, table: TablePage };
const HOSTS_OWN = ["play", "review", "progress"];
const root = document.getElementById("app");

function Settings() {
  const named = (group, keys) => keys.map((key) => [key, t(`web.${group}.${key}`)]);
  return html`<details class="settings">
    <summary class=${hasNews() ? "news" : null}>${t("web.settings")}</summary>
    <div class="card">
      <${Update} />
      <${Select} label=${t("web.language")} value=${settings.lang} options=${Object.entries(LANGUAGES)}
        onChange=${(lang) => changeSettings({ lang })} />
      <${Select} label=${t("web.theme")} value=${settings.theme} options=${named("theme", ["auto", "light", "dark"])}
        onChange=${(theme) => changeSettings({ theme })} />
      <${Select} label=${t("web.pace")} value=${String(settings.pace)} options=${named("pace", ["900", "450", "0"])}
        onChange=${(pace) => changeSettings({ pace: Number(pace) })} />
      <${Check} label=${t("web.corners")} checked=${settings.corners}
        onChange=${(corners) => changeSettings({ corners })} />
      <${Check} label=${t("web.sound")} checked=${settings.sound} onChange=${(sound) => changeSettings({ sound })} />
      ${access.is_host && html`<a href=${link("data")}>${t("web.page.data")}</a>`}
    </div>
  </details>`;
}

function App() {
  const route = currentRoute();
  const pages = Object.keys(PAGES).filter((page) => access.is_host || !HOSTS_OWN.includes(page));
  const isClubs = Object.hasOwn(OF_THE_CLUB, route.page);
  const isOffered = pages.includes(route.page) || (route.page === "data" && access.is_host);
  const name = isClubs ? "club" : isOffered ? route.page : pages[0];
  const [Page, key] = isClubs ? [OF_THE_CLUB[route.page], `${route.page}/${route.parts[0]}`] : [PAGES[name] ?? DataPage, name];
  useEffect(() => {
    document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
    scrollTo(0, 0);
  }, [key]);
  document.title = `${t(`web.page.${name}`)} · tingpai`;
  return html`
    <header class="top">
      <a class="brand" href="#/"><img src=${import.meta.resolve("./icon.svg")} alt="" />tingpai</a>
      <nav aria-label=${t("web.pages")}>
        ${pages.map(
          (page) => html`<a href=${link(page)} aria-current=${page === name ? "page" : null}>${t(`web.page.${page}`)}</a>`,
        )}
      </nav>
      <${Settings} />
    </header>
    <main class=${isClubs ? route.page : name}><${Page} key=${key} parts=${route.parts} query=${route.query} /></main>
    <${Definition} />
    <${StorageWarning} />`;
}

// Whoever has house rules wants them, until they choose others.
const firstRules = async () => (await api("/rule-sets")).find((rules) => !rules.preset)?.name ?? "mcr";

let wordsIn = null;

function show(content) {
  root.querySelector(".starting, noscript")?.remove();
  render(content, root);
}

async function draw() {
  if (!Object.hasOwn(LANGUAGES, settings.lang)) settings.lang = "en";
  const { lang, theme, corners } = settings;
  try {
    // It always waits, since an effect may ask for a draw while one is under way.
    await (wordsIn === lang || Promise.all([loadWords(), loadAccess()]));
    settings.rules ??= await firstRules();
  } catch (error) {
    return show(html`<main><${Problem} text=${error.message} /></main>`);
  }
  wordsIn = document.documentElement.lang = lang;
  Object.assign(document.documentElement.dataset, { theme, corners });
  show(html`<${App} />`);
}

addEventListener("hashchange", draw);
addEventListener("settings", draw);
addEventListener("click", (event) => {
  if (event.target.closest("main a")) ignoreRepeat();
  if (event.target.closest("a") || !event.target.closest(".settings")) document.querySelector(".settings")?.removeAttribute("open");
});
draw();
