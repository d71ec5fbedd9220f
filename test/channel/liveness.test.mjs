/** Signs of life, on a fake clock. */
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import {
  CLOSE,
  CREDIT,
  DONE,
  PING,
  TEXT,
  settingsOf,
  word,
} from '../../support/channel-format.mjs';
import { socketPair } from '../../support/sockets.mjs';
import { root } from '../../tools/lib/project.mjs';
import { rawChannel } from './raw-peer.mjs';
import {
  drain,
  errorOf,
  failure,
  open,
  pass,
  settled,
  stateOf,
  statesOf,
  useFakeTimers,
} from './support.mjs';

const SIGN = [CREDIT, word(0)];

describe('on a fake clock', () => {
  beforeEach(useFakeTimers);

  test('a silent peer is pinged after 20 s, and dropped after 60', async () => {
    const { channel, heard, socket } = await rawChannel();
    const calls = [channel.receive(), channel.closed];
    await pass(19_999);
    expect(await heard()).toEqual([]);
    await pass(1);
    expect(await heard()).toEqual([[PING]]);
    await pass(39_999);
    expect(await statesOf(...calls)).toEqual(['pending', 'pending']);
    await pass(5);
    expect(await Promise.all(calls.map(errorOf))).toMatchObject(
      Array(2).fill(failure('CLOSED', /silent for idleTimeoutMs, 60000 ms/)),
    );
    expect([await heard(), socket.readyState, vi.getTimerCount()]).toEqual([[], 3, 0]);
  });

  test.for([SIGN, [TEXT, 'a'], [128]])(
    'a record of type %i puts off the ping, or answers it',
    async (any) => {
      const { channel, record, heard } = await rawChannel({ idleTimeoutMs: 300 });
      for (const delay of [50, 99, 99]) {
        await pass(delay);
        record(...any);
      }
      for (let round = 0; round < 3; round++) {
        await pass(99);
        expect(await heard()).toEqual([]);
        await pass(1);
        expect(await heard()).toEqual([[PING]]);
        await pass(199);
        record(...any);
      }
      expect(await stateOf(channel.closed)).toBe('pending');
    },
  );

  test('the bytes of a frame that never ends are no sign of life', async () => {
    const { channel, socket } = await rawChannel({ idleTimeoutMs: 300 });
    for (let i = 0; i < 31; i++) {
      socket.deliver(Uint8Array.of(255));
      await pass(10);
    }
    expect(await errorOf(channel.closed)).toMatchObject(failure('CLOSED', /silent/));
  });

  test('a device that wakes gives its peer the whole time to answer', async () => {
    const { channel, heard } = await rawChannel({ idleTimeoutMs: 300 });
    vi.setSystemTime(Date.now() + 3_600_000);
    await pass(299);
    expect([await heard(), await stateOf(channel.closed)]).toEqual([[[PING]], 'pending']);
  });

  test('a clock that is set back does not put off the verdict for long', async () => {
    const { channel, record } = await rawChannel({ idleTimeoutMs: 300 });
    record(...SIGN);
    vi.setSystemTime(Date.now() - 3_600_000);
    await pass(405);
    expect(await stateOf(channel.closed)).toBe('CLOSED');
  });

  test('input that waits while the program is busy is read before the verdict', async () => {
    const { channel, record } = await rawChannel({ idleTimeoutMs: 300 });
    await pass(100);
    vi.advanceTimersByTime(10_000);
    await settled();
    record(...SIGN);
    await pass(50);
    expect(await stateOf(channel.closed)).toBe('pending');
  });

  test('a side with no timeout sets no timer, and answers each ping at once', async () => {
    const { record, heard } = await rawChannel({ idleTimeoutMs: Infinity });
    for (let i = 0; i < 2; i++) {
      record(PING);
      expect([await heard(), vi.getTimerCount()]).toEqual([[SIGN], 0]);
    }
  });

  test("a record is answered once a side has sent nothing for a third of its peer's timeout", async () => {
    const { channel, record, heard } = await rawChannel(
      {},
      { settings: settingsOf({ idleTimeoutMs: 300 }) },
    );
    const answersAfter = async (delay) => {
      await pass(delay);
      record(128);
      return heard();
    };
    expect([await answersAfter(99), await answersAfter(1), await answersAfter(99)]).toEqual([
      [],
      [SIGN],
      [],
    ]);
    await channel.send('');
    expect([await answersAfter(99), await answersAfter(1)]).toEqual([[[TEXT]], [SIGN]]);
  });

  test('a peer that goes silent after its close fails only the sending', async () => {
    const { channel, record, heard } = await rawChannel({ idleTimeoutMs: 300 });
    record(TEXT, 'a');
    record(CLOSE);
    await channel.close();
    await pass(305);
    expect([await heard(), await stateOf(channel.closed)]).toEqual([
      [[DONE], [CLOSE], [PING]],
      'CLOSED',
    ]);
    expect(await drain(channel)).toEqual({ messages: ['a'] });
  });

  test.for([
    [100, 100],
    [100, Infinity],
    [undefined, 1000],
  ])('a live peer that never reads is kept, with timeouts of %s and %s', async (timeouts) => {
    const [near, far] = await open(
      socketPair(),
      ...timeouts.map((idleTimeoutMs) => ({ idleTimeoutMs })),
    );
    const calls = [
      near.send('first'),
      near.send(new Uint8Array(2 ** 21)),
      near.close(),
      far.close(),
    ];
    await pass(100 * Math.min(timeouts[0] ?? Infinity, timeouts[1]));
    expect(await statesOf(...calls)).toEqual(['resolved', 'pending', 'pending', 'resolved']);
    expect((await drain(far)).messages.length).toBe(2);
    await Promise.all([near.closed, far.closed]);
  });
});

test('the timers of an open channel, and of one that is ending, keep no process alive', async () => {
  const program = `
    import { mlkem512 } from 'ringkex';
    import { accept, connect } from 'ringkex/channel';
    import { socketPair } from './support/sockets.mjs';
    const { publicKey, privateKey } = mlkem512.generateKeyPair();
    const ends = socketPair();
    const [near] = await Promise.all([
      connect(ends[0], { serverKey: publicKey }),
      accept(ends[1], { key: privateKey }),
    ]);
    Object.assign(ends[0], { send() {}, close() {} });
    near.abort();
    console.log(process.getActiveResourcesInfo().includes('Timeout'));`;
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '-e', program],
    { cwd: root },
  );
  expect(stdout.trim()).toBe('false');
});
