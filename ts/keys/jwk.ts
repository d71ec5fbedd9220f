/** JSON Web Keys of type AKP (RFC 9964), with WebCrypto's algorithm names. */
import { type OwnBytes, fromText, wipeAfter } from '../concat.js';
import { RingkexError } from '../check/errors.js';
import { quote } from '../check/options.js';
import { describeLookalike } from '../kem/copies.js';
import { IDENTIFIERS } from '../kem/identifiers.js';
import {
  ALGORITHMS,
  type Algorithm,
  type KeyMaterial,
  type KeyType,
  expectSize,
  expectSmall,
  malformed,
  otherAlgorithm,
  otherType,
} from './algorithms.js';
import { URL_SAFE, decodeBase64, encodeBase64, layoutOf, toText } from './base64.js';

export type Jwk = {
  kty: 'AKP';
  alg: string;
  /** The public key, in base64url. */
  pub: string;
  /** The seed, in base64url. Only in a private key. */
  priv?: string;
  /** These four are never written. On import, only `use` is checked. */
  use?: string;
  kid?: string;
  key_ops?: string[];
  ext?: boolean;
};

type Members = Record<string, unknown>;

const OTHER_TYPES = new Map<unknown, string>([
  ['RSA', 'an RSA key'],
  ['EC', 'an elliptic-curve (EC) key'],
  ['OKP', 'an OKP key, such as Ed25519 or X25519'],
  ['oct', 'a symmetric key'],
]);

function algorithmNamed(alg: unknown, expected: Algorithm | undefined): Algorithm {
  if (typeof alg !== 'string') throw malformed(`a JWK's alg must be a string, got ${quote(alg)}`);
  // JOSE names a KEM together with the key wrap that follows it.
  const name = alg.replace(/\+A(128|192|256)KW$/, '');
  const algorithm = ALGORITHMS.find(({ jwk }) => jwk.includes(name));
  if (algorithm) return algorithm;
  if (Object.keys(IDENTIFIERS).includes(name)) {
    if (expected?.kem.name === name) return expected;
    throw new RingkexError(
      'WRONG_ALGORITHM',
      expected
        ? `expected a key for ${expected.kem.name}, got one for ${name}`
        : `a JWK for ${name} is read only with the option { kem: ${name.toLowerCase().replace('-', '')} }`,
    );
  }
  if (!/^HPKE-\d\d?(-KE)?$/.test(alg)) throw otherAlgorithm(`a JWK whose alg is ${quote(alg)}`);
  if (expected) return expected;
  throw new RingkexError(
    'WRONG_ALGORITHM',
    `the JWK's alg is '${alg}', a JOSE suite whose number has changed between drafts: name its KEM with the kem option`,
  );
}

function decodeMember(name: string, value: unknown, privDigits?: Uint8Array): OwnBytes {
  if (typeof value !== 'string') {
    throw malformed(`a JWK's ${name} must be a string, got ${quote(value)}`);
  }
  expectSmall(value.length);
  return wipeAfter(fromText(value), (text) => {
    if (privDigits) text.set(privDigits);
    const count = /^(A*)={0,2}$/.exec(layoutOf(text, URL_SAFE))?.[1]?.length;
    if (count === undefined || count % 4 === 1) {
      throw malformed(`the JWK's ${name} is not base64url (cut short, or written with + and /?)`);
    }
    return decodeBase64(text.subarray(0, count), URL_SAFE);
  });
}

/** `privDigits` holds the real characters of `priv`, if `readJwkText` has blanked them. */
export function readJwk(
  jwk: object,
  wanted: KeyType,
  expected: Algorithm | undefined,
  privDigits?: Uint8Array,
): KeyMaterial {
  const { kty, alg, use, pub, priv, keys } = jwk as Members;
  if (kty === undefined && Array.isArray(keys)) {
    throw malformed('expected one JWK, got a JWK Set: pass one of its keys');
  }
  const lookalike = kty === undefined && describeLookalike(jwk);
  if (lookalike) throw malformed(`expected a JWK, got ${lookalike}`);
  const other = OTHER_TYPES.get(kty);
  if (other) throw otherAlgorithm(other);
  if (kty !== 'AKP') throw malformed(`a JWK's kty must be 'AKP', got ${quote(kty)}`);
  const algorithm = algorithmNamed(alg, expected);
  if (use !== undefined && use !== 'enc') {
    throw malformed(`a JWK's use must be 'enc' or absent, got ${quote(use)}`);
  }
  if ((priv === undefined) !== (wanted === 'public')) throw otherType(wanted);

  const publicKey = decodeMember('pub', pub);
  expectSize(algorithm, 'public key', publicKey.length);
  if (wanted === 'public') return { algorithm, publicKey };
  return wipeAfter(decodeMember('priv', priv, privDigits), (seed) => {
    expectSize(algorithm, 'seed', seed.length);
    return { algorithm, publicKey, seed: seed.slice() };
  });
}

/** Blanks `priv` first, so that the seed reaches neither the JSON parser nor a string. */
export function readJwkText(
  text: Uint8Array,
  wanted: KeyType,
  expected: Algorithm | undefined,
): KeyMaterial {
  const privs: Uint8Array[] = [];
  const json = wipeAfter(text.slice(), (blanked) => {
    for (const match of layoutOf(text, URL_SAFE).matchAll(/"AAAA"\s*:\s*"(A+)(?==*")/g)) {
      if (toText(text.subarray(match.index + 1, match.index + 5)) !== 'priv') continue;
      const end = match.index + match[0].length;
      const start = end - match[1]!.length;
      privs.push(text.subarray(start, end));
      blanked.fill('A'.charCodeAt(0), start, end);
    }
    return toText(blanked);
  });
  let jwk: Members;
  try {
    jwk = JSON.parse(json) as Members;
  } catch {
    // The parser's own error quotes the text, so it is not passed on.
    throw malformed(
      'the text starts like a JWK but is not valid JSON (cut short, wrong quotes, a comment or a stray comma?)',
    );
  }
  if (typeof jwk.priv !== 'string' || privs.length === 0) return readJwk(jwk, wanted, expected);
  if (privs.length > 1 || jwk.priv.replace(/==?$/, '') !== 'A'.repeat(privs[0]!.length)) {
    throw malformed('the JWK has more than one priv');
  }
  return readJwk(jwk, wanted, expected, privs[0]);
}

export function writeJwk(algorithm: Algorithm, publicKey: Uint8Array, seed?: Uint8Array): Jwk {
  const encode = (bytes: Uint8Array) => wipeAfter(encodeBase64(bytes, URL_SAFE), toText);
  const jwk: Jwk = { kty: 'AKP', alg: algorithm.jwk[0], pub: encode(publicKey) };
  if (seed) jwk.priv = encode(seed);
  return jwk;
}
