/** SPKI and PKCS#8, as RFC 9935 defines them for ML-KEM, and X-Wing's draft for X-Wing. */
import { RingkexError } from '../check/errors.js';
import { type OwnBytes, concat } from '../concat.js';
import {
  ALGORITHMS,
  type Algorithm,
  type KeyMaterial,
  type KeyType,
  certificate,
  encrypted,
  expectSize,
  malformed,
  otherAlgorithm,
  otherType,
} from './algorithms.js';
import {
  BIT_STRING,
  DerReader,
  INTEGER,
  OCTET_STRING,
  OID,
  SEQUENCE,
  decodeOid,
  element,
  encodeOid,
} from './der.js';
import { readLayout, writeLayout } from './layouts.js';

const CERTIFICATE_VERSION = 0xa0;
const ATTRIBUTES = 0xa0;
const PUBLIC_KEY = 0x81;

/** Keys that are often passed by mistake, by the start of their OIDs. */
const OTHERS: [RegExp, string][] = [
  [/^1\.2\.840\.113549\.1\.1\./, 'an RSA key'],
  [/^1\.2\.840\.10045\./, 'an elliptic-curve (EC) key'],
  [/^1\.3\.101\.11[01]$/, 'an X25519 or X448 key'],
  [/^1\.3\.101\.11[23]$/, 'an Ed25519 or Ed448 key'],
  [/^2\.16\.840\.1\.101\.3\.4\.3\./, 'a signature key, such as ML-DSA'],
  [/^1\.3\.6\.1\.4\.1\.(22554\.5\.6|2\.267\.8)\./, 'a key for Kyber or a draft of ML-KEM'],
  [/^1\.3\.6\.1\.5\.5\.7\.6\.58$/, 'a composite ML-KEM-768 and X25519 key, which is not X-Wing'],
];

/** X-Wing's PKCS#8 holds the seed and nothing else; ML-KEM's is a choice of three tagged forms. */
const hasBareSeed = ({ kem }: Algorithm): boolean => kem.name === 'X-Wing';

function readAlgorithm(content: Uint8Array): Algorithm {
  const fields = new DerReader(content);
  const oid = decodeOid(fields.read(OID, "the algorithm's OID"));
  const algorithm = ALGORITHMS.find((known) => known.oid === oid);
  if (!algorithm) {
    const name = OTHERS.find(([pattern]) => pattern.test(oid))?.[1];
    throw otherAlgorithm(name ?? `a key with the OID ${oid}`);
  }
  if (fields.next !== undefined) {
    throw malformed(`${algorithm.kem.name} takes no algorithm parameters, not even NULL`);
  }
  return algorithm;
}

function readPublicBits(algorithm: Algorithm, bits: Uint8Array): Uint8Array {
  if (bits[0] !== 0)
    throw malformed('malformed DER: the public key is not a whole number of bytes');
  expectSize(algorithm, 'public key', bits.length - 1);
  return bits.subarray(1);
}

function readSpki(fields: DerReader, wanted: KeyType): KeyMaterial {
  const algorithm = readAlgorithm(fields.read(SEQUENCE, 'the algorithm'));
  if (wanted !== 'public') throw otherType(wanted);
  const bits = fields.last(BIT_STRING, 'the public key');
  return { algorithm, publicKey: readPublicBits(algorithm, bits).slice() };
}

/** The subject's key, from the content of a TBSCertificate (RFC 5280). */
export function readCertificate(content: Uint8Array): KeyMaterial {
  const fields = new DerReader(content);
  fields.optional(CERTIFICATE_VERSION, "the certificate's version");
  fields.read(INTEGER, "the certificate's serial number");
  for (const name of ['signature algorithm', 'issuer', 'validity', 'subject']) {
    fields.read(SEQUENCE, `the certificate's ${name}`);
  }
  return readSpki(new DerReader(fields.read(SEQUENCE, "the certificate's key")), 'public');
}

