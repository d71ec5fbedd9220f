/** Prints a row as soon as it is measured. */
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { margin } from '../statistics.mjs';
import { digits, times, withRole } from './figures.mjs';

const spread = ({ samples, value }) =>
  samples.length < 3 ? '' : `±${((100 * margin(samples)) / value).toFixed(0)}%`;

export const line = ([name, ...cells]) =>
  `  ${name.padEnd(36)}${cells.map((cell) => cell.padStart(11)).join('')}`;

export function printRow(row) {
  const ours = withRole(row, 'ours').filter(({ id }) => id !== 'js');
  console.log(line(['', row.unit, '', ...ours.map(({ id }) => `÷ ${BACKEND_NAMES[id]}`)]));
  for (const contender of row.contenders) {
    const ratios = ours.map((backend) => times(contender.value / backend.value));
    console.log(line([contender.name, digits(contender.value), spread(contender), ...ratios]));
  }
}
