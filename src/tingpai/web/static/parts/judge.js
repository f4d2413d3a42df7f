// Whose figures house rules get, and the button that trains their own judge.
import { home } from "../transport.js";
import { api, html, percent, t, useAnswer, useEffect, useState } from "../ui.js";
import { Problem } from "./forms.js";

export function Borrowed({ lender }) {
  return lender && html`<p class="soft borrowed">${t("judge.borrowed", { name: lender })} ${home.hasServer && t("judge.how-on-page")}</p>`;
}

export function ClubJudge({ rules }) {
  const [tick, setTick] = useState(0);
  const [refusal, setRefusal] = useState();
  const { data: judge, error } = useAnswer(() => api("/judges", { query: { rules: rules.name } }), [rules, tick]);
  const isTraining = judge?.progress != null;
  useEffect(() => {
    const timer = isTraining && setTimeout(() => setTick(tick + 1), 1000);
    return () => clearTimeout(timer);
  }, [judge]);
  async function train() {
    setRefusal(await api("/judges", { body: { rules: rules.name } }).then(() => null, (failure) => failure.message));
    setTick(tick + 1);
  }
  if (!judge) return html`<${Problem} text=${error} />`;
  return html`<div class="judge">
    <p aria-live="polite">
      ${isTraining ? t("judge.training") : judge.borrowed_from ? t("judge.borrowed", { name: judge.borrowed_from }) : t("judge.own", { games: judge.games.toLocaleString() })}
      ${judge.gap != null && ` ${t("judge.checked", { gap: percent(judge.gap, 1) })}`}
    </p>
    ${isTraining
      ? html`<progress value=${judge.progress} aria-label=${t("judge.train")}></progress>`
      : judge.borrowed_from && (home.hasServer ? html`<button type="button" onClick=${train}>${t("judge.train")}</button>` : html`<p class="soft">${t("site.needs-server.judge")}</p>`)}
    <${Problem} text=${refusal ?? judge.error} />
  </div>`;
}
