/**
 * Lower bounds ("floors") for the time of a sealed message: the KEM calls alone for a short
 * message, and the cipher alone for a long one.
 */
import { BACKEND_NAMES } from '../contenders/ringkex.mjs';
import { timerOf } from '../measure.mjs';
import { plaintextOf } from '../message-work.mjs';

/** Our own encapsulation and decapsulation, with the same key objects that a message takes. */
export const bareKem = ({ backend }, load) => ({
  id: `floor-kem-${backend}`,
  name: `bare KEM, ${BACKEND_NAMES[backend]}`,
  role: 'floor',
  async floor({ message }) {
    if (!message?.opens) return undefined;
    const kem = (await load('ringkex'))[message.scheme.export];
    const { publicKey, privateKey } = kem.generateKeyPair();
    const step = () => kem.decapsulate(privateKey, kem.encapsulate(publicKey).ciphertext);
    return { timer: () => timerOf(step) };
  },
});

/** The fastest use of node:crypto: a ready key, one `update`, and no copy to append the tag. */
export const bareCiphers = [
  ['AES-256-GCM', 'AES-GCM'],
  ['ChaCha20-Poly1305', 'ChaCha20-Poly1305'],
].map(([aead, name]) => ({
  id: 'floor-cipher',
  name: `node:crypto's bare ${name}`,
  role: 'floor',
  async floor({ message }) {
    if (!message || message.opens || (message.aead ?? 'AES-256-GCM') !== aead) return undefined;
    const { createCipheriv, randomBytes } = await import('node:crypto');
    const [key, nonce, plaintext] = [randomBytes(32), randomBytes(12), plaintextOf(message.size)];
    const algorithm = aead.toLowerCase();
    function step() {
      const cipher = createCipheriv(algorithm, key, nonce);
      return [cipher.update(plaintext), cipher.final(), cipher.getAuthTag()];
    }
    return { timer: () => timerOf(step) };
  },
}));
