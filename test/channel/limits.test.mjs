/** Floods of sends, the longest messages, and input that another thread can change. */
import { mlkem512 } from 'ringkex';
import { accept, connect } from 'ringkex/channel';
import { createHandshake } from 'ringkex/noise';
import { expect, test, vi } from 'vitest';
import { MemorySocket, socketPair, streamPair } from '../../support/sockets.mjs';
import { drain, errorOf, failure, open, server, settled, stateOf } from './support.mjs';

test.for([
  [0, socketPair],
  [65_536, socketPair],
  [65_536, streamPair],
])('a loop that sends %i bytes over a %o lets the event loop turn', async ([size, pair]) => {
  const [near, far] = await open(pair());
  void drain(far);
  let turned = false;
  setImmediate(() => (turned = true));
  const message = new Uint8Array(size);
  // A turn can begin after the place of immediates in it, so this allows for more than two.
  for (let sent = 0; sent < 2 ** 22 && !turned; sent += size + 256) await near.send(message);
  expect(turned).toBe(true);
});

test('a long send resolves without MessageChannel', async (context) => {
  vi.stubGlobal('MessageChannel', undefined);
  context.onTestFinished(vi.unstubAllGlobals);
  const [near, far] = await open(socketPair());
  await near.send(new Uint8Array(2 ** 21));
  expect((await far.receive()).length).toBe(2 ** 21);
});

test.for([0, 1, 2, 3])('long text is whole, %i bytes out of step', async (shift) => {
  const [near, far] = await open(socketPair());
  const text = 'a'.repeat(shift) + '😀'.repeat(2 ** 18) + '\ufeffend';
  await near.send(text);
  expect((await far.receive()) === text).toBe(true);
});

test("text past the engine's longest string is LIMIT_EXCEEDED", async (context) => {
  const [near, far] = await open(socketPair());
  // Each byte decodes to 256 characters, which spares the test half a gigabyte.
  const decode = vi.spyOn(TextDecoder.prototype, 'decode');
  decode.mockImplementation(({ length }) => 'x'.repeat(256 * length));
  context.onTestFinished(() => decode.mockRestore());
  void near.send('x'.repeat(3 * 2 ** 20));
  expect(await errorOf(far.receive())).toMatchObject(failure('LIMIT_EXCEEDED', /string/));
});

/** Runs `use` on a shared copy of `bytes`, which changes just `when` each copy is made of it. */
function changing(bytes, when, use) {
  const shared = new Uint8Array(new SharedArrayBuffer(bytes.length));
  shared.set(bytes);
  const prototype = Object.getPrototypeOf(Uint8Array.prototype);
  const { set, slice } = prototype;
  const spoiling = (copy) =>
    function (...args) {
      const reads = [this, args[0]].some((each) => each?.buffer === shared.buffer);
      if (reads && when === 'before') shared[0]++;
      const result = copy.apply(this, args);
      if (reads && when === 'after') shared.fill(1);
      return result;
    };
  Object.assign(prototype, { set: spoiling(set), slice: spoiling(slice) });
  try {
    return use(shared);
  } finally {
    Object.assign(prototype, { set, slice });
  }
}

test.for(['pqNN', 'pqXX'])('the first payload of %s is read once', (pattern) => {
  const [initiator, responder] = ['initiator', 'responder'].map((role) =>
    createHandshake({
      pattern,
      role,
      kem: mlkem512,
      ...(pattern === 'pqXX' && { key: server.privateKey, acceptPeer: () => true }),
    }),
  );
  const payload = Uint8Array.of(7, 8, 9);
  expect(responder.read(changing(payload, 'before', initiator.write))).toHaveLength(3);
  expect(initiator.read(responder.write(payload))).toEqual(payload);
});

test("a handshake's frames are read once", async () => {
  const ends = [new MemorySocket(), new MemorySocket()];
  const frames = [];
  for (const end of ends) end.send = (frame) => frames.push(frame);
  const both = Promise.all([
    connect(ends[0], { serverKey: server.publicKey }),
    accept(ends[1], { key: server.privateKey }),
  ]);
  for (const to of [1, 0, 1]) {
    await settled();
    changing(frames.shift(), 'after', (frame) => ends[to].deliver(frame));
  }
  expect(await stateOf(both)).toBe('resolved');
});
