/** The package's entry points, by their names under `ringkex/`. `npm run format` writes them into package.json. */

export const ENTRIES = ['index', 'keys', 'hpke', 'noise', 'channel', 'poly', 'research', 'testing'];

/** An entry point's source, below ts/ and with no ending. @type {(entry: string) => string} */
export const sourceOf = (entry) => `${entry === 'index' ? 'kem' : entry}/index`;

/** Each adds the JavaScript backend for some modules of the core. The build writes them. */
export const FALLBACKS = ['fallback', 'fallback/nist', 'poly/fallback', 'research/fallback'];

/** The entry that carries a module's JavaScript translation. @type {(module: string) => string} */
export const fallbackOf = (module) =>
  FALLBACKS.find((entry) => [`${module}/fallback`, `fallback/${module}`].includes(entry)) ??
  'fallback';
