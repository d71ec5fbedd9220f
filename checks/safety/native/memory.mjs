/** Runs memory.c on the object that goes into the addon. */
import { compile, link } from '../../../tools/compile/compile.mjs';
import { capture } from '../../../tools/lib/project.mjs';
import { compileHost } from './builds.mjs';

/** @type {(cc: import('../../../tools/compile/compile.mjs').Compiler) => Promise<{ findings: string[] }>} */
export async function checkMemoryFunctions(cc) {
  const flags = ['-O2', '-fno-builtin', '-U_FORTIFY_SOURCE'];
  const test = await compile(cc, ['checks/safety/native/memory.c'], flags);
  const program = await link(cc, [...test, ...(await compileHost(cc))], []);
  return { findings: (await capture(program, [])).split('\n').filter(Boolean) };
}
