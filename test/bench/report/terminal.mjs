/** Prints a row as soon as it is measured. */
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { quantile } from '../measure.mjs';
import { digits, figure, judgeTargets, times, withRole } from './figures.mjs';

function spread(contender) {
  if (contender.samples.length < 3) return '';
  const width = quantile(contender.samples, 0.75) - quantile(contender.samples, 0.25);
  return `±${((50 * width) / figure(contender)).toFixed(0)}%`;
}

const line = ([name, ...cells]) =>
  `  ${name.padEnd(32)}${cells.map((cell) => cell.padStart(11)).join('')}`;

export function printRow(row) {
  const ours = withRole(row, 'ours').filter(({ id }) => id !== 'js');
  console.log(line(['', row.unit, '', ...ours.map(({ id }) => `÷ ${BACKEND_NAMES[id]}`)]));
  for (const contender of row.contenders) {
    const ratios = ours.map((backend) => times(figure(contender) / figure(backend)));
    console.log(line([contender.name, digits(figure(contender)), spread(contender), ...ratios]));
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
}
