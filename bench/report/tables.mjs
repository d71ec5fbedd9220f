/** The generated Markdown of docs/performance.md and the README. */
import { CASES, COMPATIBLE_CASES, SCHEMES, caseById } from '../cases.mjs';
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { permutationsPerExchange } from '../floor/floor.mjs';
import {
  best,
  contenderOf,
  judgeCeilings,
  judgeTargets,
  losses,
  rivalsOf,
  rowOf,
  twoDigits,
  withRole,
} from './figures.mjs';

const HEADLINE_ROWS = [
  'seal/x-wing/short',
  'ml-kem-768/exchange',
  'x-wing/exchange',
  'product/1024-12289',
  'product/8192-4x59bit',
];
const RATIO_ROWS = [
  ...SCHEMES.map(({ id }) => `${id}/exchange`),
  'ml-kem-768/encapsulate',
  'ml-kem-768/decapsulate',
  'product/1024-12289',
  'product/1024-16760833',
  'product/8192-49bit',
  'product/8192-4x59bit',
];
const BROWSERS = ['chromium', 'firefox'];

/** A heading that starts with `>` makes its column right-aligned. No rows make no table. */
function table(headings, rows) {
  if (rows.length === 0) return '';
  const rule = headings.map((heading) => (heading.startsWith('>') ? '--:' : '---'));
  const lines = [headings.map((heading) => heading.replace(/^>/, '')), rule, ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

const paragraphs = (...parts) => parts.filter(Boolean).join('\n\n');
const list = (items) => items.map((item) => `- ${item}`).join('\n');
const distinct = (items) => [...new Set(items)];
const figure = (contender) => (contender ? twoDigits(contender.value) : '');
const majorVersion = (results, runtime) => results.runtimes[runtime].replace(/\..*/, '');

/** Rounded down, so that a ratio just short of its target never prints as the target. */
const lead = (ratio) => `${twoDigits(ratio, Math.floor)}x`;

/** The least and the greatest of some of our times over others', rounded against us. */
const range = (ratios) =>
  distinct(
    [Math.min(...ratios), Math.max(...ratios)].map((ratio) => `${twoDigits(ratio, Math.ceil)}x`),
  ).join(' to ');

/** The items in lists that share a key, in the order in which the keys first appear. */
const groups = (items, keyOf) =>
  distinct(items.map(keyOf)).map((key) => items.filter((item) => keyOf(item) === key));

function againstFastest(row, backend) {
  const ours = contenderOf(row, backend);
  const rival = ours && best(rivalsOf(row, ours));
  return rival ? `${lead(rival.value / ours.value)} (${rival.name})` : '';
}

/** Our times and leads in the run's first runtime, and then WASM's lead in each of `others`. */
function leads(results, ids, others = []) {
  const [first] = Object.keys(results.runtimes);
  const lines = ids
    .map((id) => rowOf(results, first, id))
    .filter(Boolean)
    .map((row) => [
      row.name,
      ...['native', 'wasm'].flatMap((backend) => [
        figure(contenderOf(row, backend)),
        againstFastest(row, backend),
      ]),
      ...others.map((runtime) => againstFastest(rowOf(results, runtime, row.id), 'wasm')),
    ]);
  const headings = [
    `In ${majorVersion(results, first)}`,
    '>Addon, µs',
    'Lead',
    '>WASM, µs',
    'Lead',
    ...others.map((runtime) => `Lead in ${majorVersion(results, runtime)}`),
  ];
  return table(headings, lines);
}

const ratios = (results) =>
  leads(
    results,
    RATIO_ROWS,
    BROWSERS.filter((runtime) => runtime in results.runtimes),
  );

function compatible(results) {
  const ids = COMPATIBLE_CASES.map(({ id }) => id);
  const rows = leads(
    results,
    ids,
    BROWSERS.filter((runtime) => runtime in results.runtimes),
  );
  return rows && paragraphs(rows, `From \`${results.command}\` on ${results.hardware}.`);
}

function targets(results) {
  const judged = judgeTargets(results);
  const run = judged.filter(({ measured }) => measured);
  if (run.length === 0) return '';
  const missed = run
    .filter(({ met }) => !met)
    .map(
      ({ atLeast, measured: { row, ours, rival, ratio, margin } }) =>
        `Missed: ${row.name}, ${BACKEND_NAMES[ours.id]} in ${majorVersion(results, row.runtime)}, against ${rival.name}: ` +
        `${lead(ratio)} ± ${twoDigits(margin)}, for a target of ${atLeast}x.`,
    );
  const widest = Math.max(...run.map(({ measured }) => measured.margin / measured.ratio));
  return list([
    `${run.length - missed.length} of ${judged.length} targets are met. The widest margin is ${twoDigits(100 * widest)}% of its ratio.`,
    ...missed,
    ...(run.length < judged.length ? [`Not run: ${judged.length - run.length}.`] : []),
  ]);
}

/** A KEM's sizes and operations count as one kind of work. */
const kindOf = (row) => caseById(row.id).scheme?.name.replace(/-\d+$/, '') ?? row.name;

function lost(results) {
  const all = losses(results);
  const timed = all.filter(({ row }) => caseById(row.id));
  const lines = groups(timed, ({ row, ours }) => `${kindOf(row)} ${ours.id}`).map((group) => [
    kindOf(group[0].row),
    BACKEND_NAMES[group[0].ours.id],
    distinct(group.map(({ rivals }) => best(rivals).name)).join('; '),
    range(group.map(({ ours, rivals }) => ours.value / best(rivals).value)),
  ]);
  const firstCalls = all.filter(({ row }) => row.id === 'first-call');
  const sooner = groups(firstCalls, ({ ours }) => ours.id).map((group) => {
    const names = distinct(group.flatMap(({ rivals }) => rivals.map(({ name }) => name)));
    return `${BACKEND_NAMES[group[0].ours.id]}: ${names.join(', ')}`;
  });
  return paragraphs(
    table(['Work', 'Backend', 'Faster rival', '>Our time over theirs'], lines) ||
      'No rival was faster in this run.',
    sooner.length > 0 &&
      `These finish a [first call](#method) sooner than our backend:\n\n${list(sooner)}`,
  );
}

function memory(results) {
  const rows = results.rows.filter(({ id }) => id.startsWith('memory/'));
  if (rows.length === 0) return '';
  const lines = rows.map((row) => {
    const rival = best(withRole(row, 'rival'));
    return [
      `${row.name}, ${row.unit}`,
      ...['native', 'wasm', 'js', 'noble'].map((id) => figure(contenderOf(row, id))),
      rival ? `${figure(rival)} (${rival.name})` : '',
    ];
  });
  const where = `In ${majorVersion(results, rows[0].runtime)}`;
  return table([where, '>Addon', '>WASM', '>Plain JavaScript', '>noble', 'Smallest rival'], lines);
}

function floor(results) {
  const distances = (id, backend) =>
    results.rows
      .filter((row) => row.id === `${id}/exchange`)
      .flatMap((row) => {
        const [ours, keccak] = [backend, `floor-${backend}`].map((name) => contenderOf(row, name));
        return ours && keccak ? [ours.value / keccak.value] : [];
      });
  const lines = SCHEMES.flatMap(({ id, name, size }) => {
    const found = ['native', 'wasm'].map((backend) => distances(id, backend));
    if (found.flat().length === 0) return [];
    return [
      [
        name,
        permutationsPerExchange(size),
        ...found.map((each) => (each.length > 0 ? range(each) : '')),
      ],
    ];
  });
  return table(['Exchange ÷ floor, over the runtimes', '>Permutations', '>Addon', '>WASM'], lines);
}

/** It names its own runtimes and hardware, so that it can be measured apart from the rest. */
function sealing(results) {
  const lines = judgeCeilings(results).map(({ row, ours, floor, ratio, margin, atMost, met }) => [
    row.name,
    BACKEND_NAMES[ours.id],
    figure(ours),
    `${figure(floor)} (${floor.name.replace(/,.*/, '')})`,
    `${ratio.toFixed(2)}x ± ${margin.toFixed(2)}`,
    `${atMost}x${met ? '' : ', missed'}`,
  ]);
  if (lines.length === 0) return '';
  const rows = CASES.filter(({ message }) => message).map(({ id }) => id);
  return paragraphs(
    table(
      [
        `In ${majorVersion(results, 'node26')}`,
        'Backend',
        '>µs',
        'Floor, µs',
        '>Ours ÷ floor',
        '>At most',
      ],
      lines,
    ),
    leads(results, rows, 'chromium' in results.runtimes ? ['chromium'] : []),
    `From \`${results.command}\` on ${results.hardware}.`,
  );
}

const setup = (results) =>
  list([
    `Command: \`${results.command}\``,
    `Hardware: ${results.hardware}`,
    `Runtimes: ${Object.values(results.runtimes).join(', ')}`,
    `Rivals: ${results.rivals.join(', ')}`,
    ...results.skipped.map((reason) => `Skipped: ${reason.split(/[;\n]/)[0]}`),
  ]);

export const headline = (results) =>
  paragraphs(
    leads(results, HEADLINE_ROWS),
    `A lead is the fastest rival's time over ours; for WASM, of the rivals that JavaScript can call.\nFrom \`npm run bench\` on ${results.hardware}.`,
  );

/** By the names of their markers in docs/performance.md. */
export const SECTIONS = {
  setup,
  ratios,
  compatible,
  targets,
  sealing,
  losses: lost,
  memory,
  floor,
};
