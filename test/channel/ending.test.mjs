/** How a channel ends: by close and done, by abort, by a loop, or by a cut. */
import { describe, expect, test, vi } from 'vitest';
import { ABORT, CLOSE, DONE, MORE, TEXT } from '../../support/channel-format.mjs';
import { socketPair, streamPair, withLength } from '../../support/sockets.mjs';
import { rawChannel } from './raw-peer.mjs';
import {
  TRANSPORTS,
  drain,
  errorOf,
  failure,
  leave,
  open,
  settled,
  stateOf,
  statesOf,
  useFakeTimers,
} from './support.mjs';

/** What the peer does, and then what this side does. */
const STEPS = {
  message: ({ record }) => record(TEXT, 'a'),
  part: ({ record }) => record(MORE, 'a'),
  close: ({ record }) => record(CLOSE),
  done: ({ record }) => record(DONE),
  abort: ({ record }) => record(ABORT),
  cut: ({ socket }) => socket.hangUp(),
  junk: ({ socket }) => socket.deliver(withLength(new Uint8Array(20))),
  fill: ({ socket }) => void (socket.bufferedAmount = 2 ** 23),
  'leave()': ({ channel }) => leave(channel),
  'send()': ({ channel }) => void channel.send('a'),
  'close()': ({ channel }) => void channel.close(),
  'abort()': ({ channel }) => channel.abort(),
};

async function after(steps) {
  const raw = await rawChannel();
  for (const step of steps.split(' ')) {
    await STEPS[step](raw);
    await settled();
  }
  return raw;
}

test.for([
  // The steps, the state of `closed`, the state of a read, and the records that were sent.
  ['close', 'pending', 'resolved', [DONE]],
  ['close() done', 'pending', 'pending', [CLOSE]],
  ['close() close', 'pending', 'resolved', [CLOSE, DONE]],
  ['close() close done', 'resolved', 'resolved', [CLOSE, DONE]],
  ['close() done close', 'resolved', 'resolved', [CLOSE, DONE]],
  ['close close() done', 'resolved', 'resolved', [DONE, CLOSE]],
  ['close close() done abort()', 'resolved', 'resolved', [DONE, CLOSE]],
  ['cut', 'CLOSED', 'CLOSED', []],
  ['close() done cut', 'CLOSED', 'CLOSED', [CLOSE]],
  ['close() close cut', 'CLOSED', 'resolved', [CLOSE, DONE]],
  ['abort', 'ABORTED', 'ABORTED', []],
  ['part abort', 'ABORTED', 'ABORTED', []],
  ['close abort', 'ABORTED', 'resolved', [DONE]],
  ['abort() abort()', 'ABORTED', 'ABORTED', [ABORT]],
  ['message abort()', 'ABORTED', 'ABORTED', [ABORT]],
  ['close() abort()', 'ABORTED', 'ABORTED', [CLOSE, ABORT]],
  ['leave()', 'ABORTED', 'ABORTED', [ABORT]],
  ['close leave()', 'ABORTED', 'resolved', [DONE, ABORT]],
  ['message close leave()', 'ABORTED', 'ABORTED', [DONE, ABORT]],
  ['message cut leave()', 'CLOSED', 'CLOSED', []],
  ['message junk leave()', 'DECRYPTION_FAILED', 'DECRYPTION_FAILED', []],
  ['close() leave()', 'pending', 'CLOSED', [CLOSE]],
  ['close() leave() done close', 'resolved', 'resolved', [CLOSE, DONE]],
  ['close() message leave()', 'ABORTED', 'ABORTED', [CLOSE, ABORT]],
  ['close() part leave()', 'ABORTED', 'ABORTED', [CLOSE, ABORT]],
  ['close() leave() message', 'ABORTED', 'ABORTED', [CLOSE, ABORT]],
  ['close() message done close leave()', 'resolved', 'CLOSED', [CLOSE, DONE]],
])('after %s, closed is %s and a read is %s', async ([steps, closed, read, types]) => {
  const { channel, heard, socket } = await after(steps);
  expect((await heard()).map(([type]) => type)).toEqual(types);
  expect([await stateOf(channel.closed), socket.readyState]).toEqual([
    closed,
    closed === 'pending' ? 1 : 3,
  ]);
  expect(await statesOf(channel.receive(), channel[Symbol.asyncIterator]().next())).toEqual([
    read,
    read,
  ]);
});

