/** After each operation, failed ones included, WASM memory holds no secret. */
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { enableRelaxedSimd, floatCalls } from '../../support/relaxed.mjs';
import { describe, distinct, operations, uncovered } from '../../support/workload/calls.mjs';
import { interceptWasm } from '../../support/workload/intercept.mjs';
import { rawOperation } from '../../support/workload/raw.mjs';
import { workload } from '../../support/workload/index.mjs';

process.env.RINGKEX_BACKEND = 'wasm';
enableRelaxedSimd();

/** Each module's memory, with a copy from before its first call. */
const memories = new Map();
let onCall;
interceptWasm(
  (...seen) => onCall(...seen),
  ({ memory }) => memories.set(memory, new Uint8Array(memory.buffer.slice(0))),
);

const BLOCK = 4096;

/**
 * The blocks of all memories that are not as they started, each with 8 bytes from either side.
 * Searching only these is much quicker, and a secret cannot be anywhere else.
 */
function changedBytes() {
  const blocks = [];
  for (const [{ buffer }, initial] of memories) {
    const [heap, before] = [Buffer.from(buffer), Buffer.alloc(buffer.byteLength)];
    before.set(initial);
    for (let at = 0; at < heap.length; at += BLOCK) {
      if (heap.compare(before, at, at + BLOCK, at, at + BLOCK) === 0) continue;
      blocks.push(heap.subarray(Math.max(0, at - 8), at + BLOCK + 8));
    }
  }
  return Buffer.concat(blocks);
}

/** Looks for 8-byte pieces of the value itself, so it does not trust the table's `secret` flags. */
function remains(secret, changed) {
  const bytes = Buffer.from(secret.buffer, secret.byteOffset, Math.min(secret.byteLength, 128));
  const pieces = Array.from({ length: bytes.length >> 3 }, (_, i) =>
    bytes.subarray(8 * i, 8 * i + 8),
  );
  return pieces.filter((piece) => new Set(piece).size > 4).some((piece) => changed.includes(piece));
}

/** Runs steps of the public API, and names those after which one of their secrets is found. */
async function leakingSteps(steps, calls = []) {
  const leaks = [];
  for (const { label, run } of steps) {
    onCall = (call) => calls.push({ label, ...call });
    const secrets = (await run()).filter(Boolean);
    const changed = changedBytes();
    if (secrets.some((secret) => remains(secret, changed))) leaks.push(label);
  }
  return leaks;
}

/**
 * Repeats a call through its binding. Apart from the public arguments, memory must then be as it
 * was before any call, which covers every intermediate value whatever its form.
 */
function leavesResidue({ name, args }) {
  const { params } = operations.get(name);
  const run = rawOperation(name);
  const given = args.map((arg) => arg?.slice?.() ?? arg);
  let memory, places;
  onCall = (_, seen) => ({ memory, places } = seen);
  run(...given);

  const heap = Buffer.from(memory.buffer);
  params.forEach(({ kind, secret }, i) => {
    if (kind !== 'number' && !secret) heap.fill(0, places[i].at, places[i].at + places[i].length);
  });
  const clean = Buffer.alloc(heap.length);
  clean.set(memories.get(memory));
  const residue = !heap.equals(clean);
  heap.set(clean);
  return residue;
}

function resetMemories() {
  for (const [{ buffer }, initial] of memories) new Uint8Array(buffer).fill(0).set(initial);
}

const calls = [];
let leaks;
beforeAll(async () => {
  leaks = await leakingSteps(workload(), calls);
  resetMemories();
});
afterEach(() => {
  vi.restoreAllMocks();
  resetMemories();
});

test('no seed, private key, shared secret or coefficient remains after a public call', () => {
  expect(uncovered(calls)).toEqual([]);
  expect(floatCalls(calls)).not.toEqual([]);
  expect(leaks).toEqual([]);
});

test('each operation leaves nothing behind but its public arguments', () => {
  expect(calls.filter(({ status }) => status !== 0).length).toBeGreaterThan(0);
  expect(distinct(calls).filter(leavesResidue).map(describe)).toEqual([]);
});

test.for([
  ['the stack', (start) => start === 0],
  ['the arguments', (start) => start > 0],
])('both checks notice a missed wipe of %s', async ([, skips]) => {
  const { fill } = Uint8Array.prototype;
  const isHeap = ({ buffer }) => [...memories.keys()].some((memory) => memory.buffer === buffer);
  vi.spyOn(Uint8Array.prototype, 'fill').mockImplementation(function (value, start, end) {
    return isHeap(this) && skips(start) ? this : fill.call(this, value, start, end);
  });
  const label = 'ML-KEM-768 exchange';
  const step = [...workload()].find((candidate) => candidate.label === label);
  expect(await leakingSteps([step])).toEqual([label]);
  resetMemories();
  expect(leavesResidue(calls.find((call) => call.label === label))).toBe(true);
});
