// The link that lets a phone in, with its QR code.
import { home } from "../transport.js";
import { access, api, html, t, useAnswer } from "../ui.js";
import { Problem } from "./forms.js";

const MARGIN = 3;

export function Invitation({ kind, name, brief }) {
  const { data, error } = useAnswer(() => access.is_on_lan && api(`/invitations/${kind}`, { query: { name } }), [kind, name]);
  if (!access.is_on_lan) return html`<p class="soft">${t(home.hasServer ? "invite.needs-lan" : "site.needs-server.phones")}</p>`;
  if (!data) return html`<${Problem} text=${error} />`;
  const side = data.qr.length + 2 * MARGIN;
  const squares = data.qr.flatMap((row, y) => [...row].map((bit, x) => (bit === "1" ? `M${x + MARGIN} ${y + MARGIN}h1v1h-1z` : "")));
  return html`<figure class="invitation">
    <svg viewBox="0 0 ${side} ${side}" role="img" aria-label=${t("invite.code")}><path d=${squares.join("")} /></svg>
    ${!brief && html`<figcaption><p>${t(`invite.${kind}`)}</p><a href=${data.link}>${data.link}</a></figcaption>`}
  </figure>`;
}
