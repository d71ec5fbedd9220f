/** Each step of the workload must give the same results with AVX-512 as without. */
import { KERNEL_DESCRIPTORS } from '../../../core-c/ntt/kernels.mjs';
import { ROUTES, facts } from '../../../core-c/ops/poly.mjs';
import { digest } from '../../../tools/lib/project.mjs';
import { isAt512, isOpaque, operations, shapeOf } from '../../../support/workload/calls.mjs';

const isPlanning = ({ name }) => name === 'polyDescribe' || name === 'polyPlan';

/**
 * One digest for each step. Rings may choose other plans, lay out their spectra otherwise, and split
 * a sum at other places, so only the polynomials that come out count.
 */
function digestsOf(calls) {
  const digests = new Map();
  for (const call of calls.filter((each) => !isPlanning(each))) {
    const { params } = operations.get(call.name);
    const counts = (bytes, i) => bytes?.length > 0 && !(shapeOf(call) && isOpaque(params[i]));
    const results = call.status === 0 ? call.results.filter(counts) : [`${call.status}`];
    if (results.length === 0) continue;
    digests.set(call.label, digest(digests.get(call.label) ?? '', ...results));
  }
  return digests;
}

const argumentOf = ({ name, args }, wanted) =>
  args[operations.get(name).params.findIndex((param) => param.name === wanted)];

function isTruncated({ name, results }) {
  const at = 4 * facts.shapeFacts.fields.indexOf('points');
  return name === 'polyDescribe' && Buffer.from(results.at(-1)).readUInt32LE(at) % 3 === 0;
}

/** What some call with a shape for AVX-512 must use, as names and tests. */
function* demands() {
  for (const [id, { name, costs }] of KERNEL_DESCRIPTORS.entries()) {
    if (costs?.[512]) yield [name, (call) => shapeOf(call).kernel === id && !isPlanning(call)];
  }
  for (const [id, name] of ROUTES.entries()) {
    yield [name, (call) => shapeOf(call).route === id && !isPlanning(call)];
  }
  for (const { name, params } of operations.values()) {
    if (params[0].name === 'shape') yield [name, (call) => call.name === name];
  }
  for (const [id, name] of facts.operandKind.names.entries()) {
    yield [name, (call) => ['aKind', 'bKind'].some((kind) => argumentOf(call, kind) === id)];
  }
  for (const inverse of [0, 1]) {
    for (const reversed of [0, 1]) {
      yield [
        `${inverse ? 'intt' : 'ntt'} in ${reversed ? 'bit-reversed' : 'natural'} order`,
        (call) =>
          argumentOf(call, 'inverse') === inverse && argumentOf(call, 'reversed') === reversed,
      ];
    }
  }
  yield ['a truncated transform', isTruncated];
}

/** `wide` and `narrow` are the recordings with AVX-512 on this `host`, and without AVX-512. */
export function checkResults(host, wide, narrow) {
  const spoiled = new Set(wide.filter(host.spoils).map(({ label }) => label));
  [wide, narrow] = [wide, narrow].map((calls) => calls.filter(({ label }) => !spoiled.has(label)));
  const [actual, expected] = [wide, narrow].map(digestsOf);
  const wrong = [...expected].filter(([label, value]) => actual.get(label) !== value);
  const own = wide.filter((call) => isAt512(call) && call.status === 0);
  const unused = [...demands()].filter(([, test]) => !own.some(test));
  return {
    findings: [
      ...wrong.map(([label]) => `wrong digest: ${label}`),
      ...unused.map(([name]) => `${name} never ran at 512 bits: add a step to support/workload`),
    ],
    summary: `${expected.size} steps, ${spoiled.size} left out, ${own.length} calls with shapes for AVX-512`,
  };
}
