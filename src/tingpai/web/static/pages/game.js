import { Problem, Segments } from "../parts/forms.js";
import { Playing } from "../parts/playing.js";
import { useOnce } from "../repeats.js";
import { api, apiAddress, changeSettings, html, link, settings, t, useEffect, useState } from "../ui.js";

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));

// The server answers at once with all that the bots did, which is then shown a move at a time.
function useGame(id) {
  const [shown, setShown] = useState({});
  const once = useOnce();
  const address = `/games/${id}`;

  async function load(problem) {
    try {
      setShown({ game: await api(address), problem });
    } catch (error) {
      setShown((last) => ({ game: last.game, problem: error.message }));
    }
  }
  useEffect(() => void load(), [settings.lang]);

  async function take(step, details) {
    try {
      const game = await api(`${address}/${step}`, { body: { revision: shown.game.revision, ...details } });
      for (const frame of settings.pace ? game.frames : []) {
        setShown({ game, frame });
        await pause(settings.pace);
      }
      setShown({ game });
    } catch (error) {
      await load(error.message);
    }
  }
  return { ...shown, address, send: (step, details) => once(() => take(step, details)) };
}

export function Game({ id }) {
  const { game, frame, problem, address, send } = useGame(id);
  if (!game) return html`<${Problem} text=${problem} />`;
  const grades = settings.coach === "always";
  return html`<${Playing} game=${game} frame=${frame} moment=${game} problem=${problem} coach=${settings.coach !== "off" && `${address}/advice`}
    verdict=${grades ? game.verdict : null} onMove=${(move) => send("moves", { move, coach: grades })} onUndo=${game.can_undo && !frame && (() => send("undo"))}
    head=${html`<div class="row"><span class="soft">${t("web.coach")}</span>
      <${Segments} label=${t("web.coach")} value=${settings.coach} onChange=${(coach) => changeSettings({ coach })}
        options=${["off", "ask", "always"].map((key) => [key, t(`web.coach.${key}`)])} />
    </div>`}
    ending=${html`
      ${game.is_over
        ? html`<a class="button primary" href=${link("play")}>${t("web.new-game")}</a>`
        : html`<button type="button" class="primary" onClick=${() => send("next")}>${t("web.next-hand")}</button>`}
      <a class="button" href=${link(`review/${id}/${game.hand_number}`)}>${t("web.page.review")}</a>
      <a class="button" href=${apiAddress(`/records/${id}/file`)} download>${t("web.download")}</a>`} />`;
}
