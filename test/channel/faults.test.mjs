/** A seeded conversation, over a transport that does one wrong thing. */
import { setImmediate } from 'node:timers/promises';
import { acceptWith, connectWith } from 'ringkex/testing';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { socketPair, streamPair, withLength } from '../../support/sockets.mjs';
import { client, drain, server } from './support.mjs';

const PART = 65_518;
const same = (a, b) => typeof a === typeof b && Buffer.from(a).equals(Buffer.from(b));
const SHORT = [
  ['hello', Uint8Array.of(), Uint8Array.of(1, 2, 3)],
  ['welcome', ''],
];
const LONG = SHORT.map((messages) => [...messages, seeded('long').bytes(2 * PART + 1), 'bye']);

/** One side: opens with the seed's randomness, sends everything, closes, and reads to the end. */
async function play(side, transport, { withKey, seed, script }) {
  const { bytes } = seeded(`${seed} ${side}`);
  const options = side
    ? { key: server.privateKey, authorize: withKey ? () => true : undefined }
    : { serverKey: server.publicKey, key: withKey ? client.privateKey : undefined };
  let channel;
  try {
    channel = await (side ? acceptWith : connectWith)(
      transport,
      options,
      [32, side ? 32 : 64].map(bytes),
    );
  } catch (error) {
    return { messages: [], error };
  }
  const sends = [...script[side].map(channel.send), channel.close()];
  const outcome = await drain(channel);
  await Promise.allSettled(sends);
  return { ...outcome, opened: true };
}

/** `fault(frame, from, index)` gives the deliveries to make, as [to, frame]. */
async function converse(pair, plan, fault = (frame, from) => [[1 - from, frame]]) {
  const [sent, heard] = [
    [[], []],
    [[], []],
  ];
  const ends = pair((frame, from, deliver) => {
    for (const [to, bytes] of fault(frame, from, sent[from].push(frame) - 1)) {
      heard[to].push(bytes);
      deliver(to, bytes);
    }
  });
  const playing = Promise.all([0, 1].map((side) => play(side, ends[side], plan)));
  // Whoever still waits is waiting for something that was lost.
  await setImmediate();
  for (const end of ends) end.hangUp();
  const outcomes = await Promise.race([playing, setImmediate('a promise hangs')]);
  return { outcomes, sent, heard, ends };
}

/** What each fault does to its frame, and then to those after it. `other` is another connection's. */
const FAULTS = {
  alter({ frame, to, random }) {
    const altered = frame.slice();
    altered[random.below(frame.length)] ^= 1 << random.below(8);
    return { now: [[to, altered]] };
  },
  shorten: ({ frame, to, random }) => ({
    now: [[to, frame.subarray(0, random.below(frame.length))]],
  }),
  drop: () => ({ now: [] }),
  repeat: ({ frame, to }) => ({
    now: [
      [to, frame],
      [to, frame],
    ],
  }),
  reorder: ({ frame, to }) => ({ now: [], afterNext: [[to, frame]] }),
  reflect: ({ frame, to }) => ({ now: [[1 - to, frame]] }),
  splice: ({ other, to }) => ({ now: [[to, other]] }),
  'cut off': () => ({ now: [], cut: true }),
};

function faultAt(side, target, make, extras) {
  let effect;
  return (frame, from, index) => {
    const usual = [[1 - from, frame]];
    if (from !== side || index < target) return usual;
    if (index === target) return (effect = make({ frame, to: 1 - from, ...extras })).now;
    if (effect.cut) return [];
    return index === target + 1 ? [...usual, ...(effect.afterNext ?? [])] : usual;
  };
}

/** For each message of a side, how many of its frames have gone by the end of it. */
function endsOf(messages, openingFrames) {
  let count = openingFrames;
  return messages.map(({ length }) => (count += Math.max(1, Math.ceil(length / PART))));
}

const openingFramesOf = (side, withKey) => (side === 0 || withKey ? 2 : 1);

