// Where things are kept, and the one file that carries them elsewhere.
import { Problem } from "../parts/forms.js";
import { useAction } from "../repeats.js";
import { home } from "../transport.js";
import { api, apiAddress, html, link, t, useEffect, useRef, useState } from "../ui.js";

const isAtRisk = () => home.storage === "blocked" || home.storage === "low";
export const hasNews = () => isAtRisk() || Boolean(home.update);

// Said once for each way in which things may be lost, before anything is.
export function StorageWarning() {
  const dialog = useRef();
  useEffect(() => void (isAtRisk() && dialog.current.showModal()), [home.storage]);
  return isAtRisk() && html`<dialog ref=${dialog} aria-label=${t("web.page.data")}><form method="dialog" class="card">
    <p>${t(`site.storage.${home.storage}`)}</p>
    <div class="row"><button class="primary">${t("site.understood")}</button>
      <a href=${link("data")} onClick=${() => dialog.current.close()}>${t("web.page.data")}</a></div>
  </form></dialog>`;
}

export function Update() {
  const [isHeld, setHeld] = useState(false);
  return home.update && html`<div class="stack">
    <button type="button" class="primary" onClick=${() => home.update().then(() => setHeld(true))}>${t("site.update")}</button>
    <${Problem} text=${isHeld && t("site.other-tabs")} />
  </div>`;
}

function ThisBrowser() {
  return html`<section class="card">
    <h2>${t("site.here")}</h2>
    ${isAtRisk() ? html`<${Problem} text=${t(`site.storage.${home.storage}`)} />` : html`<p>${t("site.storage.kept")}</p>`}
    <p class="offline">${t(home.worksOffline ? "site.offline" : "site.not-offline")}</p>
    <p>${t("site.install")}</p>
    <a href="NOTICES.txt">${t("site.notices")}</a>
  </section>`;
}

export function DataPage() {
  const [restored, setRestored] = useState();
  const [problem, attempt] = useAction();
  function restore({ target }) {
    const [file] = target.files;
    setRestored();
    if (file) attempt(async () => setRestored(await api("/backup", { body: file }).finally(() => (target.value = ""))));
  }
  return html`<div class="columns">
    <section class="card">
      <h1>${t("web.page.data")}</h1>
      <p>${t("backup.about")}</p>
      <a class="button primary" href=${apiAddress("/backup")} download>${t("backup.save")}</a>
      <label class="field"><span>${t("backup.restore")}</span><input type="file" onChange=${restore} /></label>
      <${Problem} text=${problem} />
      ${restored && html`<p role="status">${t("backup.restored", restored)} ${restored.copied > 0 && t("backup.copied", restored)}</p>`}
    </section>
    ${!home.hasServer && html`<${ThisBrowser} />`}
  </div>`;
}
