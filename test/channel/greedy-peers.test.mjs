/** What a peer can make a server hold or write, whether it breaks the rules or keeps them. */
import { describe, expect, test } from 'vitest';
import {
  BYTES,
  CREDIT,
  MORE,
  PART,
  PING,
  TEXT,
  costOf,
  settingsOf,
  word,
} from '../../support/channel-format.mjs';
import { MemorySocket, withLength } from '../../support/sockets.mjs';
import { heldBytes } from './memory.mjs';
import { rawChannel } from './raw-peer.mjs';
import { drain, errorOf, failure, pass, settled, stateOf, useFakeTimers } from './support.mjs';

const [WINDOW, LONGEST] = [2 ** 21, 2 ** 22];
const CREDIT_FRAME_BYTES = 23;
/** For the blocks in which parts are packed, and for what the test itself allocates. */
const SLACK = 2 ** 19;
/** V8 needs about 256 bytes to hold a message beside its data, and a record's cost counts 128. */
const UNCOUNTED = 128;

/** How much more the process holds after `fill`. */
async function growthBy(fill) {
  const before = await heldBytes();
  await fill();
  return (await heldBytes()) - before;
}

describe('a peer that ignores credit', () => {
  test.for([0, 100, PART])(
    'gets a window of %i-byte messages held, and no more',
    async (length) => {
      const { channel, record, socket } = await rawChannel();
      const data = Buffer.alloc(length);
      const fitting = Math.floor(WINDOW / costOf(length));
      const growth = await growthBy(() => {
        for (let i = 0; i < fitting + 100; i++) record(BYTES, data);
      });
      expect(growth).toBeLessThan(WINDOW + fitting * UNCOUNTED + SLACK);
      const { messages, error } = await drain(channel);
      expect([messages.length, error, socket.readyState]).toMatchObject([
        fitting,
        failure('LIMIT_EXCEEDED', /credit/),
        3,
      ]);
    },
  );

  test('cannot spend credit that a full transport has kept from it', async () => {
    const { channel, record, socket } = await rawChannel();
    socket.stalled = true;
    void drain(channel);
    let sent = 0;
    for (; socket.readyState === 1 && sent < 4 * WINDOW; sent += costOf(PART))
      record(BYTES, Buffer.alloc(PART));
    expect(await errorOf(channel.closed)).toMatchObject(failure('LIMIT_EXCEEDED', /credit/));
    expect(sent).toBeLessThan(1.5 * WINDOW);
  });
});

test('the most that a peer can have held is one message and the window, with text as bytes', async () => {
  const { channel, record } = await rawChannel();
  // One such character makes a string take two bytes for each.
  const part = Buffer.from('€'.padEnd(2 ** 15 - 2));
  const growth = await growthBy(async () => {
    for (let left = LONGEST / part.length; left--;) {
      record(left ? MORE : TEXT, part);
      await settled();
    }
    for (let i = 0; i < (0.7 * WINDOW) / part.length; i++) record(TEXT, part);
  });
  expect(await stateOf(channel.closed)).toBe('pending');
  expect(growth).toBeGreaterThan(LONGEST);
  expect(growth).toBeLessThan(LONGEST + WINDOW + SLACK);
});

test.for([
  ["a page's WebSocket", {}, 2 ** 22],
  ['a socket of ws', { terminate() {} }, 2 ** 18],
])('a peer that grants credit and never reads %s makes send wait', async ([, extras, capacity]) => {
  const { channel, record, socket } = await rawChannel(
    {},
    { socket: Object.assign(new MemorySocket(), extras) },
  );
  socket.stalled = true;
  const message = new Uint8Array(PART);
  while (
    socket.bufferedAmount < 4 * capacity &&
    (await stateOf(channel.send(message))) === 'resolved'
  ) {
    record(CREDIT, word(costOf(PART)));
  }
  expect(socket.bufferedAmount).toBeGreaterThan(capacity);
  expect(socket.bufferedAmount).toBeLessThanOrEqual(capacity + 2 ** 16 + 1);
  socket.hangUp();
});

describe('a flood of pings', () => {
  test('from a peer that never reads leaves one credit unsent, whatever else calls for one', async (context) => {
    useFakeTimers(context);
    const { channel, record, socket, heard } = await rawChannel(
      {},
      { settings: settingsOf({ idleTimeoutMs: 100 }) },
    );
    socket.stalled = true;
    void drain(channel);
    for (let round = 0; round < 20; round++) {
      for (let i = 0; i < 100; i++) record(PING);
      record(BYTES, Buffer.alloc(PART));
      await pass(50);
    }
    expect(socket.bufferedAmount).toBe(CREDIT_FRAME_BYTES);
    socket.bufferedAmount = 0;
    await pass(100);
    expect(await heard()).toEqual([
      [CREDIT, word(0)],
      [CREDIT, word(20 * costOf(PART))],
    ]);
  });

  test('in one chunk gets one answer', async () => {
    const { seal, socket, heard } = await rawChannel();
    socket.deliver(Buffer.concat(Array.from({ length: 1000 }, () => withLength(seal(PING)))));
    expect(await heard()).toEqual([[CREDIT, word(0)]]);
  });
});

describe('a peer that stops inside a message', () => {
  test('of one-byte parts has only those bytes held', async () => {
    const { channel, record } = await rawChannel();
    const growth = await growthBy(async () => {
      for (let i = 1; i <= 20_000; i++) {
        record(MORE, 'x');
        if (i % 1000 === 0) await settled();
      }
    });
    expect([await stateOf(channel.closed), growth < SLACK]).toEqual(['pending', true]);
  });

  test('has its parts held until the timeout, and then freed', async (context) => {
    useFakeTimers(context);
    const { channel, record, seal, socket } = await rawChannel();
    const held = await growthBy(async () => {
      for (let i = 0; i < 64; i++) {
        record(MORE, Buffer.alloc(PART));
        await settled();
      }
      socket.deliver(withLength(seal(BYTES, Buffer.alloc(100))).subarray(0, -1));
    });
    expect(Math.abs(held - LONGEST)).toBeLessThan(SLACK);
    expect(held + (await growthBy(() => pass(60_005)))).toBeLessThan(SLACK);
    expect(await errorOf(channel.receive())).toMatchObject(failure('CLOSED', /silent/));
  });
});
