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

// Each period stands at the count of hands by its end.
export function RatingChart({ label, periods, names }) {
  let hands = 0;
  const ends = periods.map((period) => (hands += period.hands));
  const along = (value) => periods.map((period, place) => [ends[place], value(period)]);
  const [lows, highs] = [0, 1].map((side) => along((period) => period.ci95[side]));
  const lowest = Math.min(Math.floor(Math.min(...lows.map(([, rating]) => rating)) / 10), 8);
  return html`<${Chart} label=${label} end=${hands} levels=${Array.from({ length: 11 - lowest }, (_, place) => 10 * (lowest + place))} named=${String}
    band=${[...lows, ...highs.reverse()]} lines=${[{ name: names.join(" · "), style: 0, points: along((period) => period.rating) }]} />`;
}

// Values along a count. Each line has a dash of its own, as well as a colour.
function Chart({ label, end, levels, named, lines, band, dots = [], cursor, onPick }) {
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
      ${band && html`<polygon class="band" points=${band.map(([at, value]) => `${x(at)},${y(value)}`).join(" ")} />`}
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
