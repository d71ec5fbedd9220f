/**
 * Runs inside the engine under test, as a plain script. It uses no import, class or web API, so
 * that a bare shell can run it. program.mjs describes a program.
 */
/* eslint @typescript-eslint/no-unused-vars: ['error', { varsIgnorePattern: '^(replay|digestsOf|checkingKernel)$' }] */

function fromHex(text) {
  const digit = (i) => (text.charCodeAt(i) & 15) + 9 * (text.charCodeAt(i) >> 6);
  const bytes = new Uint8Array(text.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * digit(2 * i) + digit(2 * i + 1);
  return bytes;
}

/** Calls an export on linear memory, and copies back what it writes. */
function callerOf(exports) {
  const align = (address) => Math.ceil(address / 64) * 64;
  return function (step, values) {
    const raw = [];
    const places = [];
    let end = align(exports.__heap_base.value);
    step.args.forEach(function (arg, i) {
      if (typeof arg === 'number') return raw.push(arg);
      raw.push((places[i] = end));
      if (arg.passLength) raw.push(arg.size);
      end = align(end + arg.size);
    });
    const missing = end - exports.memory.buffer.byteLength;
    if (missing > 0) exports.memory.grow(Math.ceil(missing / 65536));
    const heap = new Uint8Array(exports.memory.buffer);
    step.args.forEach((arg, i) => arg.read && heap.set(values[i], places[i]));
    const status = exports[step.symbol].apply(undefined, raw);
    step.args.forEach(function (arg, i) {
      if (arg.written) values[i].set(heap.subarray(places[i], places[i] + arg.size));
    });
    return status;
  };
}

/** FNV-1a over the status and, on success, either the opaque outputs or the others. */
function digestOf(step, status, values, opaque) {
  let digest = 0x811c9dc5 ^ status;
  step.args.forEach(function (arg, i) {
    if (status !== 0 || !arg.written || arg.opaque !== opaque) return;
    const bytes = values[i];
    for (let at = 0; at < bytes.length; at++) digest = Math.imul(digest ^ bytes[at], 0x01000193);
  });
  return digest >>> 0;
}

/** Runs each step `repeats(step)` times through `call`, and tells `onDigests` of every result. */
function runSteps(steps, literals, call, repeats, onDigests) {
  const outputs = [];
  steps.forEach(function (step, index) {
    const outputOf = (from) => outputs[from[0]][from[1]];
    const inputs = step.args.map((arg) => (arg.from ? outputOf(arg.from) : literals[arg.literal]));
    const values = step.args.map(function (arg, i) {
      if (typeof arg === 'number') return arg;
      return arg.written ? new Uint8Array(arg.size) : inputs[i];
    });
    for (let left = repeats(step); left > 0; left--) {
      step.args.forEach((arg, i) => arg.written && arg.read && values[i].set(inputs[i]));
      const status = call(step, values);
      onDigests(index, digestOf(step, status, values, false), digestOf(step, status, values, true));
    }
    outputs.push(values);
  });
}

/** The digest of each step, from one pass through `call`. */
function digestsOf(program, call) {
  const digests = [];
  const keep = (index, digest) => (digests[index] = digest);
  runSteps(program.steps, program.literals.map(fromHex), call, () => 1, keep);
  return digests;
}

/**
 * Runs the program in `rounds` passes, in which each operation is called at least `calls` times in
 * all. Returns the number of calls, and for each step that ever gave a wrong digest, the first
 * call at which it did. `exports` are a module's, or the addon's operations.
 */
function replay(program, expected, exports, rounds, calls) {
  const literals = program.literals.map(fromHex);
  const stepsOf = {};
  program.steps.forEach((step) => (stepsOf[step.name] = (stepsOf[step.name] || 0) + 1));
  const repeats = (step) => Math.max(1, Math.ceil(calls / rounds / stepsOf[step.name]));
  const report = { calls: 0, wrong: {}, functions: {} };
  const cold = [];
  const compare = function (index, digest, opaque) {
    report.calls++;
    if (cold.length === index) cold.push(opaque);
    const right = digest === expected[index] && opaque === cold[index];
    if (!right && !report.wrong[index]) report.wrong[index] = report.calls;
  };
  const direct = (step, values) => exports[step.name].apply(undefined, values);
  const call = exports.memory ? callerOf(exports) : direct;
  for (let round = 0; round < rounds; round++) {
    runSteps(program.steps, literals, call, repeats, compare);
  }
  if (call === direct) return report;
  // An exported WASM function is named by its index, as in the engines' traces.
  program.steps.forEach((step) => (report.functions[step.name] = exports[step.symbol].name));
  return report;
}

/**
 * Adds to the report of `run` whether the module offers the float kernel, before it and after.
 * If the first answer is not the one expected, the program is for other kernels, and is not run.
 */
function checkingKernel(floatKernel, exports, run) {
  if (!floatKernel) return run();
  const isOn = function () {
    let status;
    const call = (step, values) => (status = callerOf(exports)(step, values));
    digestsOf(floatKernel.program, call);
    return status === 0;
  };
  const before = isOn();
  const report = before === floatKernel.on ? run() : { calls: 0, wrong: {}, functions: {} };
  report.floatKernel = [before, isOn()];
  return report;
}
