import { CIPHER_PARAMS } from './noise.mjs';

/**
 * Noise's AESGCM. It is a module of its own because the channel does not use it.
 * @type {import('./params.mjs').Module}
 */
export default {
  sources: ['sym/aes_gcm.c', 'noise/aes.c'],
  stack: 8192,
  operations: { noiseAes: { params: CIPHER_PARAMS, cpu: ['aes', 'clmul', 'vaes'] } },
};
