/**
 * Prints, as Markdown, what the sentinel costs a warm exchange in the browser build, and fails above 1%.
 * One copy of the package races itself with its sentinels on and off. The median round shows what
 * counting the calls costs. The checks are too rare to show above the garbage collector's pauses, so
 * they are counted and timed by themselves.
 */
import { join } from 'node:path';
import { installPackages, root } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';
import { hardware } from '../machine.mjs';
import { mean, median } from '../statistics.mjs';

await setUp();
installPackages('support');
const { bundle } = await import('../../support/bundle.mjs');

const MOST_SHARE = 0.01;
/**
 * These are counts of exchanges. The warm-up is long enough to get past the sentinel's frequent
 * early checks, and the timed part spans a whole number of its later intervals.
 */
const [WARM_UP, BATCH, ROUNDS] = [3000, 16, 1536];

const meter = (globalThis.sentinelMeter = { on: true, checks: [] });

const metered = (path) => `
  import { withSentinel as real } from ${JSON.stringify(path)};
  export * from ${JSON.stringify(path)};
  const meter = globalThis.sentinelMeter;
  export function withSentinel(core, name, exercise, answer) {
    const timed = (fold) => {
      const start = performance.now();
      exercise(fold);
      meter.checks.push(performance.now() - start);
    };
    const watched = real(core, name, timed, answer);
    return () => (meter.on ? watched() : core());
  }`;

const plugin = {
  name: 'meter',
  setup(bundler) {
    bundler.onResolve({ filter: /backend\/sentinel\.js$/, namespace: 'file' }, (request) => ({
      path: join(request.resolveDir, request.path),
      namespace: 'metered',
    }));
    bundler.onLoad({ filter: /./, namespace: 'metered' }, ({ path }) => ({
      contents: metered(path),
      resolveDir: root,
    }));
  },
};
const { text } = await bundle("export { mlkem768, xwing } from 'ringkex';", root, {
  format: 'esm',
  plugins: [plugin],
});
const { mlkem768, xwing } = await import(`data:text/javascript,${encodeURIComponent(text)}`);

const freshKey = (kem) => () => {
  const { publicKey, privateKey } = kem.generateKeyPair();
  kem.decapsulate(privateKey, kem.encapsulate(publicKey.toBytes()).ciphertext);
};

function reusedKey(kem) {
  const { publicKey, privateKey } = kem.generateKeyPair();
  return () => kem.decapsulate(privateKey, kem.encapsulate(publicKey).ciphertext);
}

function time(exchange, count, on) {
  meter.on = on;
  const start = performance.now();
  for (let i = 0; i < count; i++) exchange();
  return performance.now() - start;
}

const percent = (share) => `${(100 * share).toFixed(2)}%`;

function measure(name, exchange) {
  time(exchange, WARM_UP, true);
  meter.checks = [];
  const [on, off] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const times of Math.random() < 0.5 ? [on, off] : [off, on]) {
      times.push(time(exchange, BATCH, times === on));
    }
  }
  const { checks } = meter;
  const checking = (mean(checks) * checks.length) / (median(off) * ROUNDS);
  const counting = median(on.map((ms, round) => ms / off[round])) - 1;
  if (checking + counting >= MOST_SHARE) process.exitCode = 1;
  const cells = [
    name,
    ((1000 * median(off)) / BATCH).toFixed(0),
    (1000 * mean(checks)).toFixed(0),
    ((BATCH * ROUNDS) / checks.length).toFixed(0),
    ...[checking, counting].map(percent),
  ];
  console.log(`| ${cells.join(' | ')} |`);
}

console.log(`Node ${process.versions.node} on ${hardware()}\n`);
console.log('| KEM | Exchange, µs | Check, µs | Exchanges a check | Checking | Counting |');
console.log('| --- | --: | --: | --: | --: | --: |');
for (const kem of [mlkem768, xwing]) {
  measure(kem.name, freshKey(kem));
  measure(`${kem.name}, reused key`, reusedKey(kem));
}
