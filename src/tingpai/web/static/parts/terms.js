// Terms that open their definitions.
import { html, t, terms, useEffect, useEvent, useRef, useState } from "../ui.js";
import { Worded, capital } from "./tiles.js";

export function Term({ term, children }) {
  if (!term) return children;
  const open = () => dispatchEvent(new CustomEvent("define", { detail: { term, name: children } }));
  return html`<button type="button" class="term" aria-haspopup="dialog" onClick=${open}>${children}</button>`;
}

// A sentence with its tiles as pictures, and the first use of each term as a button.
export function Prose({ text }) {
  const used = new Set();
  return text.split(terms.pattern).map((piece, place) => {
    const term = place % 2 ? terms.keys[piece] : null;
    return term && !used.has(term) && used.add(term) ? html`<${Term} term=${term}>${piece}<//>` : html`<${Worded} text=${piece} />`;
  });
}

export function Definition() {
  const [shown, setShown] = useState();
  const dialog = useRef();
  useEvent("define", (event) => setShown(event.detail));
  useEvent("hashchange", (event) => event.isTrusted && dialog.current?.close());
  useEffect(() => shown && dialog.current.showModal(), [shown]);
  return shown && html`<dialog ref=${dialog} aria-labelledby="term" onClose=${() => setShown()} onClick=${() => dialog.current.close()}>
    <div class="card">
      <h2 id="term">${capital(words(shown))}</h2>
      <p>${t(`define.${shown.term}`)}</p>
      <button type="button">${t("web.close")}</button>
    </div>
  </dialog>`;
}

// A column's short title gives way to the term's full name.
const words = ({ term, name }) => (t(`term.${term}`) === `term.${term}` ? `${name}` : t(`term.${term}`));