function readPkcs8(fields: DerReader, wanted: KeyType): KeyMaterial {
  const version = fields.read(INTEGER, 'the version');
  if (fields.next === INTEGER) throw otherAlgorithm('an RSA key');
  if (fields.next === OCTET_STRING) throw otherAlgorithm('an elliptic-curve (EC) key');
  if (version.length === 1 && version[0] === 3) {
    throw malformed(
      'expected a key, got a PKCS#12 archive (openssl pkcs12 takes an ML-KEM key out, with OpenSSL 3.5 or later)',
    );
  }
  if (version.length !== 1 || version[0]! > 1) throw malformed('the PKCS#8 version must be 0 or 1');
  const identifier = fields.read(SEQUENCE, 'the algorithm');
  const content = fields.read(OCTET_STRING, 'the private key');
  fields.optional(ATTRIBUTES, 'the list of attributes');
  const bits = fields.optional(PUBLIC_KEY, 'the public key');
  fields.end('the private key');
  // An unknown OID is shown in the error, so it is read only once it cannot overlap the key.
  const algorithm = readAlgorithm(identifier);
  if (wanted !== 'private') throw otherType(wanted);
  if (bits && (hasBareSeed(algorithm) || version[0] === 0)) {
    throw malformed(
      `${hasBareSeed(algorithm) ? "X-Wing's" : 'version 0'} PKCS#8 may not hold the public key`,
    );
  }

  const parts = hasBareSeed(algorithm) ? { seed: content } : readLayout(algorithm, content);
  const { seed, expanded, publicKey: inner } = parts;
  if (seed) expectSize(algorithm, 'seed', seed.length);
  if (expanded) expectSize(algorithm, 'expanded key', expanded.length);
  const outer = bits && readPublicBits(algorithm, bits);
  if (inner && outer?.some((byte, i) => byte !== inner[i])) {
    throw malformed('the key is inconsistent: it holds two different public keys');
  }
  const publicKey = (inner ?? outer)?.slice();
  return { algorithm, publicKey, seed: seed?.slice(), expanded: expanded?.slice() };
}

export function readDer(der: Uint8Array, wanted: KeyType): KeyMaterial {
  const content = new DerReader(der).last(SEQUENCE, 'the key');
  const fields = new DerReader(content);
  if (fields.next === INTEGER) return readPkcs8(fields, wanted);
  const first = fields.read(SEQUENCE, 'the algorithm');
  if (fields.next === OCTET_STRING) throw encrypted();
  if (fields.next !== SEQUENCE) return readSpki(new DerReader(content), wanted);
  if (wanted === 'private') throw certificate();
  return readCertificate(first);
}

/** Whether bytes have the outline of PKCS#8, which noise has with a chance below 2^-32. */
export function isPkcs8(der: Uint8Array): boolean {
  try {
    const fields = new DerReader(new DerReader(der).last(SEQUENCE, 'the key'));
    return fields.read(INTEGER, 'the version').length === 1 && fields.next === SEQUENCE;
  } catch {
    return false;
  }
}

/** Whether bytes start as every key and certificate does, and as no text does. */
export function looksLikeDer(bytes: Uint8Array): boolean {
  const length = bytes[1] ?? 0;
  const inner = length > 0x80 && length <= 0x84 ? 2 + length - 0x80 : 2;
  const nested = bytes[inner] === SEQUENCE && (inner > 2 || bytes[inner + 2] === OID);
  return bytes[0] === SEQUENCE && (bytes[inner] === INTEGER || nested);
}

function identify({ kem, oid }: Algorithm) {
  if (oid) return element(SEQUENCE, ...element(OID, encodeOid(oid)));
  throw new RingkexError(
    'INVALID_PARAMETER',
    `no standard gives ${kem.name} keys a PEM or DER form: export them as 'jwk', or call toBytes()`,
  );
}

export function writeSpki(algorithm: Algorithm, key: Uint8Array): OwnBytes {
  return concat(...element(SEQUENCE, ...identify(algorithm), ...element(BIT_STRING, [0], key)));
}

export function writePkcs8(
  algorithm: Algorithm,
  seed?: Uint8Array,
  expanded?: Uint8Array,
): OwnBytes {
  const content = hasBareSeed(algorithm) ? [seed!] : writeLayout(seed, expanded);
  const version = element(INTEGER, [0]);
  return concat(
    ...element(SEQUENCE, ...version, ...identify(algorithm), ...element(OCTET_STRING, ...content)),
  );
}
