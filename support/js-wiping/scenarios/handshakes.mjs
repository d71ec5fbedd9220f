import { rejects, throws } from 'node:assert';
import { createHash } from 'node:crypto';
import { socketPair } from '../../sockets.mjs';
import { withEachFailure } from '../host.mjs';
import { pairOf, send } from './kems.mjs';

/** One more than a record holds. */
const TWO_RECORDS = 65_519;

const sha256 = (...parts) =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha256')).digest();

/** Noise's h, ck and k before a channel's first message, which are kept with the server's key. */
function startOf(serverKey) {
  const name = sha256('Noise_pqNK_MLKEM512_ChaChaPoly_SHA256');
  const hash = sha256(sha256(name, 'ringkex channel 2\0'), serverKey.toBytes());
  return Buffer.concat([hash, name, Buffer.alloc(32)]);
}

export function* handshakeScenarios({ mlkem512: kem, createHandshake, connect, accept }) {
  /**
   * Every draw in a run is the same, so this is every ephemeral key too, and `send` every
   * ciphertext.
   */
  async function withKey(tools, use) {
    const { publicKey, privateKey } = pairOf(kem, tools);
    send(kem, publicKey, tools);
    tools.publicly(() => startOf(publicKey));
    await use(privateKey, publicKey);
    privateKey.destroy();
  }

  yield [
    'a Noise handshake, whole, refused and abandoned',
    (tools) =>
      withKey(tools, async (key, peerKey) => {
        const { secret, receive, publicly } = tools;
        const [payload, plaintext] = [secret(40), secret(40)];
        const published = (bytes) => publicly(() => bytes);
        const start = (role, rest) => createHandshake({ pattern: 'pqIK', role, kem, key, ...rest });
        function run(acceptPeer) {
          const made = [];
          const keep = (object) => made[made.push(object) - 1];
          try {
            const initiator = keep(start('initiator', { peerKey }));
            const responder = keep(start('responder', { acceptPeer }));
            receive(responder.read(published(initiator.write(payload))));
            initiator.read(published(responder.write()));
            const [sender, receiver] = [initiator, responder].map((side) => keep(side.finish()));
            published(sender.hash);
            sender.rekeySend();
            receiver.rekeyReceive();
            receive(receiver.decrypt(published(sender.encrypt(plaintext))));
          } finally {
            for (const object of made) object.destroy();
          }
        }
        await withEachFailure(() => run(() => true));
        const refusing = start('responder', { acceptPeer: () => false });
        const abandoned = start('initiator', { peerKey });
        throws(() => refusing.read(abandoned.write(payload)), { code: 'REFUSED' });
        abandoned.destroy();
      }),
  ];

  /** Every frame is public. Those for which `lost(frame)` is true do not arrive. */
  function sockets({ publicly }, lost = () => false) {
    return socketPair((frame, from, deliver) => {
      publicly(() => frame);
      if (!lost(frame)) deliver(1 - from, frame);
    });
  }

  async function open(ends, key, { publicly }) {
    const both = await Promise.all([
      accept(ends[1], { key }),
      connect(ends[0], { serverKey: key.publicKey }),
    ]);
    publicly(() => both[0].id);
    return both;
  }

  yield [
    'a channel that is closed, left and cut off',
    (tools) =>
      withKey(tools, async (key) => {
        const { secret, receive } = tools;
        const [far, near] = await open(sockets(tools), key, tools);
        // Three records, so that the array for its parts is outgrown, and not used again.
        await near.send(secret(2 * TWO_RECORDS));
        await near.send(Buffer.from(secret(40)).toString('hex'));
        await near.send(secret(40));
        receive(await far.receive());
        for await (const text of far) if (text) break;
        await near.close();

        let cut = false;
        const ends = sockets(tools, (frame) => cut && frame.length < 100);
        const [reader, writer] = await open(ends, key, tools);
        cut = true;
        await writer.send(secret(TWO_RECORDS));
        ends[0].close();
        await rejects(reader.receive(), { code: 'CLOSED' });
      }),
  ];

  yield [
    'a channel whose handshake fails with each of two keys',
    (tools) =>
      withKey(tools, async (key, serverKey) => {
        const [near, far] = sockets(tools);
        const sides = [
          accept(far, { key: [key, key] }),
          connect(near, { serverKey, context: 'x' }),
        ];
        await Promise.all(sides.map((side) => rejects(side, { code: 'HANDSHAKE_FAILED' })));
      }),
  ];
}
