import { throws } from 'node:assert';
import { withEachFailure } from '../host.mjs';
import { pairOf, send } from './kems.mjs';

/** Every draw in a run is the same, so this is every ephemeral key too, and `send` every ciphertext. */
export async function withKey(kem, tools, use) {
  const { publicKey, privateKey } = pairOf(kem, tools);
  send(kem, publicKey, tools);
  await use(privateKey, publicKey);
  privateKey.destroy();
}

export function* handshakeScenarios({ mlkem512: kem, createHandshake }) {
  yield [
    'a Noise handshake, whole, refused and abandoned',
    (tools) =>
      withKey(kem, tools, async (key, peerKey) => {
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
}
