/**
 * What the `privateKey` field of ML-KEM's PKCS#8 may hold: RFC 9935's three forms, and the layouts
 * of libraries that came before it. Untagged bytes are known by their length, which no tagged
 * layout shares, so the first byte of a key is never taken for a tag.
 */
import { type Algorithm, type KeyMaterial, malformed, sizeOfPart } from './algorithms.js';
import { DerReader, OCTET_STRING, SEQUENCE, element } from './der.js';

const SEED = 0x80;

/** The parts are views, and their lengths are yet to be checked. */
export function readLayout(algorithm: Algorithm, content: Uint8Array): Partial<KeyMaterial> {
  const seedSize = sizeOfPart(algorithm, 'seed');
  const expandedSize = sizeOfPart(algorithm, 'expanded key')!;
  if (content.length === seedSize) return { seed: content };
  if (content.length === expandedSize) return { expanded: content };
  const choice = new DerReader(content);
  switch (choice.next) {
    case SEED:
      return { seed: choice.last(SEED, 'the seed') };
    case OCTET_STRING: {
      const key = choice.last(OCTET_STRING, 'the expanded key');
      // Bouncy Castle 1.79 puts the seed here, and oqs-provider appends the public key.
      if (key.length === seedSize) return { seed: key };
      if (key.length !== expandedSize + algorithm.kem.sizes.publicKey) return { expanded: key };
      return { expanded: key.subarray(0, expandedSize), publicKey: key.subarray(expandedSize) };
    }
    case SEQUENCE: {
      const both = new DerReader(choice.last(SEQUENCE, 'the private key'));
      const seed = both.read(OCTET_STRING, 'the seed');
      return { seed, expanded: both.last(OCTET_STRING, 'the expanded key') };
    }
    default:
      throw malformed(
        `the ${algorithm.kem.name} private key has ${content.length} bytes, and is neither a seed, an expanded key nor both`,
      );
  }
}

/** RFC 9935's form for the parts that are given, of which there is at least one. */
export function writeLayout(seed?: Uint8Array, expanded?: Uint8Array): ArrayLike<number>[] {
  if (!expanded) return element(SEED, seed!);
  const tagged = element(OCTET_STRING, expanded);
  return seed ? element(SEQUENCE, ...element(OCTET_STRING, seed), ...tagged) : tagged;
}
