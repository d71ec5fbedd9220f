/** The package's entry points, by their names under `ringkex/`. */
import { existsSync } from 'node:fs';
import { fromRoot } from './project.mjs';

/** Each is the file of that name in ts/. */
export const ENTRIES = ['index', 'keys', 'hpke', 'poly', 'research', 'testing'].filter((name) =>
  existsSync(fromRoot(`ts/${name}.ts`)),
);

/** Each adds the JavaScript backend for some modules of the core. The build writes them. */
export const FALLBACKS = ['fallback', 'poly/fallback', 'research/fallback'];

/** The entry that carries a module's JavaScript translation. @type {(module: string) => string} */
export const fallbackOf = (module) =>
  FALLBACKS.find((entry) => entry === `${module}/fallback`) ?? 'fallback';
