/**
 * Compares the traces of a shipped module, or of its JavaScript translation, across secrets.
 *
 * A shipped module does not mark the values that it declares public. So when traces differ, a
 * witness, the same sources built with RK_CHECK_TIMING, says what each secret makes them:
 *
 *   - A flag sorts the secrets into groups, and traces are compared within each group. So does a
 *     longer value that the secret input spells out, as an expanded key does its matrix seed.
 *   - A seed that the call computes is held fixed. Each time the shipped module stores one of its
 *     64-bit words, the word from the group's first secret takes its place.
 */
import { setImmediate } from 'node:timers/promises';
import {
  describe,
  distinct,
  isSecretInput,
  operationsOf,
} from '../../../support/workload/calls.mjs';
import { PUBLIC_VALUES } from '../lib/public-values.mjs';
import { instrument } from './instrument.mjs';
import { instrumentScript } from './instrument-script.mjs';
import { Machine, instantiate } from './machine.mjs';
import { Tracer } from './tracer.mjs';
import { variantsOf } from './variants.mjs';

const SEED_BYTES = 32;

/** Returns a function that gives a call's group, and the words of the seeds that it computes. */
function witnessFrom(bytes, stack, declaredNames) {
  let declared;
  const ct_declassify = (which, at, length) => {
    declaredNames.add(PUBLIC_VALUES[which]);
    declared.push(Buffer.from(machine.view.buffer.slice(at, at + length)));
  };
  const machine = new Machine({ exports: instantiate(bytes, { env: { ct_declassify } }), stack });
  return (operation, args) => {
    declared = [];
    machine.run(operation, args);
    const inputs = args.filter((_, i) => isSecretInput(operation.params[i]));
    const isSeed = (value) =>
      value.length === SEED_BYTES && !inputs.some((input) => Buffer.from(input).includes(value));
    return {
      group: declared.map((value) => (isSeed(value) ? 'seed' : value.toString('hex'))).join(),
      words: declared.filter(isSeed).flatMap((seed) => [...new BigUint64Array(seed.buffer)]),
    };
  };
}

const declaresNothing = () => ({ group: '', words: [] });

/** Returns the first difference within a group, and how many traces each group held. */
function compare(tracer, operation, variants, witness) {
  const groups = new Map();
  for (const args of variants) {
    const { group, words } = witness(operation, args);
    const first = groups.get(group);
    const pins = first ? words.map((word, i) => [word, first.words[i]]) : [];
    const trace = tracer.trace(operation, args, pins);
    if (!first) {
      groups.set(group, { trace, words, size: 1 });
      continue;
    }
    first.size++;
    const difference = tracer.difference(first.trace, trace);
    if (difference) return { difference };
  }
  return { sizes: [...groups.values()].map(({ size }) => size) };
}

/**
 * An accepted ciphertext is valid for one key and one message only, so its trace is also held to
 * those of other decapsulations, although their public inputs differ.
 */
function twinsOf({ name, label }, calls) {
  if (!label.endsWith(' accepts')) return [];
  const labels = [label.replace(/accepts$/, 'rejects implicitly'), `${label} under another key`];
  return distinct(calls).filter((other) => other.name === name && labels.includes(other.label));
}

/**
 * `code` is the module's bytes, or the text of its translation. `buildWitness` resolves to the
 * witness's bytes, and is called only if one is needed.
 */
export async function checkModule(module, code, calls, buildWitness) {
  const operations = operationsOf([module]);
  const isScript = typeof code === 'string';
  const tracer = new Tracer(isScript ? instrumentScript(code) : instrument(code, module.stack));
  const { stack } = tracer.machine;
  const unwiped = tracer.machine.unwiped();
  const findings = [];
  const declared = new Set();
  const compared = new Set();
  let [witness, traces, twins] = [undefined, 0, 0];

  const own = calls.filter(({ name }) => operations.has(name));
  for (const call of distinct(own)) {
    await setImmediate(); // lets the other checks start their next program
    const operation = operations.get(call.name);
    const report = (what) => {
      if (!findings.some((old) => old.startsWith(what)))
        findings.push(`${what}: ${describe(call)}`);
    };
    const variants = variantsOf(operation, call, own);
    try {
      let result = compare(tracer, operation, variants, declaresNothing);
      if (result.difference) {
        witness ??= witnessFrom(await buildWitness(), module.stack, declared);
        result = compare(tracer, operation, variants, witness);
      }
      if (result.difference) report(result.difference);
      // The first group is that of the recorded secret, which takes the path that users take.
      if (result.difference || (call.status === 0 && result.sizes[0] > 1)) compared.add(call.name);
      traces += variants.length;
      tracer.wroteConstants ||= !unwiped.equals(tracer.machine.unwiped());

      for (const twin of twinsOf(call, own)) {
        const { difference } = compare(tracer, operation, [call.args, twin.args], declaresNothing);
        if (difference) report(`${difference}, against "${twin.label}"`);
        compared.add(call.name);
        twins++;
      }
    } catch (error) {
      if (!(error instanceof (isScript ? RangeError : WebAssembly.RuntimeError))) throw error;
      report(`a trap, as when the stack outgrows its ${stack} bytes (${error.message})`);
      compared.add(call.name);
      tracer.restart();
    }
  }

  for (const { name, params } of operations.values()) {
    if (params.some(isSecretInput) && !compared.has(name)) {
      findings.push(`${name} is not covered: no two secrets were compared on a successful call`);
    }
  }
  if (tracer.wroteConstants) findings.push(`${module.name} writes to a global, which is not wiped`);
  const reached = tracer.reached.reduce((sum, flag) => sum + flag, 0);
  const summary =
    `${traces} traces, ${twins} pairs of decapsulations, ${reached} of ${tracer.sites.length} sites reached, ` +
    `stack ${stack - tracer.lowest} of ${stack} bytes, ` +
    `public: ${[...declared].join(', ') || 'nothing'}`;
  return { findings, summary };
}
