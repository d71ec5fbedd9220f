/** Runs where WebCrypto has the KEMs. Returns `[what, ours, theirs]` for the test to compare. */
import * as ringkex from 'ringkex';
import { open, seal } from 'ringkex/hpke';
import { exportPrivateKey, exportPublicKey, importPrivateKey, importPublicKey } from 'ringkex/keys';

const { subtle } = crypto;
const ENCAPSULATE = ['encapsulateBits'];
const DECAPSULATE = ['decapsulateBits'];

export const backend = ringkex.backend;
export const hex = (bytes) =>
  Array.from(new Uint8Array(bytes), (byte) => byte.toString(16).padStart(2, '0')).join('');

export async function withWebCrypto(kemName) {
  const kem = ringkex[kemName];
  const name = kem === ringkex.xwing ? 'MLKEM768-X25519' : kem.name;
  const formats = [
    ['raw', 'raw-public', 'raw-seed'],
    ['jwk', 'jwk', 'jwk'],
    ...(name.startsWith('ML-KEM') ? [['der', 'spki', 'pkcs8']] : []),
  ];
  const results = [];

  async function exchange(what, ours, theirs) {
    const sent = kem.encapsulate(ours.publicKey);
    const received = await subtle.decapsulateBits(name, theirs.privateKey, sent.ciphertext);
    results.push([`${what}, we encapsulate`, hex(sent.sharedSecret), hex(received)]);
    const { ciphertext, sharedKey } = await subtle.encapsulateBits(name, theirs.publicKey);
    const secret = kem.decapsulate(ours.privateKey, ciphertext);
    results.push([`${what}, they encapsulate`, hex(secret), hex(sharedKey)]);
  }

  for (const [format, publicFormat, privateFormat] of formats) {
    const raw = format === 'raw';
    const ours = kem.generateKeyPair();
    const pub = raw ? ours.publicKey.toBytes() : exportPublicKey(ours.publicKey, format);
    const priv = raw ? ours.privateKey.toBytes() : exportPrivateKey(ours.privateKey, format);
    await exchange(`our ${format} key`, ours, {
      publicKey: await subtle.importKey(publicFormat, pub, name, true, ENCAPSULATE),
      privateKey: await subtle.importKey(privateFormat, priv, name, true, DECAPSULATE),
    });

    const theirs = await subtle.generateKey(name, true, [...ENCAPSULATE, ...DECAPSULATE]);
    const reader = raw ? kem : { importPublicKey, importPrivateKey };
    const options = !raw && /-P\d+$/.test(name) ? { kem } : undefined;
    const file = (form, key) => subtle.exportKey(form, key);
    const imported = {
      publicKey: reader.importPublicKey(await file(publicFormat, theirs.publicKey), options),
      privateKey: reader.importPrivateKey(await file(privateFormat, theirs.privateKey), options),
    };
    await exchange(`their ${format} key`, imported, theirs);
  }
  return results;
}

/** Opens a message, and seals its content again, on this runtime's AES-GCM and HMAC. */
export async function reseal(pem, sealed) {
  const key = importPrivateKey(pem);
  return [...(await seal(key.publicKey, await open(key, Uint8Array.from(sealed))))];
}
