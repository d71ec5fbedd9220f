/** Builds and runs the small C programs that test kernels which no public call isolates. */
import { AVX2_FLAGS } from '../../tools/targets/addon.mjs';
import { compile, findCompiler, link } from '../../tools/compile/compile.mjs';
import { capture } from '../../tools/lib/project.mjs';
import { need } from './needs.mjs';
import { cpuReports } from './addon.mjs';

/** Compiler flags for each target of the vector layer that runs natively. */
export const TARGETS = {
  portable: ['-O2', '-DRK_PORTABLE'],
  avx2: ['-O2', ...AVX2_FLAGS],
  'interval, scalar': ['-O1', '-DRK_INTERVAL', '-DVEC_SCALAR'],
  'interval, 16 bytes': ['-O1', '-DRK_INTERVAL', '-DVEC_BYTES=16'],
  'interval, 32 bytes': ['-O1', '-DRK_INTERVAL', '-DVEC_BYTES=32'],
};

/**
 * Resolves to a function that runs the program, and rejects with its output if it fails.
 * The program is stopped if its test times out.
 */
export async function buildProgram(context, sources, flags) {
  const cc = need(context, await findCompiler(process.env.CC || 'cc'), 'a C compiler');
  if (flags.includes('-mavx2')) need(context, cpuReports('avx2'), 'a CPU with AVX2');
  const program = await link(cc, await compile(cc, sources, flags), ['-lm']);
  return (...args) => capture(program, args.map(String), { signal: context.signal });
}
