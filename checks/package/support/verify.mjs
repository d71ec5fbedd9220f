/** Checks a report from fixtures/job.js: against noble and BigInt where they can, else the checkout. */
import { ml_kem768_p256, ml_kem768_x25519, ml_kem1024_p384 } from '@noble/post-quantum/hybrid.js';
import { ml_kem512, ml_kem768, ml_kem1024 } from '@noble/post-quantum/ml-kem.js';
import { expect } from 'vitest';
import { fromHex, toHex } from '../../../support/data.mjs';
import { load } from '../../../support/library.mjs';

const byNoble = (kem) => (seed, ciphertext) =>
  kem.decapsulate(ciphertext, kem.keygen(seed).secretKey);

const PEERS = {
  'X-Wing': byNoble(ml_kem768_x25519),
  'ML-KEM-512': byNoble(ml_kem512),
  'ML-KEM-768': byNoble(ml_kem768),
  'ML-KEM-1024': byNoble(ml_kem1024),
  'MLKEM768-P256': byNoble(ml_kem768_p256),
  'MLKEM1024-P384': byNoble(ml_kem1024_p384),
  NTTRU(seed, ciphertext) {
    const { nttru } = load('ringkex/research');
    return nttru.decapsulate(nttru.importPrivateKey(seed), ciphertext);
  },
};

function negacyclicProduct(a, b, q) {
  const sums = a.map(() => 0n);
  for (const [i, x] of a.entries()) {
    for (const [j, y] of b.entries()) sums[(i + j) % a.length] += i + j < a.length ? x * y : -x * y;
  }
  return sums.map((sum) => ((sum % q) + q) % q);
}

export async function verify(report, backend) {
  expect(report.backend).toBe(backend);
  for (const [name, decapsulate] of Object.entries(PEERS)) {
    const { seed, ciphertext, sent, received } = report.exchanges[name];
    const secret = toHex(decapsulate(fromHex(seed), fromHex(ciphertext)));
    expect({ name, sent, received }).toEqual({ name, sent: secret, received: secret });
  }
  // A NewHope private key has no byte form to take to a peer.
  expect(report.exchanges.NewHope.sent).toMatch(/^(?!0{16})[0-9a-f]{64}$/);
  expect(report.exchanges.NewHope.received).toBe(report.exchanges.NewHope.sent);

  expect(report.products).toHaveLength(3);
  for (const { q, a, b, result } of report.products) {
    expect(result.map(BigInt)).toEqual(negacyclicProduct(a.map(BigInt), b.map(BigInt), BigInt(q)));
  }

  expect(report.handshakes).toHaveLength(2);
  for (const { hashes, received } of report.handshakes) {
    expect(hashes[0]).toMatch(/^(?!0{16})[0-9a-f]{64}$/);
    expect([hashes[1], received]).toEqual([hashes[0], '010203']);
  }

  const key = load('ringkex/keys').importPrivateKey(report.pem);
  const opened = await load('ringkex/hpke').open(key, fromHex(report.sealed));
  expect([...opened]).toEqual([1, 2, 3]);
}
