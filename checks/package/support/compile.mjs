/** Type-checks a user's files against the installed package. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ENTRIES, FALLBACKS } from '../../../tools/lib/entries.mjs';
import { app, execute, write } from './project.mjs';

export async function passes(args, cwd) {
  const { status, stdout, stderr } = await execute(process.execPath, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

export function compile(name, tsc, files, options) {
  const compilerOptions = { strict: true, noEmit: true, target: 'es2022', types: [], ...options };
  const tsconfig = JSON.stringify({ compilerOptions });
  return passes([tsc], write(join(app, name), { ...files, 'tsconfig.json': tsconfig }));
}

export const typedProgram = () => readFileSync(join(app, 'typed.ts'));

export const EVERY_ENTRY = [...ENTRIES, ...FALLBACKS]
  .map((name, i) => `export * as m${i} from 'ringkex${name === 'index' ? '' : `/${name}`}';`)
  .join('\n');
