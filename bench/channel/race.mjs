/** Prints the row of one case on the current backend. */
import { load } from '../../support/library.mjs';
import { mean, ratioMargin } from '../statistics.mjs';
import { CASES } from './cases.mjs';

/** V8 optimises a function after some thousands of calls, which the first rounds give it. */
const [WARM_ROUNDS, ROUNDS] = [30, 30];
const backend = load('ringkex').backend();
const { name, rival, start } = CASES[process.argv[2]];

const { count, ...contenders } = await start();
const times = { ours: [], theirs: [] };
for (let round = -WARM_ROUNDS; round < ROUNDS; round++) {
  for (const side of round % 2 ? ['ours', 'theirs'] : ['theirs', 'ours']) {
    const before = performance.now();
    await contenders[side](count);
    if (round >= 0) times[side].push((1000 * (performance.now() - before)) / count);
  }
}
const [ours, theirs] = [mean(times.ours), mean(times.theirs)];
const ratio = `${(ours / theirs).toFixed(2)} ± ${ratioMargin(times.ours, times.theirs).toFixed(2)}`;
const cells = [
  name,
  backend,
  Number(ours.toPrecision(3)),
  rival,
  Number(theirs.toPrecision(3)),
  ratio,
];
console.log(`| ${cells.join(' | ')} |`);
// A server may still be listening.
process.exit();
