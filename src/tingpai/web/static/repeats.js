// An action changes what lies under the pointer and the focus, so the second half of a double click,
// or a second Enter, would act on something that the person has not yet seen.
import { useRef, useState } from "./vendor/hooks.js";

const REPEAT_TIME = 400;
let gesture = {};
let ignored = {};

addEventListener("pointerdown", (event) => (gesture = { x: event.clientX, y: event.clientY }), true);
addEventListener("input", () => (ignored = {}), true);
addEventListener("keydown", (event) => {
  if (event.key === ignored.key && (event.repeat || performance.now() < ignored.until)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    [gesture, ignored] = [{ key: event.key }, {}];
  }
}, true);

// For a moment, the last key or a click on the last spot does nothing. All else works at once.
export function ignoreRepeat() {
  ignored = { key: gesture.key, until: performance.now() + REPEAT_TIME };
  if (gesture.x === undefined) return;
  const shield = Object.assign(document.createElement("div"), { className: "shield", onmousedown: () => false });
  Object.assign(shield.style, { left: `${gesture.x}px`, top: `${gesture.y}px` });
  document.body.append(shield);
  setTimeout(() => shield.remove(), REPEAT_TIME);
}

// Gives a function that runs an action, unless another is under way.
export function useOnce() {
  const busy = useRef(false);
  return async (action) => {
    if (busy.current) return;
    busy.current = true;
    try {
      await action();
    } finally {
      busy.current = false;
      ignoreRepeat();
    }
  };
}

// The same for an action that may be refused. Gives the refusal's words, the runner, and a way to forget them.
export function useAction(onDone) {
  const [problem, setProblem] = useState();
  const once = useOnce();
  const attempt = (action) => once(() => action().then(() => (setProblem(), onDone?.()), (error) => setProblem(error.message)));
  return [problem, attempt, () => setProblem()];
}
