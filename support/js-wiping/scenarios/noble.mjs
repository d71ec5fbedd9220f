import { throws } from 'node:assert';

export function* nobleScenarios(library) {
  for (const [name, ours] of [
    ['ml_kem768', library.mlkem768],
    ['ml_kem768_x25519', library.xwing],
  ]) {
    const kem = library[name];
    yield [
      `noble's ${name}`,
      ({ publicly, receive }) => {
        const { publicKey, secretKey: made } = kem.keygen();
        const secretKey = receive(made);
        publicly(() => ours.importPublicKey(publicKey).toBytes());
        kem.getPublicKey(secretKey);
        const { cipherText, sharedSecret } = kem.encapsulate(publicKey);
        receive(sharedSecret);
        publicly(() => cipherText);
        receive(kem.decapsulate(cipherText, secretKey));
        if (kem.prepare) return;
        const zeros = new Uint8Array(cipherText.length);
        throws(() => kem.decapsulate(zeros, secretKey), { code: 'INVALID_CIPHERTEXT' });
      },
    ];
  }
}
