/** Prints a row of a race against another commit: one line for each backend. */
import { BACKEND_NAMES, earlierId } from '../contenders/ringkex.mjs';
import { mean, ratioMargin } from '../statistics.mjs';
import { contenderOf, digits, withRole } from './figures.mjs';
import { line } from './terminal.mjs';

/** Our figure over theirs, with two standard errors if there are samples to tell them from. */
export function ratioOf(ours, theirs) {
  if (ours.samples.length < 2) return { ratio: ours.value / theirs.value };
  return {
    ratio: mean(ours.samples) / mean(theirs.samples),
    margin: ratioMargin(ours.samples, theirs.samples),
  };
}

export function printComparison(row, commit) {
  console.log(line([row.unit, 'this tree', commit.slice(0, 7), 'ratio']));
  for (const ours of withRole(row, 'ours')) {
    const theirs = contenderOf(row, earlierId(ours.id));
    const cells = [BACKEND_NAMES[ours.id], digits(ours.value)];
    if (theirs) {
      const { ratio, margin } = ratioOf(ours, theirs);
      cells.push(digits(theirs.value), ratio.toFixed(3));
      if (margin !== undefined) cells.push(`± ${margin.toFixed(3)}`);
    }
    console.log(line(cells));
  }
}
