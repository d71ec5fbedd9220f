/** Calls a raw operation wrongly in every way that the table allows us to name. */
import assert from 'node:assert/strict';
import { isWritten } from '../workload/calls.mjs';
import { IMITATIONS, SHORT, UNUSUAL, detach } from './buffers.mjs';

const copyOf = (arg) => (typeof arg === 'number' ? arg : new Uint8Array(arg));

/** A trap, or a range error from a copy, would mean that a bad length got past the checks. */
const isRefusal = (error) => typeof error.code === 'string' || error instanceof TypeError;

/** `call` is a recorded call of `operation`, and `run` its binding. Returns the calls made. */
export function misuse(operation, run, call) {
  const params = operation.params.filter(({ kind }) => kind !== 'scratch');
  let count = 0;
  const withArgument = (i, make) => {
    const args = params.map((_, j) => copyOf(call.args[j]));
    args[i] = make(args[i], args);
    count++;
    return args;
  };
  const refuses = (what, args) => assert.throws(() => run(...args), isRefusal, what);
  const survives = (what, args) => {
    try {
      run(...args);
    } catch (error) {
      assert.ok(isRefusal(error), `${what}: ${error.stack}`);
    }
  };

  refuses(`${operation.name} with no arguments`, []);
  params.forEach((param, i) => {
    const name = `${operation.name}: ${param.name}`;
    if (param.kind === 'number') {
      for (const bad of [
        param.min - 1,
        param.max + 1,
        NaN,
        2 ** 32 + call.args[i],
        `${param.min}`,
      ]) {
        refuses(
          `${name} = ${bad}`,
          withArgument(i, () => bad),
        );
      }
      refuses(
        `${name} with a fraction`,
        withArgument(i, (value) => value + 0.5),
      );
      const detaching = (value, args) => ({
        valueOf: () => (args.filter((arg) => arg.byteLength).forEach(detach), value),
      });
      refuses(`${name} detaching the buffers`, withArgument(i, detaching));
      return;
    }
    if (call.args[i].length === 0) return;

    for (const [how, make] of Object.entries(UNUSUAL)) {
      const args = withArgument(i, make);
      assert.equal(run(...args), call.status, `${name} ${how}`);
      params.forEach((other, j) => {
        if (!isWritten(other) || call.status !== 0) return;
        assert.ok(Buffer.from(call.results[j]).equals(copyOf(args[j])), `${name} ${how}`);
      });
    }
    const wrongLengths = { ...SHORT, long: ({ length }) => new Uint8Array(length + 1) };
    for (const [how, make] of Object.entries(wrongLengths)) {
      (param.size === undefined ? survives : refuses)(`${name} ${how}`, withArgument(i, make));
    }
    for (const [how, make] of Object.entries(IMITATIONS)) {
      (param.kind === 'random' ? survives : refuses)(`${name} as ${how}`, withArgument(i, make));
    }

    params.forEach((other, j) => {
      if (j === i || other.kind === 'number' || !isWritten(param)) return;
      for (const shift of [0, 1]) {
        const overlapping = ({ length }, args) => {
          const memory = new Uint8Array(Math.max(length + shift, args[j].length));
          memory.set(args[j]);
          args[j] = memory.subarray(0, args[j].length);
          return memory.subarray(shift, shift + length);
        };
        survives(`${name} over ${other.name}`, withArgument(i, overlapping));
      }
    });
  });
  return count;
}

/** The last successful call of each operation among those that are quick to copy. */
export function samples(calls) {
  const small = ({ args }) => args.every((arg) => !(arg?.length > 1 << 15));
  const usable = calls.filter((call) => call.status === 0 && small(call));
  return [...new Map(usable.map((call) => [call.name, call])).values()];
}
