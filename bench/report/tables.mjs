/** The generated Markdown of the README, docs/performance.md and docs/internals/benchmark.md. */
import { CASES, COMPATIBLE_CASES, REQUEST_CASE, SCHEMES, caseById } from '../cases.mjs';
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { permutationsPerExchange } from '../floor/floor.mjs';
import { best, contenderOf, losses, rivalsOf, rowOf, twoDigits, withRole } from './figures.mjs';

const HEADLINE_ROWS = [
  'seal/x-wing/short',
  'seal/x-wing/chacha',
  'ml-kem-768/exchange',
  'x-wing/exchange',
  'mlkem768-p256/exchange',
  'product/1024-12289',
  'product/8192-4x59bit',
];
const MESSAGE_ROWS = [...CASES, REQUEST_CASE].filter(({ message }) => message).map(({ id }) => id);
const RATIO_ROWS = [
  ...SCHEMES.map(({ id }) => `${id}/exchange`),
  'ml-kem-768/encapsulate',
  'ml-kem-768/decapsulate',
  'product/1024-12289',
  'product/1024-16760833',
  'product/8192-49bit',
  'product/8192-4x59bit',
  ...MESSAGE_ROWS,
  ...COMPATIBLE_CASES.map(({ id }) => id),
];
const BROWSERS = ['chromium', 'firefox'];
const COMPILED = ['native', 'wasm'];
const IN_A_SENTENCE = { native: 'the addon', wasm: 'WASM', js: 'the `js` backend' };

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
const firstRuntime = (results) => Object.keys(results.runtimes)[0];
const rowsOf = (results, ids) =>
  ids.map((id) => rowOf(results, firstRuntime(results), id)).filter(Boolean);

/** Ratios are rounded against us: a lead down, and a loss up. */
const lead = (ratio) => `${twoDigits(ratio, Math.floor)}x`;
const loss = (ratio) => `${twoDigits(ratio, Math.ceil)}x`;

/** The least and the greatest of some of our times over others'. */
const range = (ratios) =>
  distinct([Math.min(...ratios), Math.max(...ratios)].map(loss)).join(' to ');

/** The items in lists that share a key, in the order in which the keys first appear. */
const groups = (items, keyOf) =>
  distinct(items.map(keyOf)).map((key) => items.filter((item) => keyOf(item) === key));

/** The docs say that a Rust rival is built as our backend is, so only an exception is named. */
const rivalName = ({ name }, backend) =>
  name
    .replace(backend === 'native' ? ', native' : ' as WASM', '')
    .replace(' on WebCrypto', '')
    .replace('@noble/post-quantum', 'noble');

/** A backend's race with its fastest rival, if the row has both. A `ratio` above 1 is a lead. */
function closestRace(row, backend) {
  const ours = contenderOf(row, backend);
  const rival = ours && best(rivalsOf(row, ours));
  return rival && { rival: rivalName(rival, backend), ratio: rival.value / ours.value };
}

/** A KEM's sizes and operations count as one kind of work. */
const kindOf = (row) => caseById(row.id).scheme?.name.replace(/-\d+$/, '') ?? row.name;

function topicOf(row) {
  const { ring, message } = caseById(row.id);
  return ring ? 'polynomial products' : message ? 'sealed messages' : kindOf(row);
}

/** Names every rival that won a timed case in any runtime, since the headline has few of them. */
function winners(results) {
  const wins = losses(results)
    .filter(({ row }) => caseById(row.id))
    .flatMap(({ row, ours, rivals }) =>
      rivals.map((rival) => ({
        who: `${rivalName(rival, ours.id)} beats ${IN_A_SENTENCE[ours.id]}`,
        topic: topicOf(row),
      })),
    );
  const sentences = groups(wins, ({ who }) => who).map((group) => {
    const topics = new Intl.ListFormat('en-GB').format(distinct(group.map(({ topic }) => topic)));
    return `${group[0].who} at ${topics}.`;
  });
  return (
    sentences.length > 0 &&
    paragraphs(
      'At some sizes or in some runtimes, [a rival is faster](docs/performance.md#where-ringkex-loses):',
      list(sentences),
    )
  );
}

function headline(results) {
  const cell = (row, backend) => {
    const ours = contenderOf(row, backend);
    const race = closestRace(row, backend);
    if (!race) return ours ? `${figure(ours)} µs` : '';
    if (race.ratio >= 1 && race.ratio < 1.1) return `${figure(ours)} µs, level with ${race.rival}`;
    const verdict =
      race.ratio >= 1 ? `${lead(race.ratio)} faster` : `${loss(1 / race.ratio)} **slower**`;
    return `${figure(ours)} µs, ${verdict} than ${race.rival}`;
  };
  const lines = rowsOf(results, HEADLINE_ROWS).map((row) => [
    row.name,
    ...COMPILED.map((backend) => cell(row, backend)),
  ]);
  if (lines.length === 0) return '';
  return paragraphs(
    table([`In ${majorVersion(results, firstRuntime(results))}`, 'Addon', 'WASM'], lines),
    `From \`npm run bench\` on ${results.hardware}.`,
    winners(results),
  );
}

