import { Pager, Problem, rulesTitle } from "../parts/forms.js";
import { api, html, link, t, useAnswer, useEvent, useState } from "../ui.js";
import { startedAt } from "./lobby.js";
import { HandReview } from "./review.js";

const PAGE = 10;
const MAX_MEGABYTES = 20;
// What the last upload had to say, for the page that it leads to.
const remarks = new Map();

function Upload() {
  const [state, setState] = useState({});
  async function take(file) {
    if (!file) return;
    if (file.size > MAX_MEGABYTES * 1e6) return setState({ problem: t("web.too-large", { size: MAX_MEGABYTES }) });
    setState({ busy: true });
    try {
      const record = await api("/records", { body: file });
      remarks.set(record.id, record.errors);
      location.hash = link(`review/${record.id}/1`);
    } catch (error) {
      setState({ problem: `${file.name}: ${error.message}` });
    }
  }
  useEvent("dragover", (event) => event.preventDefault());
  useEvent("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  return html`<section class="card">
    <h1>${t("web.page.review")}</h1>
    <label class="drop">
      <b>${t(state.busy ? "web.reading" : "web.drop")}</b>
      <small>${t("web.formats", { size: MAX_MEGABYTES })}</small>
      <input type="file" onChange=${(event) => take(event.target.files[0])} />
    </label>
    <${Problem} text=${state.problem} />
  </section>`;
}

function OwnRecords() {
  const [skip, setSkip] = useState(0);
  const { data: records, error } = useAnswer(() => api("/records", { query: { skip, limit: PAGE } }), [skip]);
  return html`<section class="card">
    <h2>${t("web.your-games")}</h2>
    <${Problem} text=${error} />
    ${records?.length === 0 && html`<p class="soft">${t("web.no-games")}</p>`}
    <ul class="listing">${records?.map(
      ({ id, hands }) => html`<li key=${id}>
        <span><b>${hands.length > 1 ? t("web.hands", { count: hands.length }) : hands[0].result}</b>
          <small>${rulesTitle(hands[0].rules)} · ${startedAt(id)}</small></span>
        <a class="button" href=${link(`review/${id}/1`)}>${t("web.page.review")}</a>
      </li>`,
    )}</ul>
    <${Pager} skip=${skip} size=${PAGE} more=${records?.length === PAGE} onChange=${setSkip} />
  </section>`;
}

export function Review({ parts: [id, number = "1"], query }) {
  if (!id) return html`<div class="columns"><${Upload} /><${OwnRecords} /></div>`;
  return html`<${HandReview} key=${`${id}/${number}`} id=${id} number=${number} query=${query} remarks=${remarks.get(id) ?? []} />`;
}
