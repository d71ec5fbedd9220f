/** The generated Markdown of docs/performance.md and the README. */
import { CASES, SCHEMES, caseById } from '../cases.mjs';
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { permutationsPerExchange } from '../floor/floor.mjs';
import { contenderOf, digits, judgeTargets, losses, rowOf, times, withRole } from './figures.mjs';

/** A heading that starts with `>` makes its column right-aligned. */
function table(headings, rows) {
  const rule = headings.map((heading) => (heading.startsWith('>') ? '--:' : '---'));
  const lines = [headings.map((heading) => heading.replace(/^>/, '')), rule, ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const cell = (contender) => (contender ? digits(contender.value) : '');
const paragraphs = (...parts) => parts.flat().filter(Boolean).join('\n\n');
const list = (items) => items.map((item) => `- ${item}`).join('\n');
const rowsOf = (results, runtime, ids) => ids.map((id) => rowOf(results, runtime, id));

/** Everyone but the floors who has a figure in one of these rows, ours first. */
function entrantsOf(rows) {
  const all = ['ours', 'rival'].flatMap((role) =>
    rows.flatMap((row) => (row ? withRole(row, role) : [])),
  );
  return [...new Map(all.map(({ id, name }) => [id, name]))];
}

/** A line for each entrant, and a column for each group of rows. */
function byEntrant(unit, columns) {
  const lines = entrantsOf(columns.flatMap(({ rows }) => rows)).map(([id, name]) => [
    name,
    ...columns.map(({ rows }) =>
      rows
        .map((row) => cell(contenderOf(row, id)))
        .filter(Boolean)
        .join(' / '),
    ),
  ]);
  return lines.length > 0
    ? table([unit, ...columns.map(({ heading }) => `>${heading}`)], lines)
    : '';
}

/** The table of each runtime that has one, under a heading. */
const byRuntime = (results, tableOf) =>
  paragraphs(
    Object.entries(results.runtimes).map(([runtime, version]) => {
      const text = tableOf(runtime);
      return text && `### ${version}\n\n${text}`;
    }),
  );

const kemTables = (works) => (results) =>
  byRuntime(results, (runtime) =>
    byEntrant(
      'µs',
      SCHEMES.map(({ id, name }) => ({
        heading: name,
        rows: rowsOf(
          results,
          runtime,
          works.map((work) => `${id}/${work}`),
        ),
      })),
    ),
  );

const products = (results) =>
  byRuntime(results, (runtime) => {
    const ids = CASES.filter(({ ring }) => ring).map(({ id }) => id);
    const rows = rowsOf(results, runtime, ids).filter(Boolean);
    const entrants = entrantsOf(rows);
    const lines = rows.map((row) => [
      row.name.replace('Product, ', ''),
      ...entrants.map(([id]) => cell(contenderOf(row, id))),
    ]);
    return rows.length > 0 && table(['µs', ...entrants.map(([, name]) => `>${name}`)], lines);
  });

const firstCall = (results) =>
  byEntrant(
    'ms',
    Object.entries(results.runtimes).map(([runtime, heading]) => ({
      heading,
      rows: rowsOf(results, runtime, ['first-call']),
    })),
  );

function memory({ rows, runtimes }) {
  const found = rows.filter(({ id }) => id.startsWith('memory/'));
  const columns = found.map((row) => ({ heading: `${row.name}, ${row.unit}`, rows: [row] }));
  return byEntrant(runtimes[found[0]?.runtime], columns);
}

function targets(results) {
  const judged = judgeTargets(results);
  const lines = judged.map(({ runtime, row, backend, rival, atLeast, measured, met, name }) => [
    row ? caseById(row).name : `${name}${measured ? ` (closest: ${measured.row.name})` : ''}`,
    results.runtimes[runtime]?.replace(/\..*/, '') ?? runtime,
    BACKEND_NAMES[backend],
    measured?.rival.name ?? rival,
    `${atLeast}x`,
    measured ? `${times(measured.ratio)} ± ${measured.margin.toFixed(2)}` : '',
    measured ? (met ? 'yes' : '**no**') : 'not run',
  ]);
  return paragraphs(
    `${judged.filter(({ met }) => met).length} of ${judged.length} targets are met.`,
    table(['Work', 'Runtime', 'Backend', 'Rival', '>Target', '>Measured', 'Met'], lines),
  );
}

function floor(results) {
  const lines = results.rows.flatMap((row) =>
    withRole(row, 'ours').flatMap((ours) => {
      const keccak = contenderOf(row, `floor-${ours.id}`);
      if (!keccak) return [];
      const { name, size } = caseById(row.id).scheme;
      const figures = [
        permutationsPerExchange(size),
        cell(keccak),
        times(ours.value / keccak.value),
      ];
      return [[results.runtimes[row.runtime], name, BACKEND_NAMES[ours.id], ...figures]];
    }),
  );
  return table(
    ['Runtime', 'Scheme', 'Backend', '>Permutations', '>Floor, µs', '>Exchange ÷ floor'],
    lines,
  );
}

function lost(results) {
  const lines = losses(results).map(({ row, ours, rivals }) => [
    results.runtimes[row.runtime],
    row.name,
    `${BACKEND_NAMES[ours.id]}: ${cell(ours)} ${row.unit}`,
    rivals.map((rival) => `${rival.name}: ${cell(rival)}`).join('; '),
  ]);
  return lines.length > 0
    ? table(['Runtime', 'Work', 'Ours', 'Better'], lines)
    : 'No rival was better in this run.';
}

const setup = (results) =>
  list([
    `Command: \`${results.command}\``,
    `Hardware: ${results.hardware}`,
    `Runtimes: ${Object.values(results.runtimes).join(', ')}`,
    `Rivals: ${results.rivals.join(', ')}`,
    ...results.skipped.map((reason) => `Skipped: ${reason.split(/[;\n]/)[0]}`),
  ]);

const HEADLINE_ROWS = [
  'ml-kem-768/exchange',
  'x-wing/exchange',
  'product/1024-12289',
  'product/8192-4x59bit',
];
const isNative = ({ id }) => /-native$|^node-crypto$|^webcrypto$/.test(id);

export function headline(results) {
  const [runtime, version] = Object.entries(results.runtimes)[0];
  const lines = rowsOf(results, runtime, HEADLINE_ROWS)
    .filter(Boolean)
    .map((row) => {
      const rivals = withRole(row, 'rival').sort((a, b) => a.value - b.value);
      const named = (rival) => (rival ? `${cell(rival)} (${rival.name})` : '');
      return [
        row.name,
        cell(contenderOf(row, 'native')),
        named(rivals.find(isNative)),
        cell(contenderOf(row, 'wasm')),
        named(rivals.find((rival) => !isNative(rival))),
      ];
    });
  return paragraphs(
    table(
      ['Time in µs', '>Addon', 'Fastest native rival', '>WASM', 'Fastest WASM or JavaScript rival'],
      lines,
    ),
    `From \`npm run bench\` in ${version}, on ${results.hardware}.`,
  );
}

/** By the names of their markers in docs/performance.md. */
export const SECTIONS = {
  setup,
  targets,
  losses: lost,
  floor,
  exchanges: kemTables(['exchange']),
  'reused-keys': kemTables(['encapsulate', 'decapsulate']),
  products,
  'first-call': firstCall,
  memory,
};
