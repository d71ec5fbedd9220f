/** The operations of faults.c as a module, built by the generator that builds the real ones. */
import { input, output, secret } from '../../../core-c/ops/params.mjs';
import { header, table } from '../../../tools/bindings/c.mjs';
import { fromRoot, writeIfChanged } from '../../../tools/lib/project.mjs';
import { seeded } from '../../../support/data.mjs';

const NAMES = [
  ...['sound', 'secretBranch', 'secretIndex', 'secretSelect', 'secretDivision', 'declaredSeed'],
  ...['indexBesideSeed', 'deepStack', 'overread', 'signedOverflow', 'targetsDiffer'],
  ...['outputUnwritten', 'failureReleasesSecret'],
];
const WITH_CPU = ['indexWithAes', 'indexWithoutAes', 'deepWithAes', 'deepWithoutAes'];
const params = [output('out', 32, secret), input('key', 32, secret)];
const module = {
  name: 'faults',
  stack: 4096,
  operations: Object.fromEntries([
    ...NAMES.map((name) => [name, { params }]),
    ...WITH_CPU.map((name) => [name, { params, cpu: ['aes'] }]),
  ]),
};

export const FAULTS = {
  modules: [module],
  sources: ['checks/safety/faults/faults.c', 'core-c/sym/keccak.c'],
  table: 'build/generated/faults_table.c',
};
writeIfChanged(fromRoot(FAULTS.table), table([module]));
writeIfChanged(fromRoot('build/generated/faults_ops.h'), header(module));

/** A call of each named operation. Its results are not known, so they are left as zeros. */
export const faultCalls = (...names) =>
  names.map((name) => ({
    label: 'planted',
    name,
    status: 0,
    args: [new Uint8Array(32), seeded(name).bytes(32)],
    results: [new Uint8Array(32)],
  }));
