/** The package's entry points, by their names under `ringkex/`. */

export const ENTRIES = [
  'index',
  'keys',
  'hpke',
  'noise',
  'channel',
  'noble',
  'poly',
  'research',
  'testing',
];

/** An entry point's source, below ts/ and with no ending. @type {(entry: string) => string} */
export const sourceOf = (entry) => `${entry === 'index' ? 'kem' : entry}/index`;

/**
 * Each adds the js backend for a family of the core's modules. `fallback` has all that no
 * other does. The build writes these entries.
 */
export const FAMILIES = ['fallback', 'fallback/nist', 'poly/fallback', 'research/fallback'];

/** The family that has a module's js module. @type {(module: string) => string} */
export const fallbackOf = (module) =>
  FAMILIES.find((entry) => [`${module}/fallback`, `fallback/${module}`].includes(entry)) ??
  'fallback';

/** Smaller parts of `fallback`, with their modules. @type {Record<string, string[]>} */
export const PARTS = {
  'fallback/xwing': ['xwing'],
  'fallback/mlkem': ['mlkem'],
  'fallback/keys': ['codec'],
  'fallback/hpke': ['hpke'],
  'fallback/channel': ['noise'],
  'fallback/noise': ['noise', 'noiseaes'],
};

export const FALLBACKS = [...FAMILIES, ...Object.keys(PARTS)];
