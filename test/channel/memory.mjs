/** What the process holds. Each test file has a process of its own. */
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** The bytes in the heap and in array buffers, once garbage is collected. */
export async function heldBytes() {
  await setImmediate();
  // Buffers are freed in the background, and the second collection waits for that.
  collect();
  collect();
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return heapUsed + arrayBuffers;
}
