/** Prints a row for each case on the current backend, and fails if one misses its target. */
import { load } from '../../test/support/library.mjs';
import { mean, ratioMargin } from '../statistics.mjs';
import { CASES } from './cases.mjs';

const [WARM_ROUNDS, ROUNDS] = [6, 16];
const backend = load('ringkex').backend();
const only = new RegExp(process.argv[2] ?? '', 'i');

let missed = false;
for (const { name, rival, start, most } of CASES.filter(({ name }) => only.test(name))) {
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
  const misses = ours / theirs > most[backend];
  const target = most[backend] ? `${most[backend]}${misses ? ', missed' : ''}` : '';
  const cells = [name, backend, ours.toFixed(0), rival, theirs.toFixed(0), ratio, target];
  console.log(`| ${cells.join(' | ')} |`);
  missed ||= misses;
}
// The servers are still listening.
process.exit(missed ? 1 : 0);
