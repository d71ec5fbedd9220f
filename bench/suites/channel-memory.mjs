/**
 * Prints, as Markdown, a server's memory with many channels, stalled handshakes and floods, on
 * loopback. It fails if that passes its bounds, or does not come back. It opens 3,002 sockets.
 */
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { fromRoot } from '../../tools/lib/project.mjs';
import { load } from '../../support/library.mjs';
import { LOOPBACK } from '../../support/loopback.mjs';
import { MemorySocket } from '../../support/sockets.mjs';

const { xwing } = load('ringkex');
const { connect } = load('ringkex/channel');

const [CHANNELS, STALLED] = [2000, 1000];
/** A flood that is never held back stops at far more than the bounds allow. */
const [FLOOD_BYTES, FLOOD_MESSAGES] = [2 ** 28, 2 ** 20];
const HELD_MS = 500;

/** The most that each stage may add to the one before, in MB; and the last to the first. */
const BOUNDS = { channels: 60, stalled: 30, flood: 8, closed: 3 };

/** In batches that fit the server's backlog. */
async function many(count, make) {
  const made = [];
  while (made.length < count) made.push(...(await Promise.all(Array.from({ length: 100 }, make))));
  return made;
}

/** A client's real first message. */
function firstMessage(serverKey) {
  const socket = new MemorySocket();
  let first;
  socket.send = (frame) => (first = frame);
  connect(socket, { serverKey }).catch(() => {});
  socket.hangUp();
  return first;
}

/** Sends it, waits for the answer, and goes silent. */
async function stall(transport, first) {
  if (transport.write) {
    transport.write(first);
    await once(transport, 'data');
  } else {
    await once(transport, 'open');
    transport.send(first);
    await once(transport, 'message');
  }
  return transport;
}

/** Sends until the server holds it back. */
async function floodWith(channel, size) {
  const batch = Array(size ? 1 : 1000).fill(new Uint8Array(size));
  for (let sent = 0; sent < FLOOD_MESSAGES && sent * size < FLOOD_BYTES; sent += batch.length) {
    const sending = Promise.all(batch.map(channel.send)).catch(() => {});
    if (await Promise.race([sending.then(() => false), setTimeout(HELD_MS, true)])) return;
  }
}

async function measure(kind) {
  const { dial, drop } = LOOPBACK[kind];
  const server = fork(fromRoot('bench/channel/memory-server.mjs'), [kind], {
    execArgv: ['--expose-gc'],
    timeout: 120_000,
  });
  const [{ port, publicKey }] = await once(server, 'message');
  const serverKey = xwing.importPublicKey(Uint8Array.from(publicKey));
  async function ask(request) {
    server.send(request);
    return (await once(server, 'message'))[0];
  }
  async function megabytesAt(sockets, channels) {
    for (let now; (now = await ask('count')).sockets !== sockets || now.channels !== channels;)
      await setTimeout(50);
    return (await ask('measure')).bytes / 1e6;
  }
  async function open() {
    const transport = dial(port);
    const channel = await connect(transport, {
      serverKey,
      timeoutMs: 60_000,
      idleTimeoutMs: Infinity,
    });
    await channel.send('hello');
    await channel.receive();
    return { channel, transport };
  }

  // The first use loads and compiles code, which stays.
  await many(100, async () => (await open()).channel.close());
  const idle = await megabytesAt(0, 0);
  const opened = await many(CHANNELS, open);
  const channels = await megabytesAt(CHANNELS, CHANNELS);
  const first = firstMessage(serverKey);
  const silent = await many(STALLED, () => stall(dial(port), first));
  const stalled = await megabytesAt(CHANNELS + STALLED, CHANNELS);

  const flooders = await Promise.all([open(), open()]);
  await floodWith(flooders[0].channel, 65_536);
  await floodWith(flooders[1].channel, 0);
  const flood = await megabytesAt(CHANNELS + STALLED + 2, CHANNELS + 2);

  await ask('hurry');
  silent.forEach(drop);
  // A third close, a third are cut off, and a third fall silent until the server gives up on them.
  [...opened, ...flooders].forEach(({ channel, transport }, i) => {
    if (i % 3 === 0) channel.close();
    else if (i % 3 === 1) drop(transport);
    else transport.pause();
  });
  const closed = await megabytesAt(0, 0);
  [...opened, ...flooders].forEach(({ transport }) => drop(transport));
  server.disconnect();
  return {
    channels: channels - idle,
    stalled: stalled - channels,
    flood: flood - stalled,
    closed: closed - idle,
  };
}

const results = { ws: await measure('ws'), tcp: await measure('tcp') };
const LABELS = {
  channels: '2,000 open channels',
  stalled: 'And 1,000 stalled handshakes',
  flood: 'And two peers that flood a slow reader',
  closed: 'Left when all have closed or vanished',
};
console.log(
  `| Added in Node ${parseInt(process.versions.node)}, MB | \`ws\` | TCP | Bound |\n| --- | --: | --: | --: |`,
);
for (const [stage, label] of Object.entries(LABELS)) {
  const added = Object.values(results).map((result) => result[stage]);
  console.log(
    `| ${label} | ${added.map((size) => size.toFixed(1)).join(' | ')} | ${BOUNDS[stage]} |`,
  );
  if (Math.max(...added) > BOUNDS[stage]) process.exitCode = 1;
}
