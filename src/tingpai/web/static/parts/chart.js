import { html } from "../ui.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 170, 38, 10, 8, 22];

// Chances from 0 to 1 along a count. Each line has a dash of its own, as well as a colour.
export function ChanceChart({ label, end, lines, dots = [], cursor, onPick }) {
  const x = (at) => LEFT + ((WIDTH - LEFT - RIGHT) * at) / Math.max(end, 1);
  const y = (chance) => TOP + (HEIGHT - TOP - BOTTOM) * (1 - chance);
  const step = [1, 2, 5, 10, 20, 50].find((size) => end / size <= 10);
  const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, number) => number * step);
  function pick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * WIDTH;
    onPick?.(Math.round(((across - LEFT) / (WIDTH - LEFT - RIGHT)) * end));
  }
  return html`<figure class="chart">
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label} onClick=${pick} class=${onPick ? "pickable" : ""}>
      ${[0, 0.25, 0.5, 0.75, 1].map(
        (chance) => html`<path class="rule" d="M${LEFT} ${y(chance)}H${WIDTH - RIGHT}" />
          <text x=${LEFT - 5} y=${y(chance) + 4} text-anchor="end">${100 * chance}%</text>`,
      )}
      ${ticks.map((at) => html`<text x=${x(at)} y=${HEIGHT - 6} text-anchor="middle">${at}</text>`)}
      ${cursor != null && html`<path class="cursor" d="M${x(cursor)} ${TOP}V${y(0)}" />`}
      ${lines.map(
        (line) => html`<polyline class="line line-${line.style}" points=${line.points.map(([at, chance]) => `${x(at)},${y(chance)}`).join(" ")} />`,
      )}
      ${dots.map(([at, chance]) => html`<circle class="dot" cx=${x(at)} cy=${y(chance)} r="3.5" />`)}
    </svg>
    <figcaption>${lines.map(
      (line) => html`<span><svg viewBox="0 0 30 6" aria-hidden="true"><path class="line line-${line.style}" d="M0 3H30" /></svg>${line.name}</span>`,
    )}</figcaption>
  </figure>`;
}
