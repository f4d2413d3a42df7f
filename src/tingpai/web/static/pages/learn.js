import { Problem, Segments } from "../parts/forms.js";
import { SIDES, readStandard } from "../parts/position.js";
import { Prose } from "../parts/terms.js";
import { HandTiles, Meld, Run, Tile, capital } from "../parts/tiles.js";
import { api, html, link, settings, t, useAnswer, useEffect } from "../ui.js";
import { Findings } from "./analyse.js";

const SIGNS = { holds: "✓", fails: "✗", unclear: "?" };

function Position({ position, isWon }) {
  const side = (key) => {
    const { melds, tiles } = readStandard(position[key]);
    return html`<div class="tiles shown"><small>${capital(t(`play.${key}`))}</small>${melds.map((meld) => html`<${Meld} meld=${meld} />`)}<${Run} tiles=${tiles} /></div>`;
  };
  return html`${SIDES.filter((key) => position[key]).map(side)}
    <${HandTiles} hand=${readStandard(position.hand)} lastApart=${isWon} />
    ${position.offer && html`<div class="tiles"><small>${t("web.on-offer")}</small><${Tile} tile=${position.offer} /></div>`}`;
}

function Lesson({ course, number }) {
  const lesson = course.lessons[number - 1];
  const { data: found, error } = useAnswer(() => api("/analysis", { body: lesson.position }), []);
  useEffect(() => void scrollTo(0, 0), []);
  const exercises = link(`practise/${lesson.drill}`, { rules: course.rules, lesson: number });
  return html`<div class="columns">
    <div class="stack">
      <section class="card">
        <a href=${link(`learn/${course.rules}`)}>${course.title}</a>
        <h1>${number}. ${lesson.title}</h1>
        <p class="reason"><${Prose} text=${lesson.text} /></p>
      </section>
      <section class="card question">
        <h2>${t("lesson.worked")}</h2>
        <${Position} position=${lesson.position} isWon=${lesson.question === "score"} />
        <p class="reason"><${Prose} text=${lesson.comment} /></p>
        <div class="row">
          <a class="button primary" href=${exercises}>${t("lesson.exercises")}</a>
          <a class="button" href=${link("analyse", lesson.position)}>${t("lesson.change")}</a>
        </div>
      </section>
      ${lesson.maxims.length > 0 &&
      html`<section class="card"><h2>${t("lesson.maxims")}</h2><ul class="plain-list maxims">${lesson.maxims.map(
        (maxim) => html`<li>${maxim.text} <b class=${{ holds: "good", fails: "bad" }[maxim.verdict]}>${SIGNS[maxim.verdict]} ${t(`maxim.${maxim.verdict}`)}</b>
          <p class="soft">${maxim.finding}</p></li>`,
      )}</ul></section>`}
    </div>
    <div class="findings"><${Problem} text=${error} />${found && html`<${Findings} found=${{ ...found, odds: null }} most=${5} />`}</div>
  </div>`;
}

export function Learn({ parts: [wanted, number] }) {
  const { data: courses, error } = useAnswer(() => api("/courses"), []);
  if (!courses) return html`<${Problem} text=${error} />`;
  const course = courses.find((each) => (wanted ?? settings.rules).startsWith(each.rules)) ?? courses[0];
  if (course.lessons[number - 1]) return html`<${Lesson} key=${`${course.rules}/${number}`} course=${course} number=${Number(number)} />`;
  return html`<section class="card narrow">
    <h1>${t("web.page.learn")}</h1>
    <${Segments} label=${t("web.page.rules")} value=${course.rules} options=${courses.map((each) => [each.rules, each.title])}
      onChange=${(to) => (location.hash = link(`learn/${to}`))} />
    <ul class="listing">${course.lessons.map(
      (lesson, place) => html`<li><a href=${link(`learn/${course.rules}/${place + 1}`)}>${place + 1}. ${lesson.title}</a>
        ${settings.lessons?.includes(`${course.rules}/${place + 1}`) && html`<span class="good">✓ ${t("lesson.done")}</span>`}</li>`,
    )}</ul>
  </section>`;
}
