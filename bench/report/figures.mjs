/** What is read off the rows of a run. A row is one piece of work in one runtime. */
import { ratioMargin } from '../statistics.mjs';
import { CEILINGS, TARGETS } from '../targets.mjs';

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

/** Rounded down, so that a ratio just short of its target never prints as the target. */
export const times = (ratio) => `${(Math.floor(ratio * 100) / 100).toFixed(2)}x`;

const compare = (row, ours, rival) => ({
  row,
  ours,
  rival,
  ratio: rival.value / ours.value,
  margin: ratioMargin(rival.samples, ours.samples),
});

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

/** A target over many rows and every JavaScript or WASM rival: the closest race decides. */
function closestRace({ rows }, { runtime, covers, backend }) {
  const races = rows
    .filter((row) => row.runtime === runtime && covers(row.id) && contenderOf(row, backend))
    .flatMap((row) =>
      withRole(row, 'rival')
        .filter(({ id }) => id !== 'webcrypto')
        .map((rival) => compare(row, contenderOf(row, backend), rival)),
    );
  return races.sort((a, b) => a.ratio - b.ratio)[0];
}

function namedRace(results, target) {
  const row = rowOf(results, target.runtime, target.row);
  const [ours, rival] = [target.backend, target.rival].map((id) => contenderOf(row, id));
  return ours && rival && compare(row, ours, rival);
}

/** Every target, with `measured` if this run has both of its sides. */
export const judgeTargets = (results) =>
  TARGETS.map((target) => {
    const measured = (target.covers ? closestRace : namedRace)(results, target);
    return { ...target, measured, met: measured?.ratio >= target.atLeast };
  });

/** The ceilings that this run has both sides of, each with its `ratio` of our time to the floor's. */
export const judgeCeilings = (results) =>
  CEILINGS.flatMap((ceiling) => {
    const row = rowOf(results, ceiling.runtime, ceiling.row);
    const [ours, floor] = [ceiling.backend, ceiling.floor].map((id) => contenderOf(row, id));
    if (!ours || !floor) return [];
    const [ratio, margin] = [ours.value / floor.value, ratioMargin(ours.samples, floor.samples)];
    return { ...ceiling, row, ours, floor, ratio, margin, met: ratio <= ceiling.atMost };
  });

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
