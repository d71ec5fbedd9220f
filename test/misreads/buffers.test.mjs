/** Bytes that have lost their buffer read as empty, and must not pass for that. */
import { runInNewContext } from 'node:vm';
import { xwing } from 'ringkex';
import { createRecipient, createSender, deriveKeyPair, open, seal } from 'ringkex/hpke';
import { openRequest, sealRequest } from 'ringkex/hpke';
import { importPrivateKey, importPublicKey } from 'ringkex/keys';
import { encapsulateWith, generateKeyPairWith } from 'ringkex/testing';
import { expect, test } from 'vitest';
import { refuses } from './support.mjs';

const { publicKey, privateKey } = xwing.generateKeyPair();
const some = new Uint8Array(32).fill(1);

const KINDS = ['new Uint8Array(buffer, 0, size)', 'new DataView(buffer, 0, size)', 'buffer'];
const REALMS = {
  this: (code, scope) => Function(...Object.keys(scope), `return ${code}`)(...Object.values(scope)),
  another: runInNewContext,
};

/** Each gives a buffer, and a way to take it from under its views. */
const LOSSES = {
  transferred() {
    const buffer = new ArrayBuffer(32);
    return [buffer, () => structuredClone(buffer, { transfer: [buffer] })];
  },
  'left behind by a grown memory'() {
    const memory = new WebAssembly.Memory({ initial: 1, maximum: 2 });
    return [memory.buffer, () => memory.grow(1)];
  },
  'out of bounds'() {
    const buffer = new ArrayBuffer(32, { maxByteLength: 32 });
    return [buffer, () => buffer.resize(8)];
  },
};

const cases = Object.keys(LOSSES)
  .flatMap((loss) =>
    KINDS.flatMap((kind) => Object.keys(REALMS).map((realm) => [kind, realm, loss])),
  )
  .filter(([kind, , loss]) => kind !== 'buffer' || loss !== 'out of bounds');

test.for(cases)('%s, made in %s realm and %s, is refused', async ([kind, realm, loss]) => {
  const [buffer, lose] = LOSSES[loss]();
  const gone = REALMS[realm](kind, { buffer, size: 32 });
  lose();
  const sender = await createSender(publicKey);
  const recipient = await createRecipient(privateKey, sender.enc);
  for (const use of [
    () => xwing.importPublicKey(gone),
    () => xwing.importPrivateKey(gone),
    () => xwing.encapsulate(gone),
    () => xwing.decapsulate(privateKey, gone),
    () => generateKeyPairWith(xwing, gone),
    () => encapsulateWith(xwing, publicKey, gone),
    () => importPublicKey(gone),
    () => importPrivateKey(gone),
    () => deriveKeyPair(xwing, gone),
    () => seal(publicKey, gone),
    () => seal(publicKey, some, { info: gone }),
    () => seal(publicKey, some, { aad: gone }),
    () => seal(publicKey, some, { psk: gone, pskId: some }),
    () => seal(publicKey, some, { psk: some, pskId: gone }),
    () => open(privateKey, gone),
    () => sealRequest(publicKey, gone),
    () => openRequest(privateKey, gone),
    () => createRecipient(privateKey, gone),
    () => sender.seal(gone),
    () => sender.seal(some, gone),
    () => sender.export(gone, 32),
    () => recipient.open(gone),
    () => recipient.open(some, gone),
  ]) {
    await refuses(use, 'INVALID_TYPE', /lost its buffer/);
  }
  const aead = { id: 3, keySize: 32, nonceSize: 12, seal: () => gone, open: () => gone };
  await refuses(() => seal(publicKey, some, { aead }), 'INVALID_PARAMETER', /failed to seal/);
});

test.for(KINDS)('%s is accepted when it really is empty', async (kind) => {
  for (const make of Object.values(REALMS)) {
    const empty = make(`(buffer => ${kind})(new ArrayBuffer(0))`, { size: 0 });
    const sealed = await seal(publicKey, empty, { info: empty, aad: empty });
    expect(await open(privateKey, sealed)).toEqual(new Uint8Array());
  }
});
