/**
 * The derivations that take an input of any length, and so go through the core in pieces: exports,
 * key pairs, and the LabeledExtract of a long `psk`, `pskId` or `info`. The key schedule is in the core.
 */
import { sizeOf } from '../check/bytes.js';
import { EMPTY, type OwnBytes, concat, fromText } from '../concat.js';
import {
  HPKE_EXPORTER_BYTES,
  HPKE_EXTRACTED_INFO,
  HPKE_EXTRACTED_PSK,
  HPKE_EXTRACTED_PSK_ID,
  HPKE_KDF_BYTES,
  HPKE_KDF_ID,
  HPKE_PROGRESS_BYTES,
  HPKE_SHAKE128,
  HPKE_SHAKE256,
} from '../generated/hpke.facts.js';
import { PIECE_BYTES, core, expectDone, fits, partOf } from './core.js';
import type { Keys } from './message.js';
import type { Setup, Suite } from './setup.js';

const u16 = (value: number): number[] => [value >> 8, value & 0xff];

/** The version and the suite_id, with which every label starts. */
const prefixOf = ({ kem, kdf, aead }: Suite): OwnBytes =>
  concat(fromText('HPKE-v1HPKE'), u16(kem), u16(HPKE_KDF_ID(kdf)), u16(aead.id));

/** The state of a hash between two pieces of its input. Zero between calls. */
const progress = /* @__PURE__ */ new Uint8Array(HPKE_PROGRESS_BYTES);

/** Fills `output` with the HMAC of the joined parts, or with their sponge, which takes no key. */
function digest(kdf: number, output: Uint8Array, key: Uint8Array, parts: Uint8Array[]): void {
  let at = 0;
  try {
    for (const part of parts) {
      for (let from = 0; from < sizeOf(part); from += PIECE_BYTES) {
        const piece = partOf(part, from, from + PIECE_BYTES);
        core().hpkeDigest(kdf, at, EMPTY, progress, key, piece);
        at += sizeOf(piece);
      }
    }
    core().hpkeDigest(kdf, at, output, progress, key, EMPTY);
  } finally {
    progress.fill(0);
  }
}

/** A new secret of `length` bytes, which is wiped if `write` fails. */
function secretFrom(length: number, write: (secret: OwnBytes) => void): OwnBytes {
  const secret = new Uint8Array(length);
  try {
    write(secret);
    return secret;
  } catch (error) {
    secret.fill(0);
    throw error;
  }
}

/** LabeledDerive of draft-ietf-hpke-hpke, with one of the sponges. */
function labeledDerive(
  kdf: number,
  prefix: OwnBytes,
  ikm: Uint8Array,
  label: string,
  context: Uint8Array,
  length: number,
): OwnBytes {
  const labels = concat(prefix, u16(label.length), fromText(label), u16(length));
  return secretFrom(length, (out) => digest(kdf, out, EMPTY, [ikm, labels, context]));
}

/** DeriveKeyPair's seed, which comes from SHAKE256 whatever the suite. */
export const deriveSeed = (kem: number, ikm: Uint8Array, length: number): OwnBytes =>
  labeledDerive(
    HPKE_SHAKE256,
    concat(fromText('HPKE-v1KEM'), u16(kem)),
    ikm,
    'DeriveKeyPair',
    EMPTY,
    length,
  );

export const maxExport = (kdf: number): number =>
  kdf >= HPKE_SHAKE128 ? 0xffff : 255 * HPKE_KDF_BYTES(kdf);

export function exportSecret(
  suite: Suite,
  exporterSecret: Uint8Array,
  context: Uint8Array,
  length: number,
): OwnBytes {
  const { kdf } = suite;
  if (kdf >= HPKE_SHAKE128) {
    return labeledDerive(kdf, prefixOf(suite), exporterSecret, 'sec', context, length);
  }
  // LabeledExpand. Each block hashes the whole context, which may be too long for one call to the core.
  const size = HPKE_KDF_BYTES(kdf);
  const labels = concat(u16(length), prefixOf(suite), fromText('sec'));
  return secretFrom(length, (out) => {
    for (let at = 0, previous: Uint8Array = EMPTY; at < length; at += size) {
      const block = out.subarray(at, at + size);
      digest(kdf, block, exporterSecret, [previous, labels, context, Uint8Array.of(at / size + 1)]);
      previous = block;
    }
  });
}

/** LabeledExtract. */
const labeledExtract = (
  suite: Suite,
  label: string,
  input: Uint8Array,
  salt: Uint8Array,
): OwnBytes =>
  secretFrom(HPKE_KDF_BYTES(suite.kdf), (out) =>
    digest(suite.kdf, out, salt, [prefixOf(suite), fromText(label), input]),
  );

/** The key, the base nonce and the exporter secret, one after another. */
export function schedule(setup: Setup, sharedSecret: Uint8Array): OwnBytes {
  const { kem, kdf, aead } = setup;
  const { id, keySize, nonceSize } = aead;
  const extracts: OwnBytes[] = [];
  let extracted = 0;

  /** An input as it is or, if it is too long for that, its LabeledExtract. */
  function short(
    input: Uint8Array,
    flag: number,
    label: string,
    salt: Uint8Array = EMPTY,
  ): Uint8Array {
    if (fits(input)) return input;
    const extract = labeledExtract(setup, label, input, salt);
    extracts.push(extract);
    extracted |= flag;
    return extract;
  }

  try {
    const inputs = [
      sharedSecret,
      short(setup.psk, HPKE_EXTRACTED_PSK, 'secret', sharedSecret),
      short(setup.pskId, HPKE_EXTRACTED_PSK_ID, 'psk_id_hash'),
      short(setup.info, HPKE_EXTRACTED_INFO, 'info_hash'),
    ] as const;
    const secrets = new Uint8Array(keySize + nonceSize + HPKE_EXPORTER_BYTES);
    expectDone(
      core().hpkeSchedule(kem, kdf, id, keySize, nonceSize, extracted, secrets, ...inputs),
    );
    return secrets;
  } finally {
    for (const extract of extracts) extract.fill(0);
  }
}

/** The parts of what `schedule` made, not copied. */
export function keysIn(secrets: OwnBytes, { kdf, aead }: Suite): Keys & { exporter: OwnBytes } {
  const end = aead.keySize + aead.nonceSize;
  return {
    key: secrets.subarray(0, aead.keySize),
    nonce: secrets.subarray(aead.keySize, end),
    exporter: secrets.subarray(end, end + HPKE_KDF_BYTES(kdf)),
  };
}
