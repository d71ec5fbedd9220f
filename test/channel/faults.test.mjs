/** A recorded conversation with every type of record, played back with one thing wrong. */
import { acceptWith, connectWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import {
  ABORT,
  BYTES,
  CLOSE,
  CREDIT,
  DONE,
  MORE,
  PART,
  PING,
  TEXT,
  word,
} from '../../support/channel-format.mjs';
import { seeded } from '../../support/data.mjs';
import { MemorySocket, withLength } from '../../support/sockets.mjs';
import { rawChannel, rawClient, rawServer } from './raw-peer.mjs';
import { client, drain, errorOf, failure, server } from './support.mjs';

const BODY = [
  [TEXT, 'one'],
  [PING],
  [MORE, 't'],
  [CREDIT, word(0)],
  [128, 'new'],
  [TEXT, 'wo'],
  [BYTES],
];
const MESSAGES = ['one', 'two', new Uint8Array()];
const ENDINGS = {
  done: [[CLOSE], [PING], [DONE]],
  close: [[DONE], [CLOSE]],
  abort: [
    [MORE, 'lost'],
    [ABORT, 'why'],
  ],
};

const SIDES = {
  'a server': { start: rawClient, options: {}, byteByByte: true },
  'a server with authorize': { start: rawClient, options: { authorize: () => true } },
  'a client': { start: rawServer, options: {} },
  'a client with a key': {
    start: rawServer,
    options: { key: client.privateKey },
    byteByByte: true,
  },
};

/** The real side draws the same randomness each time, so a recording of its peer fits it again. */
function beginSide({ start, options }, socket) {
  const { bytes } = seeded('faults');
  return start === rawClient
    ? acceptWith(socket, { key: server.privateKey, ...options }, [32, 32].map(bytes))
    : connectWith(socket, { serverKey: server.publicKey, ...options }, [32, 64].map(bytes));
}

/** The peer's `frames`, of which the first `opening` are the handshake. */
async function recordPeer(side, records) {
  const socket = new MemorySocket();
  const frames = [];
  socket.addEventListener('message', ({ data }) => frames.push(data.subarray(2)));
  const { seal } = await rawChannel(side.options, {
    start: side.start,
    socket,
    begin: () => beginSide(side, socket),
  });
  socket.hangUp();
  return { opening: frames.length, frames: [...frames, ...records.map((each) => seal(...each))] };
}

const microtasks = async () => {
  for (let i = 0; i < 8; i++) await undefined;
};

/**
 * Gives the chunks to a side that closes as soon as it can, and then hangs up. `early` says whether
 * it had ended the transport by then, so that nothing but the chunks can have been the reason.
 */
async function play(side, chunks) {
  const socket = new MemorySocket();
  const outcome = beginSide(side, socket).then(
    async (channel) => {
      void channel.close();
      return { messages: (await drain(channel)).messages, error: await errorOf(channel.closed) };
    },
    (error) => ({ messages: [], error }),
  );
  for (const chunk of chunks) {
    socket.deliver(chunk);
    await microtasks();
  }
  const early = socket.readyState === 3;
  socket.hangUp();
  return { ...(await outcome), early };
}

/** What comes in place of a frame. `other` is the same frame of another connection. */
const FAULTS = {
  altered({ frame, random }) {
    const altered = Buffer.from(frame);
    altered[random.below(frame.length)] ^= 1 << random.below(8);
    return altered;
  },
  shortened: ({ frame }) => frame.subarray(0, -1),
  lengthened: ({ frame }) => Buffer.concat([frame, Buffer.of(0)]),
  'dropped, or overtaken by the next': ({ next }) => next,
  'replaced by a repeat of the last': ({ last }) => last,
  "replaced by another connection's": ({ other, index }) => index > 0 && other,
};

describe.for(Object.entries(SIDES))('%s', ([, side]) => {
  describe.for(Object.entries(ENDINGS))('whose peer ends with %s', async ([name, ending]) => {
    const records = [...BODY, ...ending];
    const { opening, frames } = await recordPeer(side, records);
    const whole = {
      messages: MESSAGES,
      error: name === 'abort' ? { code: 'ABORTED', reason: 'why' } : undefined,
      early: true,
    };
    const messagesBefore = (index) =>
      MESSAGES.slice(
        0,
        records
          .slice(0, Math.max(index - opening, 0))
          .filter(([type]) => type === TEXT || type === BYTES).length,
      );

    test.for(Object.keys(FAULTS))('fails at once at each frame that is %s', async (fault) => {
      const others = (await recordPeer(side, records)).frames;
      const random = seeded(fault);
      for (const [index, frame] of frames.entries()) {
        const [last, next, other] = [frames[index - 1], frames[index + 1], others[index]];
        const wrong = FAULTS[fault]({ frame, last, next, other, index, random });
        if (!wrong) continue;
        const outcome = await play(side, [...frames.slice(0, index), wrong].map(withLength));
        expect(outcome, `frame ${index}`).toMatchObject({
          messages: messagesBefore(index),
          error:
            index < opening
              ? { code: 'HANDSHAKE_FAILED' }
              : failure('DECRYPTION_FAILED', /does not open|too short/),
          early: true,
        });
      }
    });

    test('ignores a repeat of the last frame', async () => {
      expect(await play(side, [...frames, frames.at(-1)].map(withLength))).toMatchObject(whole);
    });

    // The tests below are slow, and the other two sides parse in the same way.
    if (!side.byteByByte) return;

    // A peer cannot send records in one chunk with a handshake that the side has yet to answer.
    const [head, tail] = [frames.slice(0, opening), frames.slice(opening)].map((part) =>
      Buffer.concat(part.map(withLength)),
    );

    test('takes its records split at any position, and all its bytes one by one', async () => {
      for (let at = 0; at <= tail.length; at++) {
        const outcome = await play(side, [head, tail.subarray(0, at), tail.subarray(at)]);
        expect(outcome, `split at ${at}`).toMatchObject(whole);
      }
      const singles = [...head, ...tail].map((byte) => Uint8Array.of(byte));
      expect(await play(side, singles)).toMatchObject(whole);
    });

    test('cut at any position gives only whole messages, and an error', async () => {
      for (let index = 0; index < frames.length; index++) {
        const [before, frame] = [frames.slice(0, index).map(withLength), withLength(frames[index])];
        for (let at = 0; at < frame.length; at += at < 40 ? 1 : 97) {
          const heardNothing = index === 0 && side.start === rawClient;
          expect(await play(side, [...before, frame.subarray(0, at)])).toMatchObject({
            messages: messagesBefore(index),
            error: { code: index < opening && !heardNothing ? 'HANDSHAKE_FAILED' : 'CLOSED' },
            early: false,
          });
        }
      }
    });

    test('with any bit of a length changed gives only whole messages, and an error', async () => {
      for (let index = 0; index < frames.length; index++) {
        for (let bit = 0; bit < 16; bit++) {
          const changed = frames.map(withLength);
          changed[index][bit >> 3] ^= 1 << (bit & 7);
          const { messages, error } = await play(side, changed);
          expect(messages).toEqual(messagesBefore(index));
          expect(['HANDSHAKE_FAILED', 'DECRYPTION_FAILED', 'CLOSED']).toContain(error.code);
        }
      }
    });
  });
});

test("a side's own record does not open when it is reflected", async () => {
  const { channel, socket } = await rawChannel({ authorize: () => true });
  // Each direction has had one record, so the counters agree.
  socket.send = (chunk) => socket.deliver(chunk);
  void channel.send('mine');
  expect(await drain(channel)).toMatchObject({
    messages: [],
    error: failure('DECRYPTION_FAILED', /does not open/),
  });
});

test('long frames that are split at the same time on two channels stay apart', async () => {
  const peers = await Promise.all([rawChannel(), rawChannel()]);
  const { bytes } = seeded('long frames');
  for (const length of [PART, 9000, PART]) {
    const messages = peers.map(() => Buffer.from(bytes(length)));
    const frames = peers.map(({ seal }, i) => withLength(seal(BYTES, messages[i])));
    for (const range of [[0, 1], [1, 100], [100, 5000], [5000]]) {
      peers.forEach(({ socket }, i) => socket.deliver(frames[i].subarray(...range)));
    }
    for (const [i, { channel }] of peers.entries())
      expect(messages[i].equals(await channel.receive())).toBe(true);
  }
});
