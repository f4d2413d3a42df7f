import { Pager, Problem, rulesTitle } from "../parts/forms.js";
import { api, html, link, t, useAnswer, useEvent, useState } from "../ui.js";
import { startedAt } from "./lobby.js";
import { HandReview } from "./review.js";

const PAGE = 10;
const UPLOADS_KEPT = 200;
const MAX_MEGABYTES = 20;
// What the last upload had to say, for the page that it leads to.
const remarks = new Map();

async function upload(file) {
  try {
    if (file.size > MAX_MEGABYTES * 1e6) throw new Error(t("web.too-large", { size: MAX_MEGABYTES }));
    const record = await api("/records", { query: { name: file.name }, body: file });
    remarks.set(record.id, record.errors);
    return record;
  } catch (error) {
    return { name: file.name, errors: [error.message] };
  }
}

// One file opens at once. Several are listed, under what was wrong with any of them.
function Upload({ onTaken }) {
  const [{ busy, problems = [] }, setState] = useState({});
  const [queue] = useState([]);
  async function take([...files]) {
    if (queue.length + files.length > UPLOADS_KEPT) return setState({ busy, problems: [t("web.too-many", { count: UPLOADS_KEPT })] });
    // What is dropped while others are being read joins them.
    if (queue.push(...files) > files.length) return;
    setState({ busy: true });
    const taken = [];
    for (const file of queue) taken.push(await upload(file));
    queue.length = 0;
    const faults = taken.flatMap(({ name, errors }) => errors.map((error) => t("web.faulty-file", { name, error: error.replace(/^the file[:,] /, "") })));
    setState((last) => ({ problems: [...(last.problems ?? []), ...faults] }));
    if (taken.length === 1 && taken[0].id) location.hash = link(`review/${taken[0].id}/1`);
    else onTaken(taken);
  }
  function choose({ target }) {
    take(target.files);
    target.value = ""; // or the same file, once mended, could not be chosen again
  }
  useEvent("dragover", (event) => event.preventDefault());
  useEvent("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files);
  });
  return html`<section class="card">
    <h1>${t("web.page.review")}</h1>
    <label class="drop">
      <b>${t(busy ? "web.reading" : "web.drop")}</b>
      <small>${t("web.formats", { size: MAX_MEGABYTES })}</small>
      <input type="file" multiple onChange=${choose} />
    </label>
    ${problems.map((text) => html`<${Problem} text=${text} />`)}
  </section>`;
}

function Listed({ record: { id, name = id, hands = [], error, errors = [error] } }) {
  const [first] = hands;
  const gist = hands.length > 1 ? t("web.hands", { count: hands.length }) : (first?.result ?? t("web.no-hands"));
  return html`<li>
    <span><b>${gist}</b><small>${first && `${rulesTitle(first.rules)} · `}${name === id ? startedAt(id) : name}</small></span>
    ${first && html`<a class="button" href=${link(`review/${encodeURIComponent(id)}/1`)}>${t("web.page.review")}</a>`}
    <${Problem} text=${errors[0] && t("web.faulty-record", { error: errors[0] })} />
  </li>`;
}

function Records({ uploads = false, after }) {
  const [skip, setSkip] = useState(0);
  const { data: records, error } = useAnswer(() => api("/records", { query: { skip, limit: PAGE, uploads, faulty: true } }), [skip, after]);
  if (uploads && !skip && !error && !records?.length) return null;
  return html`<section class="card">
    <h2>${uploads ? t("web.uploads", { count: UPLOADS_KEPT }) : t("web.your-games")}</h2>
    <${Problem} text=${error} />
    ${records?.length === 0 && !skip && html`<p class="soft">${t("web.no-games")}</p>`}
    <ul class="listing">${records?.map((record) => html`<${Listed} key=${record.id} record=${record} />`)}</ul>
    <${Pager} skip=${skip} size=${PAGE} more=${records?.length === PAGE} onChange=${setSkip} />
  </section>`;
}

export function Review({ parts: [id, number = "1"], query }) {
  const [taken, setTaken] = useState();
  if (!id) {
    return html`<div class="columns">
      <div class="stack"><${Upload} onTaken=${setTaken} /><${Records} uploads after=${taken} /></div>
      <${Records} />
    </div>`;
  }
  return html`<${HandReview} key=${`${id}/${number}`} address=${`/records/${id}`} home=${`review/${id}`} number=${number} query=${query} remarks=${remarks.get(id) ?? []} />`;
}
