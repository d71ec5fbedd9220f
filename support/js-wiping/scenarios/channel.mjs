import { rejects } from 'node:assert';
import { createHash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import {
  BYTES,
  CREDIT,
  MORE,
  PART,
  READY,
  TEXT,
  prologueOf,
  recordsOf,
  settingsOf,
  word,
} from '../../channel-format.mjs';
import { MemorySocket, splitFrames, withLength } from '../../sockets.mjs';
import { withKey } from './handshakes.mjs';

const sha256 = (...parts) =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

/** Noise's h, ck and k before a channel's first message, which are kept with the server's key. */
function startOf(serverKey) {
  const name = sha256('Noise_pqNK_MLKEM512_ChaChaPoly_SHA256');
  const hash = sha256(sha256(name, prologueOf()), serverKey.toBytes());
  return Buffer.concat([hash, name, Buffer.alloc(32)]);
}

/** A socket whose output is public, and goes to `use` a frame at a time. */
function socketTo(use, { publicly }) {
  const split = splitFrames(use);
  return Object.assign(new MemorySocket(), {
    send(chunk) {
      publicly(() => new Uint8Array(chunk.buffer));
      split(chunk);
    },
  });
}

/**
 * One array holds each record's plaintext in turn, and a later wipe would hide a missing one. So
 * each scenario has one use of it, and a peer that is not a channel.
 */
export function* channelScenarios({ mlkem512: kem, createHandshake, connect, accept }) {
  const scenario = (name, use) => [
    `a channel ${name}`,
    (tools) =>
      withKey(kem, tools, (key, serverKey) => {
        tools.publicly(() => startOf(serverKey));
        return use(tools, key, serverKey);
      }),
  ];

  /** Runs `use` with a server's `accepting`, and a client that has yet to send its first record. */
  const withClient = (name, use) =>
    scenario(name, async (tools, key, peerKey) => {
      const published = (bytes) => tools.publicly(() => bytes);
      const frames = [];
      const socket = socketTo((frame) => frames.push(frame), tools);
      const deliver = (message) =>
        socket.deliver(published(new Uint8Array(withLength(published(message)))));
      const accepting = accept(socket, { key });
      const prologue = prologueOf();
      const handshake = createHandshake({
        pattern: 'pqNK',
        role: 'initiator',
        kem,
        peerKey,
        prologue,
      });
      deliver(handshake.write());
      handshake.read(frames[0]);
      const noise = handshake.finish();
      published(noise.hash);
      const { seal } = recordsOf(noise);
      const record = (type, data) => deliver(seal(type, data));
      await use({ ...tools, accepting, record, socket });
      noise.destroy();
    });

  /** As `withClient`, once the server has its `channel`. It is cut off afterwards. */
  const withChannel = (name, use) =>
    withClient(name, async (tools) => {
      tools.record(READY, settingsOf());
      const text = () => Buffer.from(tools.secret(40)).toString('hex');
      await use({ ...tools, text, channel: await tools.accepting });
      await setImmediate();
      tools.socket.hangUp();
    });

  yield withChannel('that sends text', ({ channel, text }) => channel.send(text()));

  yield withChannel(
    'that is cut off while a message waits for credit',
    async ({ channel, secret, record }) => {
      void channel.send(secret(6 * PART));
      await setImmediate();
      record(CREDIT, word(PART));
    },
  );

  yield withChannel(
    'that is sent credit for all that waits',
    async ({ channel, secret, record }) => {
      const sending = channel.send(secret(4 * PART));
      await setImmediate();
      record(CREDIT, word(PART));
      await sending;
    },
  );

  yield withChannel('that receives text, early and late', async ({ channel, record, text }) => {
    const early = channel.receive();
    record(TEXT, text());
    record(TEXT, text());
    await Promise.all([early, channel.receive()]);
  });

  yield withChannel(
    'that receives a message in parts',
    async ({ channel, record, secret, receive }) => {
      // A wiped block is kept for the next message, so this fills two.
      for (const type of [MORE, MORE, BYTES]) record(type, secret(PART));
      receive(await channel.receive());
    },
  );

  yield withChannel('that is cut off inside a message', ({ record, secret }) =>
    record(MORE, secret(40)),
  );

  yield withChannel('that is aborted with a message unread', ({ channel, record, secret }) => {
    record(BYTES, secret(40));
    channel.abort();
  });

  yield withChannel('that receives bad text', async ({ channel, record, secret }) => {
    record(TEXT, Buffer.of(255, ...secret(40)));
    await rejects(channel.closed, { code: 'DECRYPTION_FAILED' });
  });

  yield withClient('whose first record is a message', ({ accepting, record, secret }) => {
    record(BYTES, secret(40));
    return rejects(accepting, { code: 'HANDSHAKE_FAILED' });
  });

  yield scenario('whose handshake fails with each of two keys', async (tools, key, serverKey) => {
    const ends = [0, 1].map((from) =>
      socketTo((frame) => ends[1 - from].deliver(withLength(frame)), tools),
    );
    const sides = [
      accept(ends[1], { key: [key, key] }),
      connect(ends[0], { serverKey, context: 'x' }),
    ];
    ends[0].hangUp();
    await Promise.all(sides.map((side) => rejects(side, { code: 'HANDSHAKE_FAILED' })));
  });
}
