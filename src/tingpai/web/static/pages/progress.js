import { RatingChart } from "../parts/chart.js";
import { Grid, Problem, Segments, Select, rulesTitle } from "../parts/forms.js";
import { Term } from "../parts/terms.js";
import { api, changeSettings, decimal, html, link, percent, replaceRoute, settings, t, useAnswer, useEffect, useState } from "../ui.js";

const gain = (points) => (points > 0 ? "+" : "") + decimal(points);
const range = (period) => period.ci95?.map((end) => end.toFixed(0)).join("–");
const titles = (...keys) => keys.map((key) => t(`column.${key}`));

function Ratings({ report: { overall, periods, agreement } }) {
  const dates = ({ first, last }) => [...new Set([first, last])].join(" – ");
  return html`<section class="card">
    <h2 class="headline"><${Term} term="rating">${t("column.rating")}<//> ${overall.rating.toFixed(0)} ${overall.ci95 && html`<small>${t("column.interval")} ${range(overall)}</small>`}</h2>
    <p>${t("progress.summary", { rating: overall.rating.toFixed(0), count: overall.hands, agreement: percent(agreement) })}</p>
    ${periods.length > 0 &&
    html`<${RatingChart} label=${t("progress.ratings")} periods=${periods} names=${titles("rating", "interval")} />
      <details><summary>${t("progress.ratings")}</summary>
        <${Grid} label=${t("progress.ratings")} columns=${titles("dates", "hands", "rating", "interval")}>${periods.map(
          (period) => html`<tr><th scope="row">${dates(period)}</th><td>${period.hands}</td><td>${period.rating.toFixed(0)}</td><td>${range(period)}</td></tr>`,
        )}<//>
      </details>`}
  </section>`;
}

function Habits({ report: { habits, rules, family }, due }) {
  const preset = rulesTitle(rules) === rules ? family : rules;
  return html`<section class="card">
    <h2>${t(habits.length ? "progress.habits" : "progress.no-habits")}</h2>
    <ol class="listing habits">${habits.map(
      (habit) => html`<li>
        <span><b>${habit.name}</b><small>${t("progress.cost", { count: habit.faults, loss: decimal(habit.loss) })}</small></span>
        <a class="button" href=${link(`practise/${habit.drill}`, { rules: preset })}>${t("web.page.practise")}</a>
        <p>${habit.advice}</p>
      </li>`,
    )}</ol>
    ${due > 0 && html`<a class="button primary" href=${link("practise/mistakes")}>${t("progress.due", { count: due })}</a>`}
  </section>`;
}

function Losses({ losses }) {
  return html`<section class="card"><h2>${t("progress.losses")}</h2>
    <${Grid} label=${t("progress.losses")} columns=${titles("choice", "decisions", "mistakes", "loss-a-hand")}>${losses.map(
      (each) => html`<tr><th scope="row">${t(`progress.${each.kind}.${each.stage}`)}</th><td>${each.decisions}</td><td>${each.faults}</td><td>${each.loss.toFixed(2)}</td></tr>`,
    )}<//>
    <p class="soft">${t("progress.note")}</p>
  </section>`;
}

function SameDeals({ same }) {
  const title = t("progress.same-deals", { count: same.hands });
  const row = (name, { mean, win_rate, deal_in_rate }) =>
    html`<tr><th scope="row">${name}</th><td>${gain(mean)}</td><td>${percent(win_rate)}</td><td>${percent(deal_in_rate)}</td></tr>`;
  const [low, high] = same.gap_ci95?.map(gain) ?? [];
  return html`<section class="card"><h2>${title}</h2>
    <${Grid} label=${title} columns=${titles("player", "points-a-hand", "wins", "deal-ins")}>${row(t("progress.you"), same.own)}${row(t("web.bot.master"), same.master)}<//>
    ${low && html`<p class="soft">${t("progress.gap", { gap: gain(same.gap), low, high })}</p>`}
    ${same.patterns.length > 0 &&
    html`<${Grid} label=${t("progress.won-with")} columns=${[t("progress.won-with"), t("progress.you"), t("web.bot.master")]}>${same.patterns.map(
      (each) => html`<tr><th scope="row"><${Term} term=${each.key}>${each.name}<//></th><td>${each.own}</td><td>${each.master}</td></tr>`,
    )}<//>`}
  </section>`;
}

// Each answer has reviewed a few more hands, so it is asked for until none is left.
export function Progress({ query: { family } }) {
  const [round, setRound] = useState(0);
  const { data: state, error } = useAnswer(() => api("/progress", { query: { player: settings.player, family } }), [settings.player, family, round]);
  useEffect(() => void (state?.pending && setRound(round + 1)), [state]);
  const report = state?.report;
  return html`
    <section class="card">
      <h1>${t("web.page.progress")}</h1>
      ${state?.players.length > 0 &&
      html`<${Select} label=${t("progress.who")} value=${settings.player ?? ""} onChange=${(player) => changeSettings({ player })}
        options=${[["", t("progress.nobody")], ...state.players.map(({ name, hands }) => [name, `${name} · ${t("web.hands", { count: hands })}`])]} />`}
      ${state?.families.length > 1 &&
      html`<${Segments} label=${t("web.page.rules")} value=${report?.family} options=${state.families.map((each) => [each, rulesTitle(each)])}
        onChange=${(to) => replaceRoute("progress", { family: to })} />`}
      ${!state && !error && html`<p class="soft" role="status">${t("web.reading")}</p>`}
      ${state?.pending > 0 &&
      html`<label class="judge soft">${t("progress.reviewing", { done: state.hands - state.pending, count: state.hands })}
        <progress max=${state.hands} value=${state.hands - state.pending}></progress></label>`}
      ${state && !report && !state.pending &&
      html`<p>${t("progress.empty")}</p><div class="row">
        <a class="button" href=${link("play")}>${t("web.new-game")}</a><a class="button" href=${link("review")}>${t("web.page.review")}</a></div>`}
      ${[error, ...(state?.errors ?? [])].map((text) => html`<${Problem} text=${text} />`)}
    </section>
    ${report &&
    html`<div class="columns">
      <div class="stack"><${Ratings} report=${report} /><${Habits} report=${report} due=${state.mistakes_due} /></div>
      <div class="stack"><${Losses} losses=${report.losses} />${report.same_deals && html`<${SameDeals} same=${report.same_deals} />`}</div>
    </div>`}`;
}
