import { randomInt } from 'node:crypto';
import { createRing } from 'ringkex/poly';
import { KEMS, fingerprint, time } from './shared.mjs';

/** Exchanges a key with each algorithm, and says whether all agreed. @type {(url: string) => Promise<boolean>} */
export async function exchangeKeys(url) {
  let agreed = true;
  for (const kem of KEMS) {
    const { publicKey, privateKey } = kem.generateKeyPair();
    const body = publicKey.toBytes();
    const response = await fetch(`${url}/${kem.name}`, { method: 'POST', body });
    if (!response.ok) throw new Error(`the server refused: ${await response.text()}`);
    const ciphertext = new Uint8Array(await response.arrayBuffer());
    const secret = kem.decapsulate(privateKey, ciphertext);

    const [ours, theirs] = [fingerprint(secret), response.headers.get('fingerprint')];
    agreed &&= ours === theirs;
    console.log(`
${kem.name}: the secrets ${ours === theirs ? 'agree' : 'DIFFER'} (fingerprints ${ours} and ${theirs})
  public key ${body.length} bytes, ciphertext ${ciphertext.length}, secret ${secret.length}
  client generates in ${time(kem.generateKeyPair)}, server encapsulates in ${decodeURIComponent(response.headers.get('time') ?? '')}, client decapsulates in ${time(() => kem.decapsulate(privateKey, ciphertext))}`);
    privateKey.destroy();
  }
  return agreed;
}

/** Multiplies two random polynomials, and says whether the schoolbook product agrees. @type {() => boolean} */
export function multiplyPolynomials() {
  const [n, q] = [1024, 12289];
  const ring = createRing({ n, q, modulo: 'x^n+1' });
  const random = () => Uint32Array.from({ length: n }, () => randomInt(q));
  const [a, b] = [random(), random()];
  const product = ring.multiply(a, b);

  /** @type {(k: number) => number} */
  const schoolbook = (k) =>
    a.reduce((sum, x, i) => (sum + (i <= k ? x : q - x) * (b.at(k - i) ?? NaN)) % q, 0);
  const exact = product.every((value, k) => value === schoolbook(k));
  console.log(`
Product modulo x^${n} + 1 and ${q}: ${exact ? 'agrees with' : 'DIFFERS from'} the schoolbook product
  [${product.subarray(0, 6).join(', ')}, ...] in ${time(() => ring.multiply(a, b, product))} on the client`);
  return exact;
}
