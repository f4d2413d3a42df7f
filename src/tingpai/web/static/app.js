import { render } from "preact";
import { Analyse } from "./pages/analyse.js";
import { Gates } from "./pages/gates.js";
import { Play } from "./pages/lobby.js";
import { Practise } from "./pages/practise.js";
import { Review } from "./pages/records.js";
import { Rules } from "./pages/rules.js";
import { Check, Problem, Select } from "./parts/forms.js";
import { ignoreRepeat } from "./repeats.js";
import { LANGUAGES, api, changeSettings, currentRoute, html, link, loadWords, settings, t } from "./ui.js";

const PAGES = { play: Play, analyse: Analyse, review: Review, practise: Practise, rules: Rules, gates: Gates };
const root = document.getElementById("app");

function Settings() {
  const named = (group, keys) => keys.map((key) => [key, t(`web.${group}.${key}`)]);
  return html`<details class="settings">
    <summary>${t("web.settings")}</summary>
    <div class="card">
      <${Select} label=${t("web.language")} value=${settings.lang} options=${Object.entries(LANGUAGES)}
        onChange=${(lang) => changeSettings({ lang })} />
      <${Select} label=${t("web.theme")} value=${settings.theme} options=${named("theme", ["auto", "light", "dark"])}
        onChange=${(theme) => changeSettings({ theme })} />
      <${Select} label=${t("web.pace")} value=${String(settings.pace)} options=${named("pace", ["900", "450", "0"])}
        onChange=${(pace) => changeSettings({ pace: Number(pace) })} />
      <${Check} label=${t("web.corners")} checked=${settings.corners}
        onChange=${(corners) => changeSettings({ corners })} />
    </div>
  </details>`;
}

function App() {
  const route = currentRoute();
  const name = Object.hasOwn(PAGES, route.page) ? route.page : "play";
  document.title = `${t(`web.page.${name}`)} · tingpai`;
  return html`
    <header class="top">
      <a class="brand" href="#/play"><img src="/static/icon.svg" alt="" />tingpai</a>
      <nav aria-label=${t("web.pages")}>
        ${Object.keys(PAGES).map(
          (page) => html`<a href=${link(page)} aria-current=${page === name ? "page" : null}>${t(`web.page.${page}`)}</a>`,
        )}
      </nav>
      <${Settings} />
    </header>
    <main class=${name}><${PAGES[name]} key=${name} parts=${route.parts} query=${route.query} /></main>`;
}

// Whoever has house rules wants them, until they choose others.
const firstRules = async () => (await api("/rule-sets")).find((rules) => !rules.preset)?.name ?? "mcr";

let wordsIn = null;

async function draw() {
  if (!Object.hasOwn(LANGUAGES, settings.lang)) settings.lang = "en";
  const { lang, theme, corners } = settings;
  try {
    // It always waits, since an effect may ask for a draw while one is under way.
    await (wordsIn === lang || loadWords());
    settings.rules ??= await firstRules();
  } catch (error) {
    return render(html`<main><${Problem} text=${error.message} /></main>`, root);
  }
  wordsIn = document.documentElement.lang = lang;
  Object.assign(document.documentElement.dataset, { theme, corners });
  render(html`<${App} />`, root);
}

addEventListener("hashchange", draw);
addEventListener("settings", draw);
addEventListener("click", (event) => {
  if (event.target.closest("main a")) ignoreRepeat();
  if (!event.target.closest(".settings")) document.querySelector(".settings")?.removeAttribute("open");
});
root.replaceChildren();
draw();
