/**
 * Prints, as Markdown, the time from before the import to the end of the first X-Wing exchange, or
 * of the first sealed and opened message, in a fresh Node process and a fresh Chromium page. The
 * contenders take turns, and each figure is a median. --against races another commit, not noble.
 *
 * It measures dist as it stands: run `npm run build` first.
 */
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { findChromium, findNode26 } from '../../support/needs.mjs';
import {
  capture,
  fromRoot,
  installPackages,
  root,
  writeIfChanged,
} from '../../tools/lib/project.mjs';
import { buildCommit, findCommit } from '../earlier.mjs';
import { median } from '../statistics.mjs';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '15' }, against: { type: 'string' } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
const commit = values.against && findCommit(values.against);
if (
  !Number.isInteger(rounds) ||
  rounds < 1 ||
  (values.against !== undefined && !commit) ||
  positionals.some((name) => !/^(native|wasm|node|chromium)$/.test(name))
) {
  console.error(
    'Usage: npm run bench -- cold-start [--rounds 15] [--against COMMIT] [node|native|wasm] [chromium]',
  );
  process.exit(1);
}
const wanted = (...names) =>
  positionals.length === 0 || names.some((name) => positionals.includes(name));
['support', 'bench'].forEach(installPackages);

/** Each `run` has the names that it imports, and leaves two equal arrays in `sent` and `received`. */
const EXCHANGE = {
  imports: { ringkex: 'xwing, backend' },
  run: `const { publicKey, privateKey } = xwing.generateKeyPair();
    const { ciphertext, sharedSecret: sent } = xwing.encapsulate(publicKey.toBytes());
    const received = xwing.decapsulate(privateKey, ciphertext);`,
};
const MESSAGE = {
  imports: { ...EXCHANGE.imports, 'ringkex/hpke': 'seal, open' },
  run: `const { publicKey, privateKey } = xwing.generateKeyPair();
    const sent = new Uint8Array(100).fill(7);
    const received = await open(privateKey, await seal(publicKey, sent));`,
};
const NOBLE = {
  imports: { '@noble/post-quantum/hybrid.js': 'ml_kem768_x25519' },
  run: `const { publicKey, secretKey } = ml_kem768_x25519.keygen();
    const { cipherText, sharedSecret: sent } = ml_kem768_x25519.encapsulate(publicKey);
    const received = ml_kem768_x25519.decapsulate(cipherText, secretKey);`,
};
const EMPTY = { imports: { empty: 'sent, received' }, run: '' };

const scratch = mkdtempSync(join(tmpdir(), 'ringkex-cold-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder in which `name` is installed from `source`. */
function appWith(name, source) {
  const app = mkdtempSync(join(scratch, 'app-'));
  const link = join(app, 'node_modules', name);
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(source, link, 'junction');
  return app;
}

function emptyPackage() {
  const folder = join(scratch, 'empty');
  writeIfChanged(join(folder, 'package.json'), '{ "type": "module", "exports": "./index.js" }');
  writeIfChanged(join(folder, 'index.js'), 'export const sent = 0, received = 0;');
  return folder;
}

const NOBLE_PACKAGE = '@noble/post-quantum';
const empty = { ...EMPTY, app: appWith('empty', emptyPackage()) };
const ours = appWith('ringkex', root);
const theirs = commit
  ? appWith('ringkex', buildCommit(commit))
  : appWith(NOBLE_PACKAGE, fromRoot('bench/node_modules', NOBLE_PACKAGE));
const WORKS = [
  { name: 'Exchange', own: EXCHANGE, rival: commit ? EXCHANGE : NOBLE },
  { name: 'Message', own: MESSAGE, rival: commit ? MESSAGE : undefined },
];

/** An expression that resolves to the milliseconds in all and after the imports, and the backend. */
const timed = ({ imports, run }) => `(async () => {
  const start = performance.now();
  ${Object.entries(imports)
    .map(([from, names]) => `const { ${names} } = await import('${from}');`)
    .join('\n')}
  const imported = performance.now();
  ${run}
  const end = performance.now();
  if (String(sent) !== String(received)) throw new Error('the two sides differ');
  return { all: end - start, after: end - imported, on: typeof backend === 'function' && backend() };
})()`;

/** Runs the samplers in turn, and resolves to the medians of each. */
async function race(samplers) {
  const samples = samplers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, sample] of samplers.entries()) if (sample) samples[i].push(await sample());
  }
  return samples.map(
    (list) =>
      list[0] && {
        all: median(list.map(({ all }) => all)),
        after: median(list.map(({ after }) => after)),
        on: list[0].on,
      },
  );
}

