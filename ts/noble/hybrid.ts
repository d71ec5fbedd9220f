/** noble's hybrid.js. A secret key is the seed, from which every call derives the key again. */
import { schemeOf } from '../kem/kem.js';
import type { Kem } from '../kem/types.js';
import { adapt, withKey } from './adapt.js';
import type { KEM } from './types.js';

export function nobleHybrid(kem: Kem): KEM {
  const scheme = schemeOf(kem);
  return Object.freeze(
    adapt(scheme, {
      size: scheme.sizes.privateKey,
      write: scheme.exportPrivate!,
      read: scheme.generate,
      publicKeyOf: (seed) =>
        withKey(scheme.generate(seed), (key) => scheme.exportPublic(key.publicState)),
    }),
  );
}
