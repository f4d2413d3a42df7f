// A table with friends: taking a seat, waiting for the others, and then the game.
import { Input, Problem, rulesTitle } from "../../parts/forms.js";
import { Invitation } from "../../parts/invitation.js";
import { Playing } from "../../parts/playing.js";
import { playerName } from "../../parts/table.js";
import { usePushed } from "../../pushed.js";
import { useAction } from "../../repeats.js";
import { sound } from "../../sound.js";
import { access, api, changeSettings, html, link, loadAccess, settings, t, useAnswer, useEffect, useState } from "../../ui.js";
import { HandReview } from "../review.js";

function useTicks(time) {
  const [ticks, setTicks] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTicks((last) => last + 1), time);
    return () => clearInterval(timer);
  }, []);
  return ticks;
}

function Countdown({ deadline, skew }) {
  useTicks(200);
  const left = Math.max(deadline - skew - Date.now() / 1000, 0);
  return html`<span class="countdown" role="timer" aria-label=${t("table.time-left")}>${Math.ceil(left)}</span>`;
}

function Chairs({ table, attempt }) {
  const lend = (player, is_lent) => attempt(() => api(`/tables/${table.id}/seats/${player}/bot`, { body: { is_lent } }));
  const bot = playerName(table.options.bot);
  return html`<ul class="listing chairs">${table.chairs.map(({ name, is_lent, is_away }, player) => html`<li>
    <span>${name ?? (table.has_started ? bot : t("table.free", { bot }))}
      ${name && (is_lent || is_away) && html`<span class="badge">${t(is_lent ? "table.lent" : "table.away")}</span>`}</span>
    ${access.is_host && name && !table.is_over && html`<button type="button" onClick=${() => lend(player, !is_lent)}>
      ${t(!table.has_started ? "table.unseat" : is_lent ? "table.give-back" : "table.lend")}</button>`}
  </li>`)}</ul>`;
}

function Lobby({ table, onChanged, children }) {
  const [problem, attempt] = useAction(onChanged);
  const { match, clock, hints, undo } = table.options;
  const facts = [t(match ? "web.length.match" : "web.length.hand"), clock && t("table.seconds-a-turn", { count: clock }), hints && t("table.hints"), undo && t("table.undo")];
  return html`<div class="columns">
    <section class="card">
      <h1>${rulesTitle(table.rules)} <small>${facts.filter(Boolean).join(" · ")}</small></h1>
      ${children}
      <${Chairs} table=${table} attempt=${attempt} />
      ${!table.has_started && (access.is_host
        ? html`<button type="button" class="primary" onClick=${() => attempt(() => api(`/tables/${table.id}/start`, { method: "POST" }))}>${t("web.deal")}</button>`
        : html`<p class="soft">${t("table.host-starts")}</p>`)}
      <${Problem} text=${problem} />
    </section>
    <section class="card"><h2>${t("invite.title")}</h2><${Invitation} kind="table" name=${table.id} /></section>
  </div>`;
}

function Joining({ id, onSeated }) {
  const [changes, setChanges] = useState(0);
  const { data: table, error } = useAnswer(() => api(`/tables/${id}`), [useTicks(3000), changes]);
  const [name, setName] = useState(settings.name ?? "");
  const [problem, attempt] = useAction();
  function submit(event) {
    event.preventDefault();
    changeSettings({ name });
    attempt(async () => {
      await api(`/tables/${id}/seats`, { body: { name } });
      await loadAccess();
      onSeated();
    });
  }
  if (!table) return html`<${Problem} text=${error} />`;
  return html`<${Lobby} table=${table} onChanged=${() => setChanges(changes + 1)}>
    <form class="row bottom" onSubmit=${submit}>
      <${Input} label=${t("table.your-name")} required maxlength="40" autocapitalize="words" value=${name} onChange=${setName} />
      <button class="primary">${t("table.sit")}</button>
    </form>
    ${table.has_started && html`<p class="soft">${t("table.has-started")}</p>`}
    <${Problem} text=${problem} />
  <//>`;
}

function Seated({ id, address, onUnseated }) {
  const { data: state, refusal, isLost, skew, show } = usePushed(address);
  const [problem, attempt, forget] = useAction();
  const game = state?.game;
  const hasTurn = game?.moves.length > 0 && !game.is_offering;
  useEffect(() => void (hasTurn && sound("turn")), [hasTurn]);
  useEffect(() => void (refusal?.status === 403 && onUnseated()), [refusal]);
  useEffect(forget, [hasTurn]);
  if (refusal || !state) return html`<${Problem} text=${refusal?.message ?? (isLost && t("web.reconnecting"))} />`;
  if (!game) return html`<${Lobby} table=${state} />`;

  const send = (move) => attempt(() => api(`${address}/moves`, { body: { step: game.step, move } }).then(show));
  const { match, hints, undo } = state.options;
  const finished = Array.from({ length: game.hand_number - !game.ending }, (_, place) => place + 1);
  const isAsked = game.is_offering && game.moves.length > 0;
  const notice = isLost ? t("web.reconnecting") : state.chairs[state.player].is_lent ? t("table.you-are-lent") : problem;
  return html`<${Playing} game=${{ ...game, rules: state.rules, match, is_over: state.is_over }} moment=${game.step} problem=${notice}
    coach=${hints ? `${address}/advice` : null} onMove=${send} onUndo=${undo ? game.can_undo && (() => send("undo")) : null}
    status=${state.deadline && html`<${Countdown} deadline=${state.deadline} skew=${skew} />`}
    tools=${html`<button type="button" disabled=${!isAsked} onClick=${() => send("wait")}>${t("table.wait")}</button>`}
    ending=${html`
      ${!state.is_over && html`<button type="button" class="primary" disabled=${game.is_waiting} onClick=${() => send("next")}>
        ${t(game.is_waiting ? "table.waiting" : "web.next-hand")}</button>`}
      <a class="button" href=${link(`table/${id}/${game.hand_number}`)}>${t("web.page.review")}</a>`}>
    <section class="card">
      <${Chairs} table=${state} attempt=${attempt} />
      ${finished.length > 0 && html`<h2>${t("table.review")}</h2>
        <div class="row">${finished.map((number) => html`<a class="button" href=${link(`table/${id}/${number}`)}>${t("play.hand", { number })}</a>`)}</div>`}
    </section>
  <//>`;
}

export function TablePage({ parts: [id, number], query }) {
  const [player, setPlayer] = useState(access.seats[id]);
  const address = `/tables/${id}/seats/${player}`;
  if (player == null) return html`<${Joining} id=${id} onSeated=${() => setPlayer(access.seats[id])} />`;
  if (number) return html`<${HandReview} key=${number} address=${address} home=${`table/${id}`} number=${number} query=${query} isOwn />`;
  return html`<${Seated} id=${id} address=${address} onUnseated=${() => setPlayer(null)} />`;
}
