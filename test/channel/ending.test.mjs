/** How a channel ends: a loop that is left, a close after a failure, and a peer that stops reading. */
import { Duplex } from 'node:stream';
import { accept } from 'ringkex/channel';
import { describe, expect, test, vi } from 'vitest';
import { pipePair } from '../../support/sockets.mjs';
import {
  CLOSE,
  TEXT,
  client,
  errorOf,
  open,
  opening,
  rawChannel,
  server,
  settled,
  stateOf,
  useFakeTimers,
} from './support.mjs';

const leave = (channel) => channel[Symbol.asyncIterator]().return();

const STEPS = {
  message: ({ record }) => record(TEXT, 'a'),
  close: ({ record }) => record(CLOSE),
  cut: ({ socket }) => socket.hangUp(),
  junk: ({ socket }) => socket.deliver(new Uint8Array(20)),
  leave: ({ channel }) => leave(channel),
  send: ({ channel }) => void channel.send('a'),
  fill: ({ socket }) => void (socket.bufferedAmount = 2 ** 20),
};

async function after(steps) {
  const raw = await rawChannel();
  for (const step of steps.split(' ')) await STEPS[step](raw);
  return raw;
}

test.for([
  ['leave', 'CLOSED'],
  ['message cut leave', 'CLOSED'],
  ['message junk leave', 'DECRYPTION_FAILED'],
  ['leave junk', 'DECRYPTION_FAILED'],
  ['message close leave', 'CLOSED'],
  ['leave message close', 'CLOSED'],
  ['close leave', 'resolved'],
  ['close cut leave', 'resolved'],
  ['leave close', 'resolved'],
])('after %s, receive and a second loop are %s', async ([steps, state]) => {
  const { channel } = await after(steps);
  const reads = [channel.receive(), channel[Symbol.asyncIterator]().next()];
  expect(await Promise.all(reads.map(stateOf))).toEqual([state, state]);
});

test('a receive that waits while a loop is left is CLOSED', async () => {
  const { channel } = await rawChannel();
  const receiving = channel.receive();
  await leave(channel);
  expect(await stateOf(receiving)).toBe('CLOSED');
});

test.for([
  ['cut', 'CLOSED'],
  ['cut send', 'CLOSED'],
  ['junk', 'DECRYPTION_FAILED'],
  ['close junk', 'DECRYPTION_FAILED'],
  ['close cut send', 'CLOSED'],
  ['fill send close cut', 'CLOSED'],
  ['send close cut', 'resolved'],
])('after %s, close is %s', async ([steps, state]) => {
  const { channel } = await after(steps);
  void channel.close();
  await settled();
  expect(await stateOf(channel.close())).toBe(state);
});

/** Pipes whose second end, once `slow` is set, completes a write or a close only at each `step`. */
function slowPipes() {
  const [near, { readable, writable }] = pipePair();
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  const control = { slow: false, cancelled: false };
  const wait = () => control.slow && new Promise((resolve) => (control.step = resolve));
  const cancel = async () => void (control.cancelled = true);
  const far = {
    readable: { getReader: () => ({ read: () => reader.read(), cancel }) },
    writable: new WritableStream({ write: (chunk) => wait() || writer.write(chunk), close: wait }),
  };
  return Object.assign(control, { ends: [near, far] });
}

async function pass(milliseconds) {
  await settled();
  await vi.advanceTimersByTimeAsync(milliseconds);
}

describe('a peer is dropped once it has read nothing for 5 s', () => {
  test.for([0, 3])('on a WebSocket, after %i slow reads', async (reads, context) => {
    useFakeTimers(context);
    const { channel, socket } = await after('fill send leave');
    for (let i = 0; i < reads; i++) {
      await pass(4000);
      socket.bufferedAmount -= 1000;
    }
    await pass(4900);
    expect(socket.readyState).toBe(1);
    await pass(200);
    expect([socket.readyState, await stateOf(channel.close())]).toEqual([3, 'CLOSED']);
    expect(vi.getTimerCount()).toBe(0);
  });

  test.for([0, 3])('on a stream, after %i slow reads of one message', async (reads, context) => {
    useFakeTimers(context);
    const pipes = slowPipes();
    const [, far] = await open(pipes.ends);
    await settled();
    pipes.slow = true;
    const pending = [far.send(new Uint8Array(2 ** 20))];
    await leave(far);
    for (let i = 0; i < reads; i++) {
      await pass(4000);
      pipes.step();
    }
    await pass(4900);
    expect(pipes.cancelled).toBe(false);
    await pass(200);
    expect(await Promise.all([...pending, far.close()].map(stateOf))).toEqual(['CLOSED', 'CLOSED']);
    expect([pipes.cancelled, vi.getTimerCount()]).toEqual([true, 0]);
  });

  test.for([0, 1])('on a stream, after a refusal and %i slow reads', async (reads, context) => {
    useFakeTimers(context);
    const pipes = slowPipes();
    const authorize = () => void (pipes.slow = true);
    const errors = opening(pipes.ends, { key: client.privateKey }, { authorize }).map(errorOf);
    expect((await errors[1]).code).toBe('REFUSED');
    if (reads) await pass(4000).then(() => pipes.step());
    await pass(4900);
    expect(pipes.cancelled).toBe(false);
    await pass(200);
    expect(pipes.cancelled).toBe(true);
  });
});

test("junk that waits in one of Node's streams throws nothing uncaught", async (context) => {
  const uncaught = vi.fn();
  process.on('uncaughtException', uncaught);
  context.onTestFinished(() => void process.off('uncaughtException', uncaught));
  const duplex = new Duplex({ read() {}, write: (chunk, encoding, done) => done() });
  const closed = new Promise((resolve) => duplex.on('close', resolve));
  const transport = Duplex.toWeb(duplex);
  for (let i = 0; i < 5; i++) duplex.push(Buffer.alloc(65_536, 255));
  await settled();
  expect((await errorOf(accept(transport, { key: server.privateKey }))).code).toBe(
    'HANDSHAKE_FAILED',
  );
  await closed;
  await settled();
  expect(uncaught.mock.calls).toEqual([]);
});
