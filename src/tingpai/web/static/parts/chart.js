import { html, signed } from "../ui.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [400, 170, 38, 10, 8, 22];

const roundStep = (least) => [1, 2, 5, 10].map((size) => size * 10 ** Math.floor(Math.log10(Math.max(least, 1)))).find((size) => size >= least);

export function ChanceChart(props) {
  return html`<${Chart} levels=${[0, 0.25, 0.5, 0.75, 1]} named=${(chance) => `${100 * chance}%`} ...${props} />`;
}

export function TotalsChart(props) {
  const totals = props.lines.flatMap((line) => line.points.map(([, total]) => total));
  const step = roundStep((Math.max(...totals) - Math.min(...totals)) / 5);
  const [low, high] = [Math.floor(Math.min(...totals) / step), Math.ceil(Math.max(...totals, 1) / step)];
  return html`<${Chart} levels=${Array.from({ length: high - low + 1 }, (_, place) => (low + place) * step)} named=${signed} ...${props} />`;
}

// Values along a count. Each line has a dash of its own, as well as a colour.
function Chart({ label, end, levels, named, lines, dots = [], cursor, onPick }) {
  const x = (at) => LEFT + ((WIDTH - LEFT - RIGHT) * at) / Math.max(end, 1);
  const y = (value) => TOP + ((HEIGHT - TOP - BOTTOM) * (levels.at(-1) - value)) / (levels.at(-1) - levels[0]);
  const step = roundStep(end / 10);
  const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, number) => number * step);
  function pick(event) {
    const box = event.currentTarget.getBoundingClientRect();
    const across = ((event.clientX - box.left) / box.width) * WIDTH;
    onPick?.(Math.round(((across - LEFT) / (WIDTH - LEFT - RIGHT)) * end));
  }
  return html`<figure class="chart">
    <svg viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label} onClick=${pick} class=${onPick ? "pickable" : ""}>
      ${levels.map(
        (value) => html`<path class="rule" d="M${LEFT} ${y(value)}H${WIDTH - RIGHT}" />
          <text x=${LEFT - 5} y=${y(value) + 4} text-anchor="end">${named(value)}</text>`,
      )}
      ${ticks.map((at) => html`<text x=${x(at)} y=${HEIGHT - 6} text-anchor="middle">${at}</text>`)}
      ${cursor != null && html`<path class="cursor" d="M${x(cursor)} ${TOP}V${y(0)}" />`}
      ${lines.map(
        (line) => html`<polyline class="line line-${line.style}" points=${line.points.map(([at, value]) => `${x(at)},${y(value)}`).join(" ")} />`,
      )}
      ${dots.map(([at, value]) => html`<circle class="dot" cx=${x(at)} cy=${y(value)} r="3.5" />`)}
    </svg>
    <figcaption>${lines.map(
      (line) => html`<span><svg viewBox="0 0 30 6" aria-hidden="true"><path class="line line-${line.style}" d="M0 3H30" /></svg>${line.name}</span>`,
    )}</figcaption>
  </figure>`;
}
