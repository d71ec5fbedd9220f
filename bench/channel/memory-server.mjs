/** The server of ../suites/channel-memory.mjs, in a process of its own so that only its memory is measured. */
import { setTimeout } from 'node:timers/promises';
import { load } from '../../support/library.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';

const { privateKey: key, publicKey } = load('ringkex').xwing.generateKeyPair();
const { accept } = load('ringkex/channel');
const { listen, closed } = LOOPBACK[process.argv[2]];

const counts = { sockets: 0, channels: 0 };
let slow = true;

const { port } = await listen(async (transport) => {
  counts.sockets++;
  void closed(transport).then(() => counts.sockets--);
  const channel = await accept(transport, { key, timeoutMs: 120_000, idleTimeoutMs: 9000 }).catch(
    () => {},
  );
  if (!channel) return;
  counts.channels++;
  try {
    for await (const message of channel) {
      if (typeof message === 'string') await channel.send(message);
      else if (slow) await setTimeout(1000);
    }
  } catch (error) {
    if (error.code !== 'CLOSED') throw error;
  }
  counts.channels--;
});

process.on('message', async (request) => {
  if (request === 'hurry') slow = false;
  // A buffer outside the heap is freed some time after the collection that finds it.
  for (let i = 0; request === 'measure' && i < 3; i++) await setTimeout(20, globalThis.gc());
  const { heapUsed, external } = process.memoryUsage();
  process.send({ ...counts, bytes: heapUsed + external });
});
process.on('disconnect', () => process.exit());
process.send({ port, publicKey: [...publicKey.toBytes()] });
