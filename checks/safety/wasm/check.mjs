/**
 * Compares the traces of a shipped WASM module or js module across secrets.
 *
 * Some values that come from secrets are public (see core-c/public_values.h), and may change a
 * trace. A shipped module does not say which. So when traces differ, the same sources are built with
 * RK_CHECK_TIMING, and this "reporting build" gives the public values that each secret leads to.
 *
 *   - Secrets are grouped by their public values, and traces are compared within each group. That
 *     serves for flags, and for values that are part of a secret input, as the matrix seed is part
 *     of an expanded key.
 *   - A seed that the call computes differs for every secret, so it is replaced instead. Each time
 *     the shipped module stores one of the seed's 64-bit words, the tracer overwrites it with the
 *     word that the group's first secret gave.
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
import { instrumentJs } from './instrument-js.mjs';
import { Machine, instantiate } from './machine.mjs';
import { Tracer } from './tracer.mjs';
import { variantsOf } from './variants.mjs';

const SEED_BYTES = 32;

/** Returns a function that gives a call's group, and the words of the seeds that it computes. */
function reporterFrom(bytes, stack, declaredNames) {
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
function compare(tracer, operation, variants, reporter) {
  const groups = new Map();
  for (const args of variants) {
    const { group, words } = reporter(operation, args);
    const first = groups.get(group);
    const replacements = first ? words.map((word, i) => [word, first.words[i]]) : [];
    const trace = tracer.trace(operation, args, replacements);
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
 * An accepted ciphertext is valid for one key and one message only, so its trace is also compared
 * with those of other decapsulations, although their public inputs differ.
 */
function counterpartsOf({ name, label }, calls) {
  if (!label.endsWith(' accepts')) return [];
  const labels = [label.replace(/accepts$/, 'rejects implicitly'), `${label} under another key`];
  return distinct(calls).filter((other) => other.name === name && labels.includes(other.label));
}

/**
 * `code` is the module's bytes, or the text of a js module. `buildReporting` resolves to the
 * bytes of the reporting build, and is called only if one is needed.
 */
export async function checkModule(module, code, calls, buildReporting) {
  const operations = operationsOf([module]);
  const isJs = typeof code === 'string';
  const tracer = new Tracer(isJs ? instrumentJs(code) : instrument(code, module.stack));
  const { stack } = tracer.machine;
  const unwiped = tracer.machine.unwiped();
  const findings = [];
  const declared = new Set();
  const compared = new Set();
  let [reporter, traces, pairs] = [undefined, 0, 0];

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
        reporter ??= reporterFrom(await buildReporting(), module.stack, declared);
        result = compare(tracer, operation, variants, reporter);
      }
      if (result.difference) report(result.difference);
      // The first group is that of the recorded secret, which takes the path that users take.
      if (result.difference || (call.status === 0 && result.sizes[0] > 1)) compared.add(call.name);
      traces += variants.length;
      tracer.wroteConstants ||= !unwiped.equals(tracer.machine.unwiped());

      for (const other of counterpartsOf(call, own)) {
        const { difference } = compare(tracer, operation, [call.args, other.args], declaresNothing);
        if (difference) report(`${difference}, against "${other.label}"`);
        compared.add(call.name);
        pairs++;
      }
    } catch (error) {
      if (!(error instanceof (isJs ? RangeError : WebAssembly.RuntimeError))) throw error;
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
    `${traces} traces, ${pairs} pairs of decapsulations, ${reached} of ${tracer.sites.length} sites reached, ` +
    `stack ${stack - tracer.lowest} of ${stack} bytes, ` +
    `public: ${[...declared].join(', ') || 'nothing'}`;
  return { findings, summary };
}
