// An answer that the server sends again whenever it changes.
import { listen } from "./transport.js";
import { api, apiAddress, settings, useEffect, useEvent, useState } from "./ui.js";

// The server beats every 10 s. A phone that has left the network is told nothing else.
const SILENCE = 25000;
const RETRY = 1000;

// `refusal` is the server's, as for a thing that is gone. `skew` is its clock less ours, in seconds.
// `show` takes a request's own answer, which may come long before the push. It is dropped if a push came first.
export function usePushed(path) {
  const [state, setState] = useState({ skew: 0 });
  const [attempt, setAttempt] = useState(0);
  const note = (changes) => setState((last) => ({ ...last, ...changes }));
  const reconnect = () => setAttempt((last) => last + 1);
  useEvent("online", reconnect);
  useEvent("visibilitychange", () => document.hidden || reconnect());

  useEffect(() => {
    const source = listen(apiAddress(`${path}/events`));
    let timer = setTimeout(reconnect, SILENCE);
    function expectWithin(time) {
      clearTimeout(timer);
      timer = setTimeout(reconnect, time);
    }
    source.onmessage = ({ data }) => note({ data: JSON.parse(data), isLost: false, refusal: null });
    source.addEventListener("beat", ({ data }) => {
      note({ skew: data - Date.now() / 1000 });
      expectWithin(SILENCE);
    });
    source.onerror = () => {
      const wasRefused = source.readyState === EventSource.CLOSED;
      source.close();
      note({ isLost: true });
      expectWithin(RETRY);
      if (wasRefused) api(path).catch((error) => error.status < 500 && (clearTimeout(timer), note({ refusal: error })));
    };
    return () => {
      clearTimeout(timer);
      source.close();
    };
  }, [path, attempt, settings.lang]);
  const show = (data) => setState((last) => (last.data === state.data ? { ...last, data } : last));
  return { ...state, show };
}