const ms = (time) => time.toFixed(1);
const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

/** `samplerOf` makes a function that times one contender in a process or page of its own. */
async function compare(runtime, samplerOf) {
  const contenders = WORKS.flatMap(({ own, rival }) => [
    { ...own, app: ours },
    rival && { ...rival, app: theirs },
  ]);
  const [floor, ...results] = await race(
    await Promise.all([empty, ...contenders].map((each) => each && samplerOf(each))),
  );
  for (const [i, { name }] of WORKS.entries()) {
    const [own, rival] = results.slice(2 * i);
    const cells = [runtime, `\`${own.on}\``, name, ms(floor.all), ms(own.all), ms(own.after)];
    if (commit) {
      const ratios = [(own.all - floor.all) / (rival.all - floor.all), own.after / rival.after];
      printRow(...cells, ms(rival.all), ms(rival.after), ...ratios.map((r) => r.toFixed(2)));
    } else printRow(...cells, rival ? ms(rival.all) : '');
  }
}

async function inNode(node, backend) {
  const version = (await capture(node, ['-p', 'process.versions.node'])).trim();
  await compare(`Node ${version}`, (contender) => {
    const program = join(mkdtempSync(join(contender.app, 'program-')), 'main.mjs');
    // Node loads its console at the first mention, which must come after the measurement.
    const text = `const sample = await ${timed(contender)};\nconsole.log(JSON.stringify(sample));`;
    writeIfChanged(program, text);
    const env = { ...process.env, RINGKEX_BACKEND: backend };
    return async () => JSON.parse(await capture(node, [program], { env }));
  });
}

/** For a while after a page opens, the browser is starting other processes on the same cores. */
const SETTLING_MS = 700;

/** Each is one minified bundle from loopback, in a new context: a new process, with no cache. */
async function inChromium(path) {
  const { launchChromium, serve } = await import('../../support/browser.mjs');
  const { bundle } = await import('../../support/bundle.mjs');
  const browser = await launchChromium(path);
  const servers = [];
  async function samplerOf({ imports, run, app }) {
    const source = Object.entries(imports)
      .map(([from, names]) => `export { ${names} } from '${from}';`)
      .join('');
    const { text } = await bundle(source, app, { minify: true, format: 'esm' });
    const server = await serve({ '/bundle.js': text });
    servers.push(server);
    const script = timed({ imports: { '/bundle.js': Object.values(imports).join() }, run });
    return async () => {
      const context = await browser.createBrowserContext();
      const page = await context.newPage();
      await page.goto(server.url);
      await sleep(SETTLING_MS);
      const sample = await page.evaluate(script);
      await context.close();
      return sample;
    };
  }
  try {
    await compare(`Chromium ${/\d+/.exec(await browser.version())[0]}`, samplerOf);
  } finally {
    await Promise.all([browser, ...servers].map((each) => each.close()));
  }
}

const figures = [
  ...['Empty package', 'ringkex', 'Of that, after the import'],
  ...(commit
    ? [
        values.against,
        'After its import',
        'Ratio, less the empty package',
        'Ratio after the import',
      ]
    : ['noble']),
];
printRow('Runtime', 'Backend', 'First', ...figures);
printRow('---', '---', '---', ...figures.map(() => '--:'));
for (const node of new Set([process.execPath, findNode26()])) {
  if (!node) console.error('Skipped: Node 26 is missing');
  if (node && wanted('node', 'native')) await inNode(node, '');
  if (node && wanted('node', 'wasm')) await inNode(node, 'wasm');
}
if (wanted('chromium')) {
  if (findChromium()) await inChromium(findChromium());
  else console.error('Skipped: Chromium is missing');
}
console.log(`\nMilliseconds: medians of ${rounds}, on ${cpus()[0].model.trim()}.`);