/** A side delivers exactly the messages whose frames all came right, and then says what went wrong. */
function expectOutcome({ messages, error, opened }, peer, plan, { good, more, total }, label) {
  const needed = openingFramesOf(peer, plan.withKey);
  const whole = endsOf(plan.script[peer], needed).filter((end) => end <= good).length;
  expect(messages.length, label).toBe(whole);
  expect(
    messages.every((message, i) => same(message, plan.script[peer][i])),
    label,
  ).toBe(true);
  let codes = more ? ['DECRYPTION_FAILED'] : ['CLOSED'];
  if (!opened) codes = peer === 0 && good === 0 && !more ? ['CLOSED'] : ['HANDSHAKE_FAILED'];
  // What follows the close is not looked at if both sides have closed by then.
  else if (good === total) codes = more ? [undefined, 'DECRYPTION_FAILED'] : [undefined];
  expect(codes, label).toContain(error?.code);
  if (opened) expect(good, label).toBeGreaterThanOrEqual(needed);
}

describe.for([false, true])('with a client key: %s', (withKey) => {
  describe.for([socketPair, streamPair])('over a %o', (pair) => {
    test.for(Object.keys(FAULTS))('%s each message', async (name) => {
      const plan = { withKey, seed: 'ours', script: LONG };
      const clean = await converse(pair, plan);
      const other = await converse(pair, { ...plan, seed: 'theirs' });
      expect(clean.outcomes.map(({ error }) => error)).toEqual([undefined, undefined]);
      const random = seeded(name);
      for (const from of [0, 1]) {
        for (let index = 0; index < clean.sent[from].length; index++) {
          const fault = faultAt(from, index, FAULTS[name], {
            random,
            other: other.sent[from][index],
          });
          const { outcomes, sent, heard, ends } = await converse(pair, plan, fault);
          for (const side of [0, 1]) {
            const label = `frame ${index} of side ${from}, as side ${side} saw it`;
            const right = clean.sent[1 - side];
            const wrongAt = heard[side].findIndex(
              (frame, i) => !right[i] || !same(frame, right[i]),
            );
            const good = wrongAt < 0 ? heard[side].length : wrongAt;
            expectOutcome(
              outcomes[side],
              1 - side,
              plan,
              { good, more: wrongAt >= 0, total: right.length },
              label,
            );
            // Each place in the sequence, and so each nonce, carries only what it does without a fault.
            const records = sent[side].slice(1);
            expect(
              records.every((frame, i) => same(frame, clean.sent[side][i + 1])),
              label,
            ).toBe(true);
            expect(ends[side].readyState, label).toBe(3);
          }
        }
      }
    });
  });
});

/** The least that passes for a pair of streams, as thousands are needed. */
function streamOf(chunks) {
  const done = async () => {};
  const read = async () =>
    chunks.length ? { value: chunks.shift() } : setImmediate({ done: true });
  return {
    readable: { getReader: () => ({ read, cancel: done }) },
    writable: { getWriter: () => ({ write: done, close: done, abort: done, closed: done() }) },
  };
}

describe.for([0, 1])('the byte stream to side %i', async (side) => {
  const plan = { withKey: side === 0, seed: 'bytes', script: SHORT };
  const frames = (await converse(socketPair, plan)).sent[1 - side].map(withLength);
  const bytes = Buffer.concat(frames);
  const all = { messages: SHORT[1 - side], opened: true };

  test('may be split at every position, or at all of them', async () => {
    for (let at = 0; at <= bytes.length; at++) {
      expect(await play(side, streamOf([bytes.subarray(0, at), bytes.subarray(at)]), plan)).toEqual(
        all,
      );
    }
    expect(await play(side, streamOf([...bytes].map((byte) => Uint8Array.of(byte))), plan)).toEqual(
      all,
    );
  });

  test('cut at any position gives only whole messages, and an error', async () => {
    for (let at = 0, good = 0, start = 0; at < bytes.length; at++) {
      if (at === start + frames[good].length) [start, good] = [at, good + 1];
      const outcome = await play(side, streamOf([bytes.subarray(0, at)]), plan);
      expectOutcome(outcome, 1 - side, plan, { good, total: frames.length }, `cut at ${at}`);
    }
  });

  test('with any bit of a length changed gives an error', async () => {
    for (let index = 0; index < frames.length; index++) {
      for (let bit = 0; bit < 16; bit++) {
        const changed = frames.map((frame) => Buffer.from(frame));
        changed[index][bit >> 3] ^= 1 << (bit & 7);
        const { messages, error } = await play(side, streamOf([Buffer.concat(changed)]), plan);
        expect(messages).toEqual(all.messages.slice(0, Math.max(0, index - 2)));
        expect(['HANDSHAKE_FAILED', 'DECRYPTION_FAILED', 'CLOSED']).toContain(error.code);
      }
    }
  });
});
