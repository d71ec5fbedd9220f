/**
 * npm run soak [-- --exchanges=1000000 --threads=3 --built BACKEND...]: exchanges with every
 * scheme in turn, on each compiled backend. --built uses dist/ as it is.
 */
import { parseArgs } from 'node:util';
import { run } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';

/**
 * V8 doubles its young generation a few times, at any point in a run, and each doubling leaves more
 * dead arrays waiting for a collection. Starting at Node 20's limit makes that part of the warm-up.
 */
const FIXED_YOUNG_GENERATION = ['--min-semi-space-size=16', '--max-semi-space-size=16'];

const { values, positionals } = parseArgs({
  options: {
    exchanges: { type: 'string', default: '1000000' },
    threads: { type: 'string', default: '3' },
    built: { type: 'boolean' },
  },
  allowPositionals: true,
});
for (const name of ['exchanges', 'threads']) {
  if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} must be a positive integer`);
}

const noAddon = !values.built && (await setUp());
if (noAddon) console.error(`The addon was not built: ${noAddon}.`);
const compiled = noAddon ? ['wasm'] : ['native', 'wasm'];

console.log('| Backend | Exchanges | Disagreements | Memory after warm-up | Largest drift |');
console.log('|---|--:|--:|--:|--:|');
for (const backend of positionals.length > 0 ? positionals : compiled) {
  const args = [
    ...FIXED_YOUNG_GENERATION,
    'checks/safety/soak/backend.mjs',
    values.exchanges,
    values.threads,
  ];
  const env = { ...process.env, RINGKEX_BACKEND: backend };
  if (!run(process.execPath, args, { env })) process.exitCode = 1;
}
