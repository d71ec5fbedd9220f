import { seeded } from '../data.mjs';
import { load } from '../library.mjs';
import { attempt } from './attempt.mjs';

export function* noiseSteps() {
  const { mlkem512: kem } = load('ringkex');
  const { createHandshakeWith, generateKeyPairWith } = load('ringkex/testing');

  for (const [cipher, lengths] of [
    ['ChaChaPoly', [0, 65, 1100]],
    ['AESGCM', [0, 300]],
  ]) {
    yield [
      `Noise with ${cipher}`,
      () => {
        const { bytes } = seeded(cipher);
        const { publicKey, privateKey } = generateKeyPairWith(kem, bytes(64));
        const common = { pattern: 'pqNK', kem, cipher, prologue: bytes(40) };
        const initiator = createHandshakeWith(
          { ...common, role: 'initiator', peerKey: publicKey },
          [bytes(32), bytes(64)],
        );
        const responder = createHandshakeWith({ ...common, role: 'responder', key: privateKey }, [
          bytes(32),
        ]);
        responder.read(initiator.write());
        initiator.read(responder.write());
        const [sender, receiver] = [initiator.finish(), responder.finish()];
        sender.rekeySend();
        attempt(() => receiver.decrypt(bytes(50)));
        receiver.rekeyReceive();
        const plaintexts = lengths.map((length) => receiver.decrypt(sender.encrypt(bytes(length))));
        return [common.prologue, ...plaintexts.slice(1)];
      },
    ];
  }
}
