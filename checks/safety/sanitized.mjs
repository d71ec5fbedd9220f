/**
 * sanitized.mjs ADDON CALLS AVX2_CALLS: misuses the addon itself, under ASan and UBSan. Then repeats each
 * recorded call while another thread keeps changing its arguments. Operations that can use optional
 * instructions go through both again, with those turned off and the second recording.
 */
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { deserialize } from 'node:v8';
import { Worker, isMainThread, parentPort, workerData } from 'node:worker_threads';
import { loadAddon } from '../../support/addon.mjs';
import { distinct, operations } from '../../support/workload/calls.mjs';
import { misuse, samples } from '../../support/boundary/misuse.mjs';

const MEMORY_BYTES = 1 << 20;
const RACES = 4;

/** Headers and lengths sit at the start of a buffer, so half of the changes go there. */
function scribble({ memory, target }) {
  parentPort.postMessage('ready');
  for (let turn = 0; ; turn++) {
    const length = Atomics.load(target, 1);
    const at = target[0] + Math.floor(Math.random() * (turn & 1 ? length : Math.min(length, 128)));
    const old = Atomics.exchange(memory, at, turn >> 1);
    Atomics.wait(target, 2, 0, 0.002);
    Atomics.store(memory, at, old);
  }
}

async function race(addon, calls) {
  const memory = new Uint8Array(new SharedArrayBuffer(MEMORY_BYTES));
  const target = new Int32Array(new SharedArrayBuffer(12));
  const worker = new Worker(new URL(import.meta.url), { workerData: { memory, target } });
  await once(worker, 'message');
  let count = 0;
  for (const { name, args } of calls) {
    args.forEach((bytes, i) => {
      if (!(bytes?.length > 0 && bytes.length <= MEMORY_BYTES)) return;
      // Flush with the end of the memory, so that reading past the argument is caught.
      const shared = memory.subarray(MEMORY_BYTES - bytes.length);
      target.set([shared.byteOffset, shared.length]);
      for (let round = 0; round < RACES; round++, count++) {
        shared.set(bytes);
        addon[name](...args.with(i, shared));
      }
    });
  }
  await worker.terminate();
  return count;
}

async function abuse(addon, calls) {
  const misused = samples(calls)
    .map((call) => misuse(operations.get(call.name), addon[call.name], call))
    .reduce((sum, count) => sum + count);
  return `${misused} misused, ${await race(addon, distinct(calls))} raced`;
}

if (isMainThread) {
  const [path, ...files] = process.argv.slice(2);
  const [calls, narrow] = files.map((file) => deserialize(readFileSync(file)));
  const optional = narrow.filter(({ name }) => operations.get(name).cpu);
  const whole = await abuse(loadAddon(path), calls);
  const masked = await abuse(loadAddon(path, 'all'), optional);
  console.log(`${whole}; with no optional instructions, ${masked}`);
} else scribble(workerData);
