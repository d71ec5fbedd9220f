/** What is read off the rows of a run. A row is one piece of work in one runtime. */

export const contenderOf = (row, id) => row?.contenders.find((contender) => contender.id === id);
export const withRole = (row, role) =>
  row.contenders.filter((contender) => contender.role === role);
export const rowOf = ({ rows }, runtime, id) =>
  rows.find((row) => row.runtime === runtime && row.id === id);

/** Three significant digits, or a whole number. */
export const digits = (value) =>
  Math.abs(value) >= 99.95 ? value.toFixed(0) : value.toPrecision(3);

/** Two significant digits, for the docs. `round` chooses the direction. */
export function twoDigits(value, round = Math.round) {
  const [mantissa, exponent] = value.toExponential(9).split('e');
  const rounded = Number(`${round(Number(`${mantissa}e1`))}e${exponent - 1}`);
  return Math.abs(rounded) >= 10 ? rounded.toFixed(0) : rounded.toPrecision(2);
}

/** Rounded down, so that a lead is never overstated. */
export const times = (ratio) => `${(Math.floor(ratio * 100) / 100).toFixed(2)}x`;

/**
 * The rivals that a backend's users could choose instead. Code called from Rust is the addon's
 * match, and plain JavaScript runs only where nothing compiled does.
 */
export function rivalsOf(row, ours) {
  const inReach = {
    native: () => true,
    wasm: (id) => !id.endsWith('-native'),
    js: (id) => id === 'noble',
  }[ours.id];
  return withRole(row, 'rival').filter(({ id }) => inReach(id));
}

/** The contender with the least figure, if there is any. */
export const best = (contenders) => contenders.toSorted((a, b) => a.value - b.value)[0];

/** Each of our figures that some rival betters, with those rivals. */
export const losses = ({ rows }) =>
  rows.flatMap((row) =>
    withRole(row, 'ours')
      .map((ours) => ({
        row,
        ours,
        rivals: rivalsOf(row, ours).filter((rival) => rival.value < ours.value),
      }))
      .filter(({ rivals }) => rivals.length > 0),
  );
