import { readFileSync } from 'node:fs';
import { fromRoot } from '../../../tools/lib/project.mjs';

/** The entries of core-c/public_values.h, in the order of its enum. */
export const PUBLIC_VALUES = [
  ...readFileSync(fromRoot('core-c/public_values.h'), 'utf8').matchAll(/\bX\((\w+),[\s\\]*"/g),
].map(([, name]) => name);
