/** node bench/suites/ring-operations.mjs [--quick]: times the BFV example, ntt and dot. */
import { findNode26 } from '../../support/needs.mjs';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { hardware } from '../machine.mjs';
import { figure, markdown } from './time-products.mjs';

const rounds = process.argv.includes('--quick') ? 3 : 41;
const node = findNode26() ?? process.execPath;
const script = fromRoot('bench/suites/time-operations.mjs');
const runs = [];
for (const [backend, name] of [
  ['native', 'addon'],
  ['wasm', 'WASM'],
]) {
  const env = { ...process.env, RINGKEX_BACKEND: backend };
  runs.push({ name, ...JSON.parse(await capture(node, [script, `${rounds}`], { env })) });
}

const total = (times) => Object.values(times).reduce((sum, time) => sum + time);
const inMilliseconds = (times) =>
  [...Object.values(times), total(times)].map((time) => (time / 1000).toFixed(2));

console.log(`Node ${runs[0].version} on ${hardware()}; medians of ${rounds} rounds.\n`);
console.log(
  markdown(
    ['BFV, ms', ...Object.keys(runs[0].bfv.ours), 'Total', "Over node-seal's"],
    runs.flatMap(({ name, bfv: { ours, seal } }) => [
      [`The example, ${name}`, ...inMilliseconds(ours), (total(ours) / total(seal)).toFixed(2)],
      ['node-seal, in that run', ...inMilliseconds(seal), ''],
    ]),
  ),
);
console.log(
  markdown(
    ['Work', 'Against', ...runs.flatMap(({ name }) => [`${name}, µs`, 'Ratio'])],
    runs[0].pairs.map(({ work, against }, i) => [
      work,
      against,
      ...runs.flatMap(({ pairs }) => {
        const [time, other] = pairs[i].times;
        return [`${figure(time)} / ${figure(other)}`, (time / other).toFixed(2)];
      }),
    ]),
  ),
);