/** Our times and leads in the run's first runtime, and WASM's leads in browsers. `lost` sizes the losses. */
function ratios(results) {
  const verdict = (row, backend) => {
    const race = closestRace(row, backend);
    if (!race) return '';
    return race.ratio >= 1 ? `${lead(race.ratio)} ${race.rival}` : '**slower**';
  };
  const timed = (row, backend) => {
    const [time, words] = [figure(contenderOf(row, backend)), verdict(row, backend)];
    return words ? `${time} (${words})` : time;
  };
  const browsers = BROWSERS.filter((runtime) => runtime in results.runtimes);
  const first = majorVersion(results, firstRuntime(results));
  return table(
    [
      'Work',
      `Addon in ${first}, µs`,
      `WASM in ${first}, µs`,
      ...browsers.map((runtime) => `WASM in ${majorVersion(results, runtime)}`),
    ],
    rowsOf(results, RATIO_ROWS).map((row) => [
      row.name,
      ...COMPILED.map((backend) => timed(row, backend)),
      ...browsers.map((runtime) => verdict(rowOf(results, runtime, row.id), 'wasm')),
    ]),
  );
}

function lost(results) {
  const all = losses(results);
  const timed = all.filter(({ row }) => caseById(row.id));
  const lines = groups(timed, ({ row, ours }) => `${kindOf(row)} ${ours.id}`).map((group) => [
    kindOf(group[0].row),
    BACKEND_NAMES[group[0].ours.id],
    distinct(group.map(({ ours, rivals }) => rivalName(best(rivals), ours.id))).join('; '),
    range(group.map(({ ours, rivals }) => ours.value / best(rivals).value)),
  ]);
  const firstCalls = all.filter(({ row }) => row.id === 'first-call');
  const sooner = groups(firstCalls, ({ ours }) => ours.id).map((group) => {
    const names = group.flatMap(({ ours, rivals }) => rivals.map((r) => rivalName(r, ours.id)));
    return `Against ${IN_A_SENTENCE[group[0].ours.id]}:  ${distinct(names).join(', ')}`;
  });
  return paragraphs(
    table(['Work', 'Backend', 'Faster rival', '>We are slower by'], lines) ||
      'No rival was faster in this run.',
    sooner.length > 0 &&
      'These libraries load and finish their first ML-KEM-768 exchange sooner than we do, in at least one runtime:',
    list(sooner),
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
      rival ? `${figure(rival)} (${rivalName(rival)})` : '',
    ];
  });
  const where = `In ${majorVersion(results, rows[0].runtime)}`;
  return table([where, '>Addon', '>WASM', '>`js`', '>noble', 'Smallest rival'], lines);
}

/** Each ML-KEM exchange over its Keccak permutations alone, as a range over the runtimes. */
function keccakFloors(results) {
  const distances = (id, backend) =>
    results.rows
      .filter((row) => row.id === `${id}/exchange`)
      .flatMap((row) => {
        const [ours, keccak] = [backend, `floor-${backend}`].map((name) => contenderOf(row, name));
        return ours && keccak ? [ours.value / keccak.value] : [];
      });
  return SCHEMES.flatMap(({ id, name, size }) => {
    const found = COMPILED.map((backend) => distances(id, backend));
    if (found.flat().length === 0) return [];
    const cells = found.map((each) => (each.length > 0 ? range(each) : ''));
    return [[`${name} exchange`, `${permutationsPerExchange(size)} permutations`, ...cells]];
  });
}

/** Each sealed message over its KEM alone, or a long one over its cipher alone. */
function messageFloors(results) {
  return rowsOf(results, MESSAGE_ROWS).flatMap((row) => {
    const floors = COMPILED.map(
      (backend) => contenderOf(row, `floor-kem-${backend}`) ?? contenderOf(row, 'floor-cipher'),
    );
    if (!floors.some(Boolean)) return [];
    const cells = COMPILED.map((backend, i) => {
      const ours = contenderOf(row, backend);
      return ours && floors[i] ? `${(ours.value / floors[i].value).toFixed(2)}x` : '';
    });
    return [[row.name, floors.find(Boolean).name.replace(/,.*/, ''), ...cells]];
  });
}

const floor = (results) =>
  table(
    ['Work', 'Compared with', '>Addon', '>WASM'],
    [...keccakFloors(results), ...messageFloors(results)],
  );

const setup = (results) =>
  list([
    `Command: \`${results.command}\``,
    `Hardware: ${results.hardware}`,
    `Runtimes: ${Object.values(results.runtimes).join(', ')}`,
    `Rivals: ${results.rivals.join(', ')}`,
    ...results.skipped.map((reason) => `Skipped: ${reason.split(/[;\n]/)[0]}`),
  ]);

/** Each page's generated sections, by the names of their markers. */
export const SECTIONS = {
  'README.md': { headline },
  'docs/performance.md': { setup, ratios, losses: lost, memory },
  'docs/internals/benchmark.md': { floor },
};