test.for([
  ['send()', 'resolved'],
  ['fill send()', 'pending'],
  ['fill send() close() done', 'resolved'],
  ['cut', 'CLOSED'],
  ['abort', 'ABORTED'],
  ['close abort', 'ABORTED'],
  ['junk', 'DECRYPTION_FAILED'],
  ['close junk', 'DECRYPTION_FAILED'],
  ['close cut send()', 'CLOSED'],
  ['fill send() close cut', 'CLOSED'],
  ['send() close cut', 'resolved'],
])('after %s, close is %s', async ([steps, state]) => {
  const { channel, socket } = await after(steps);
  void channel.close();
  await settled();
  expect(await stateOf(channel.close())).toBe(state);
  socket.hangUp();
});

test('a cut rejects what is pending, and nothing goes unhandled', async () => {
  const { channel, socket } = await after('fill part');
  const long = new Uint8Array(2 ** 18);
  const calls = () => [channel.receive(), channel.send('a'), channel.send(long), channel.close()];
  const [awaited] = [calls(), calls()];
  socket.hangUp({ code: 4401, reason: 'login\nexpired' });
  for (const call of awaited) {
    expect(await errorOf(call)).toMatchObject({
      ...failure('CLOSED', /without the peer's close, with code 4401 and reason "login\\nexpired"/),
      cause: { code: 4401, reason: 'login\nexpired' },
    });
  }
});

test.for(['cut', 'abort'])(
  "a %s after the peer's close spoils only what was being sent",
  async (step) => {
    const { channel } = await after(`message close ${step}`);
    expect(await stateOf(channel.send('a'))).toBe(step === 'cut' ? 'CLOSED' : 'ABORTED');
    expect(await drain(channel)).toEqual({ messages: ['a'] });
  },
);

describe.for([socketPair, streamPair])('the transport of a %o', (pair) => {
  const readyStates = (ends) => settled().then(() => ends.map((end) => end.readyState));

  test.for([[0, 1], [1, 0], 'at once'])(
    'closes once both sides have: %j',
    async (order, context) => {
      useFakeTimers(context);
      const ends = pair();
      const sides = await open(ends);
      if (order === 'at once') await Promise.all(sides.map((side) => side.close()));
      else {
        await sides[order[0]].close();
        expect(await readyStates(ends)).toEqual([1, 1]);
        await sides[order[1]].close();
      }
      expect(await readyStates(ends)).toEqual([3, 3]);
      expect(await statesOf(...sides.map((side) => side.closed))).toEqual(['resolved', 'resolved']);
      vi.advanceTimersByTime(1);
      expect(vi.getTimerCount()).toBe(0);
    },
  );
});

describe('abort', () => {
  test.for(TRANSPORTS)('over %s comes after the whole messages before it', async ([, pair]) => {
    const [near, far] = await open(pair());
    const sends = ['whole', new Uint8Array(2 ** 22), 'behind'].map(near.send);
    near.abort('disk full');
    const error = { code: 'ABORTED', reason: 'disk full' };
    expect(await drain(far)).toMatchObject({ messages: ['whole'], error });
    const calls = [
      ...sends.slice(1),
      ...[near, far].flatMap((side) => [side.closed, side.send(''), side.receive(), side.close()]),
    ];
    expect(await Promise.all(calls.map(errorOf))).toMatchObject(Array(10).fill(error));
  });

  test.for([
    [undefined, ''],
    ['a'.repeat(256), 'a'.repeat(256)],
    ['a'.repeat(100_000), 'a'.repeat(256)],
    ...[0, 1, 2, 3].map((shift) => [
      'a'.repeat(shift) + '😀'.repeat(64),
      'a'.repeat(shift) + '😀'.repeat(shift ? 63 : 64),
    ]),
    [`${'a'.repeat(255)}😀`, 'a'.repeat(255)],
    ['lone \ud83d', 'lone \ufffd'],
  ])('cuts reason %# to 256 bytes, between characters', async ([given, reason]) => {
    const [near, far] = await open(socketPair());
    near.abort(given);
    expect(await errorOf(far.closed)).toMatchObject({ code: 'ABORTED', reason });
  });

  test("escapes the controls of a reason in the error's message", async () => {
    const { channel, record } = await rawChannel();
    const reason = 'é"\n\x1b[2J\x7f\x9b\u2028\u202e';
    record(ABORT, reason);
    expect(await errorOf(channel.closed)).toMatchObject({
      reason,
      message: String.raw`the peer aborted the channel: "é\"\n\u001b[2J\u007f\u009b\u2028\u202e"`,
    });
  });

  test('refuses an exception as its reason', async () => {
    const { channel, heard } = await rawChannel();
    expect(() => channel.abort(new Error('private'))).toThrow(
      expect.objectContaining({ code: 'INVALID_TYPE' }),
    );
    expect(await heard()).toEqual([]);
  });
});

describe('a loop', () => {
  async function readAll(channel) {
    const messages = [];
    for await (const message of channel) messages.push(message);
    return messages;
  }

  test("that runs to the peer's end closes this side", async () => {
    const [near, far] = await open(socketPair());
    void [near.send('a'), near.close()];
    expect(await readAll(far)).toEqual(['a']);
    expect(await statesOf(near.closed, far.closed)).toEqual(['resolved', 'resolved']);
    expect(await errorOf(far.send('late'))).toMatchObject(failure('CLOSED', /a loop .* closed it/));
    expect(await errorOf(near.send('late'))).toMatchObject(failure('CLOSED', /after close$/));
  });

  test('and then a reply aborts, so that the peer does not take the end for an answer', async () => {
    const [near, far] = await open(socketPair());
    await Promise.all([near.send('question'), near.close()]);
    await readAll(far);
    expect(await errorOf(far.send('answer'))).toMatchObject(failure('CLOSED', /a loop/));
    expect(await statesOf(near.closed, far.closed)).toEqual(['ABORTED', 'ABORTED']);
  });

  test.for([
    ['over readable', (channel) => readAll(channel.readable)],
    ['of receive', drain],
    ['while writable is locked', (channel) => readAll(channel, channel.writable.getWriter())],
  ])('%s does not close', async ([, read]) => {
    const [near, far] = await open(socketPair());
    await near.close();
    await read(far);
    await Promise.all([far.send('answer'), far.close()]);
    expect(await drain(near)).toEqual({ messages: ['answer'] });
  });

  test.for(['break', 'throw'])('that is left by %s aborts, and sends no text', async (how) => {
    const { channel, heard } = await after('message message');
    const loop = async () => {
      for await (const message of channel) {
        if (how === 'throw') throw new Error(message);
        break;
      }
    };
    expect((await errorOf(loop()))?.message).toBe(how === 'throw' ? 'a' : undefined);
    expect(await heard()).toEqual([[ABORT]]);
  });

  test('that is left ends its own wait, and fails any other', async () => {
    const { channel } = await rawChannel();
    const iterator = channel[Symbol.asyncIterator]();
    const [next, receiving] = [iterator.next(), channel.receive()];
    await iterator.return();
    expect([(await next).done, await stateOf(receiving)]).toEqual([true, 'ABORTED']);
  });

  test('throws the failure, after the messages before it', async () => {
    const { channel } = await after('message abort');
    const iterator = channel[Symbol.asyncIterator]();
    expect([(await iterator.next()).value, await stateOf(iterator.next())]).toEqual([
      'a',
      'ABORTED',
    ]);
  });
});
