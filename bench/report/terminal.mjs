/** Prints a row as soon as it is measured. */
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { margin } from '../statistics.mjs';
import { digits, judgeCeilings, judgeTargets, times, withRole } from './figures.mjs';

const spread = ({ samples, value }) =>
  samples.length < 3 ? '' : `±${((100 * margin(samples)) / value).toFixed(0)}%`;

export const line = ([name, ...cells]) =>
  `  ${name.padEnd(32)}${cells.map((cell) => cell.padStart(11)).join('')}`;

export function printRow(row) {
  const ours = withRole(row, 'ours').filter(({ id }) => id !== 'js');
  console.log(line(['', row.unit, '', ...ours.map(({ id }) => `÷ ${BACKEND_NAMES[id]}`)]));
  for (const contender of row.contenders) {
    const ratios = ours.map((backend) => times(contender.value / backend.value));
    console.log(line([contender.name, digits(contender.value), spread(contender), ...ratios]));
  }
}

export function printTargets(results) {
  const targets = judgeTargets(results).filter(({ measured }) => measured);
  if (targets.length > 0) console.log('\nTargets');
  for (const { measured, atLeast, met } of targets) {
    const { row, ours, rival, ratio } = measured;
    const race = `${row.runtime} ${row.id}: ${BACKEND_NAMES[ours.id]} against ${rival.name}`;
    console.log(
      `  ${met ? 'met   ' : 'MISSED'} ${times(ratio).padStart(7)} of ${`${atLeast}x`.padEnd(4)}  ${race}`,
    );
  }
  const ceilings = judgeCeilings(results);
  if (ceilings.length > 0) console.log('\nCeilings');
  for (const { row, ours, floor, ratio, atMost, met } of ceilings) {
    const race = `${row.runtime} ${row.id}: ${BACKEND_NAMES[ours.id]} over ${floor.name}`;
    console.log(
      `  ${met ? 'met   ' : 'MISSED'} ${ratio.toFixed(2).padStart(6)}x of ${`${atMost}x`.padEnd(4)}  ${race}`,
    );
  }
}
