/**
 * Prints, as Markdown, the time from before the import to the end of the first X-Wing exchange, in
 * a fresh Node process and a fresh Chromium page: ours and noble's in turn, and the median of each.
 *
 *     node bench/suites/cold-start.mjs [--rounds 15] [node] [chromium]
 *
 * It measures dist as it stands: run `npm run build` first.
 */
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { capture, fromRoot, installPackages, root } from '../../tools/lib/project.mjs';
import { findChromium, findNode26 } from '../../test/support/needs.mjs';

const { values, positionals } = parseArgs({
  options: { rounds: { type: 'string', default: '15' } },
  allowPositionals: true,
});
const rounds = Number(values.rounds);
if (
  !Number.isInteger(rounds) ||
  rounds < 1 ||
  positionals.some((name) => !/^(node|chromium)$/.test(name))
) {
  console.error('Usage: node bench/suites/cold-start.mjs [--rounds 15] [node] [chromium]');
  process.exit(1);
}
const wanted = (name) => positionals.length === 0 || positionals.includes(name);
['test', 'bench'].forEach(installPackages);

const OURS = {
  folder: root,
  from: 'ringkex',
  names: 'xwing, backend',
  exchange: `const { publicKey, privateKey } = api.xwing.generateKeyPair();
    const { ciphertext, sharedSecret } = api.xwing.encapsulate(publicKey.toBytes());
    const same = api.xwing.decapsulate(privateKey, ciphertext);`,
};
const NOBLE = {
  folder: fromRoot('bench'),
  from: '@noble/post-quantum/hybrid.js',
  names: 'ml_kem768_x25519',
  exchange: `const { publicKey, secretKey } = api.ml_kem768_x25519.keygen();
    const { cipherText, sharedSecret } = api.ml_kem768_x25519.encapsulate(publicKey);
    const same = api.ml_kem768_x25519.decapsulate(cipherText, secretKey);`,
};

/** An expression that resolves to `{ time, backend }`. */
const timed = ({ exchange }, from) => `(async () => {
  const start = performance.now();
  const api = await import('${from}');
  ${exchange}
  const time = performance.now() - start;
  if (String(same) !== String(sharedSecret)) throw new Error('the secrets differ');
  return { time, backend: api.backend?.() };
})()`;

const median = (samples) =>
  samples.map(({ time }) => time).sort((a, b) => a - b)[samples.length >> 1];

/** Runs the samplers in turn, and prints a row for each but the last, which is noble's. */
async function compare(runtime, samplers) {
  const samples = samplers.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, sample] of samplers.entries()) samples[i].push(await sample());
  }
  const noble = median(samples.pop());
  for (const own of samples) {
    const time = median(own);
    const cells = [
      `${time.toFixed(1)} ms`,
      `${noble.toFixed(1)} ms`,
      `${(noble / time).toFixed(1)}x`,
    ];
    console.log(`| ${runtime} | \`${own[0].backend}\` | ${cells.join(' | ')} |`);
  }
}

async function inNode(node) {
  const sampler = (contender, backend = '') => {
    const text = `console.log(JSON.stringify(await ${timed(contender, contender.from)}))`;
    const options = { cwd: contender.folder, env: { ...process.env, RINGKEX_BACKEND: backend } };
    return async () =>
      JSON.parse(await capture(node, ['--input-type=module', '-e', text], options));
  };
  const version = (await capture(node, ['-p', 'process.versions.node'])).trim();
  await compare(`Node ${version}`, [sampler(OURS), sampler(OURS, 'wasm'), sampler(NOBLE)]);
}

/** Each is one minified bundle from loopback, in a new context: a new process, with no cache. */
async function inChromium(path) {
  const { launchChromium, serve } = await import('../../test/support/browser.mjs');
  const { bundle } = await import('../../test/support/bundle.mjs');
  const minified = async ({ folder, from, names }) =>
    (await bundle(`export { ${names} } from '${from}';`, folder, { minify: true, format: 'esm' }))
      .text;
  const server = await serve({
    '/ours.js': await minified(OURS),
    '/noble.js': await minified(NOBLE),
  });
  const browser = await launchChromium(path);
  const sampler = (contender, file) => async () => {
    const context = await browser.createBrowserContext();
    const page = await context.newPage();
    await page.goto(server.url);
    const sample = await page.evaluate(timed(contender, file));
    await context.close();
    return sample;
  };
  try {
    const version = /\d+/.exec(await browser.version())[0];
    await compare(`Chromium ${version}`, [sampler(OURS, '/ours.js'), sampler(NOBLE, '/noble.js')]);
  } finally {
    await Promise.all([browser.close(), server.close()]);
  }
}

console.log("| Runtime | Backend | ringkex | noble | noble's time over ours |");
console.log('| --- | --- | --: | --: | --: |');
if (wanted('node')) {
  for (const node of new Set([process.execPath, findNode26()])) {
    if (node) await inNode(node);
    else console.error('Skipped: Node 26 is missing');
  }
}
if (wanted('chromium')) {
  if (findChromium()) await inChromium(findChromium());
  else console.error('Skipped: Chromium is missing');
}
console.log(`\nMedians of ${rounds}, on ${cpus()[0].model.trim()}.`);
