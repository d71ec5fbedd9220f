/**
 * Turns the safety workload's recorded calls into a program for each module, with the digests that
 * the addon gives for it. The workload must reach every operation in the table, so a new operation
 * is run here as soon as it exists.
 *
 * A program is `{ steps, literals }`, where literals are in hex and a step is one call. An argument
 * is a number, or a buffer whose content is a `literal` or comes `from` an earlier step. Expanded
 * keys and plans are laid out for one target, so they are not carried across: each target makes its
 * own. They are judged by the steps that use them, and must be the same hot as they were cold.
 * So are prepared polynomials.
 */
import { readFileSync } from 'node:fs';
import { runInThisContext } from 'node:vm';
import { digest, fromRoot } from '../../tools/lib/project.mjs';
import { symbolOf } from '../../tools/bindings/table.mjs';
import {
  describe,
  isOpaque,
  isRead,
  isWritten,
  operations,
  sizeFor,
} from '../../support/workload/calls.mjs';
import { toHex } from '../../support/data.mjs';
import { core, load } from '../../support/library.mjs';
import { namesFloatKernel } from '../../support/relaxed.mjs';

const DRIVER = readFileSync(new URL('replay.js', import.meta.url), 'utf8');

/** The package's own code for restoring relaxed SIMD, as an expression that gives its function. */
const LOADER = `(function () {
  ${readFileSync(fromRoot('dist/esm/backend/relaxed.js'), 'utf8').replace('export ', '')}
  return withRelaxedSimd;
})()`;

function programOf(calls) {
  const literals = new Map();
  const literalOf = (hex) => literals.get(hex) ?? literals.set(hex, literals.size).get(hex);
  /** The step and parameter that wrote each opaque value, by its content. */
  const writers = new Map();
  const steps = calls.map(({ name, args, results, status }, index) => {
    const operation = operations.get(name);
    const described = operation.params.map((param, i) => {
      if (param.kind === 'number') return args[i];
      const [read, written, opaque] = [isRead(param), isWritten(param), isOpaque(param)];
      const from = read ? writers.get(digest(args[i])) : undefined;
      return {
        size: sizeFor(operation, param, args) ?? args[i].length,
        passLength: param.size === undefined,
        ...{ read, written, opaque, from },
        literal: read && !from ? literalOf(toHex(args[i])) : undefined,
      };
    });
    operation.params.forEach((param, i) => {
      if (status === 0 && isWritten(param) && isOpaque(param)) {
        writers.set(digest(results[i]), [index, i]);
      }
    });
    return { name, symbol: symbolOf(name), args: described };
  });
  return { steps, literals: [...literals.keys()] };
}

/** A recorded array is a view of the whole recording, all of which `structuredClone` would copy. */
const copyOf = (arg) => (ArrayBuffer.isView(arg) ? Uint8Array.from(arg) : arg);

/** A module's program, the addon's digests for it, and a name for each step. */
export function subjectOf(module, recording) {
  if (load('ringkex').backend() !== 'native') throw new Error('the digests must be the addon’s');
  const addon = core(module.name);
  // Leave out questions about a kernel that only the addon has, since WASM rightly answers them
  // differently. The js backend lacks the float kernel, so it refuses that with another status.
  const differs = ({ name, args, status }) =>
    name === 'polyDescribe' &&
    (addon[name](...args.map(copyOf)) !== status || (status !== 0 && namesFloatKernel({ args })));
  const calls = recording.filter((call) => call.name in module.operations && !differs(call));
  const program = programOf(calls);
  const digestsOf = runInThisContext(`(() => { ${DRIVER}; return digestsOf; })()`);
  const expected = digestsOf(program, ({ name }, values) => addon[name](...values));
  return { module, program, expected, names: calls.map(describe) };
}

/** A program that asks for a shape of the float kernel, and whether the answer must be yes. */
export const floatKernelOf = (question, on) => ({ program: programOf([question]), on });

/** An expression that replays a subject and gives the report. `exports` is an expression too. */
export function replayExpressionOf({ program, expected }, exports, { rounds, calls }) {
  const [steps, digests] = [program, expected].map((data) => JSON.stringify(JSON.stringify(data)));
  return `(function () {
    ${DRIVER}
    return replay(JSON.parse(${steps}), JSON.parse(${digests}), ${exports}, ${rounds}, ${calls});
  })()`;
}

/** The same for `code`, which is a WASM module's bytes or a js module's text. */
export function expressionOf(subject, code, effort) {
  if (typeof code === 'string') {
    const make = code.replace(/export\s*\{\s*(\S+) as default\s*\}/, 'return $1');
    return replayExpressionOf(subject, `(function () { ${make} })()().exports`, effort);
  }
  return `(function () {
    ${DRIVER}
    const module = new WebAssembly.Module(${LOADER}(fromHex('${toHex(code)}')));
    const instance = new WebAssembly.Instance(module).exports;
    return checkingKernel(${JSON.stringify(subject.floatKernel)}, instance, function () {
      return ${replayExpressionOf(subject, 'instance', effort)};
    });
  })()`;
}
