/** The chart of docs/performance.md. It paints its own background, so it reads well on any page. */
import { rowOf, twoDigits } from './figures.mjs';

const [WIDTH, MARGIN, GAP] = [880, 20, 32];
const PANEL_WIDTH = (WIDTH - 2 * MARGIN - GAP) / 2;
const [NAME_WIDTH, VALUE_WIDTH, LINE, TITLE_HEIGHT] = [152, 64, 22, 42];

const STYLE = `
text { font: 13px system-ui, -apple-system, 'Segoe UI', Helvetica, Arial, sans-serif; fill: #1f2328 }
.page { fill: #fff; stroke: #d1d9e0 }
.title, text.ours { font-weight: 600 }
.note { fill: #59636e; font-size: 12px }
rect.ours { fill: #0969da }
rect.rival { fill: #afb8c1 }
@media (prefers-color-scheme: dark) {
  text { fill: #f0f6fc }
  .page { fill: #0d1117; stroke: #3d444d }
  .note { fill: #9198a1 }
  rect.ours { fill: #4493f8 }
  rect.rival { fill: #59636e }
}`;

const escape = (words) => words.replace(/[<&]/g, (letter) => `&#${letter.charCodeAt(0)};`);
const text = (x, y, kind, words, anchor = 'start') =>
  `<text x="${x}" y="${y}" class="${kind}" text-anchor="${anchor}">${escape(words)}</text>`;

const barsOf = (row) =>
  row.contenders
    .filter(({ id, role }) => role !== 'floor' && id !== 'js')
    .sort((a, b) => a.value - b.value);

function panel(row, version, left, top) {
  const bars = barsOf(row);
  return [
    text(left, top + 14, 'title', row.name),
    text(left, top + 31, 'note', version),
    ...bars.flatMap(({ name, role, value }, i) => {
      const [x, y] = [left + NAME_WIDTH, top + TITLE_HEIGHT + i * LINE];
      const length = Math.ceil(((PANEL_WIDTH - NAME_WIDTH - VALUE_WIDTH) * bars[0].value) / value);
      return [
        text(x - 8, y + 12, role, name, 'end'),
        `<rect x="${x}" y="${y}" width="${length}" height="15" rx="2" class="${role}"/>`,
        text(x + length + 6, y + 12, role, `${twoDigits(value)} µs`),
      ];
    }),
  ];
}

export function chart(results) {
  const [first] = Object.keys(results.runtimes);
  const panels = [
    rowOf(results, first, 'ml-kem-768/exchange'),
    rowOf(results, 'chromium', 'ml-kem-768/exchange'),
    rowOf(results, first, 'x-wing/exchange'),
    rowOf(results, first, 'product/1024-12289'),
  ].filter(Boolean);

  const shapes = [];
  let top = MARGIN;
  for (let i = 0; i < panels.length; i += 2) {
    const pair = panels.slice(i, i + 2);
    for (const [column, row] of pair.entries()) {
      shapes.push(
        ...panel(row, results.runtimes[row.runtime], MARGIN + column * (PANEL_WIDTH + GAP), top),
      );
    }
    top += TITLE_HEIGHT + LINE * Math.max(...pair.map((row) => barsOf(row).length)) + MARGIN;
  }
  const height = top + MARGIN + 8;
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" role="img">
<title>The speed of ringkex and its rivals</title>
<style>${STYLE}
</style>
<rect x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="8" class="page"/>
${shapes.join('\n')}
${text(MARGIN, top + 8, 'note', 'Bars show operations a second, so longer is faster. Labels give the time of one operation.')}
</svg>
`;
}
