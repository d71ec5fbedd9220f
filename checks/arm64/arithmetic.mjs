/** Tests on NEON what the interval proof assumes: the vector operations, and the lemmas about them. */
import { compile, link } from '../../tools/compile/compile.mjs';
import { capture } from '../../tools/lib/project.mjs';
import { ARM64_FLAGS, OLDEST_CPU, emulator, linkArm64 } from '../../support/arm64.mjs';

async function outputOnNeon(cc, source, ...args) {
  const program = await linkArm64(cc, await compile(cc, [source], ['-O3', ...ARM64_FLAGS]));
  const [qemu, ...options] = emulator(OLDEST_CPU);
  return capture(qemu, [...options, program, ...args]);
}

export async function checkLayer(cc) {
  const source = 'checks/arm64/layer.c';
  const portable = await link(cc, await compile(cc, [source], ['-O1', '-DRK_PORTABLE']), []);
  const expected = (await capture(portable, [])).trim().split('\n');
  const actual = (await outputOnNeon(cc, source)).split('\n');
  const wrong = expected.filter((line, i) => line !== actual[i]);
  return {
    findings: wrong.map((line) => `${line.split(' ')[0]} differs from the portable layer's`),
    summary: `${expected.length} operations`,
  };
}

/** The programs print counts of failures. With a `step` above 1, they take one case in so many. */
export async function checkLemmas(cc, name, step) {
  const output = (await outputOnNeon(cc, `test/bounds/${name}.c`, String(step))).trim();
  return {
    findings: /^([a-z]* ?0(, |$))+$/.test(output) ? [] : [`failures: ${output}`],
    summary: step === 1 ? 'every case' : `one case in ${step}`,
  };
}
