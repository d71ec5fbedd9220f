/** HPKE's key schedule and exporter: in two stages with HKDF, or in one with SHAKE256. */
import { type OwnBytes, concat, fromText, wipeAfter } from '../concat.js';
import { HASH_SHAKE256 } from '../generated/hash.facts.js';
import { hashCore } from '../generated/hash.js';
import { subtle } from './webcrypto.js';

type Parts = ArrayLike<number>[];

/** `psk` and `pskId` are empty in base mode. */
export interface ScheduleInputs {
  readonly suite: OwnBytes;
  readonly info: OwnBytes;
  readonly psk: OwnBytes;
  readonly pskId: OwnBytes;
}

/** The key, the base nonce and the exporter secret, or something about each. */
type Outputs<T> = [key: T, baseNonce: T, exporterSecret: T];

export interface Kdf {
  readonly id: number;
  /** Nh, in bytes. */
  readonly size: number;
  /** The longest `info`, `psk` or `pskId`. */
  readonly maxInput: number;
  readonly maxExport: number;
  /** Only the first `used` outputs need be computed. */
  schedule(
    inputs: ScheduleInputs,
    sharedSecret: OwnBytes,
    sizes: Outputs<number>,
    used: 2 | 3,
  ): Promise<Outputs<OwnBytes>>;
  export(suite: OwnBytes, secret: OwnBytes, context: OwnBytes, length: number): Promise<OwnBytes>;
}

export const u16 = (value: number): number[] => [value >> 8, value & 0xff];

const VERSION = /* @__PURE__ */ fromText('HPKE-v1');

const prefixed = (bytes: Uint8Array): Parts => [u16(bytes.length), bytes];
const modeOf = ({ psk }: ScheduleInputs): number[] => [psk.length ? 1 : 0];

/** LabeledDerive of draft-ietf-hpke-hpke, with SHAKE256. */
export function labeledDerive(
  suite: OwnBytes,
  ikm: Parts,
  label: string,
  context: Parts,
  length: number,
): OwnBytes {
  const output = new Uint8Array(length);
  const parts = [...ikm, VERSION, suite, ...prefixed(fromText(label)), u16(length), ...context];
  wipeAfter(concat(...parts), (input) => hashCore().hash(HASH_SHAKE256, output, input));
  return output;
}

const shake256: Kdf = {
  id: 0x11,
  size: 64,
  maxInput: 0xffff,
  maxExport: 0xffff,
  async schedule(inputs, sharedSecret, [keySize, nonceSize, exporterSize]) {
    const { suite, info, psk, pskId } = inputs;
    const ikm = [...prefixed(psk), ...prefixed(sharedSecret)];
    const context = [modeOf(inputs), ...prefixed(pskId), ...prefixed(info)];
    const split = keySize + nonceSize;
    return wipeAfter(labeledDerive(suite, ikm, 'secret', context, split + exporterSize), (all) => [
      all.slice(0, keySize),
      all.slice(keySize, split),
      all.slice(split),
    ]);
  },
  export: async (suite, secret, context, length) =>
    labeledDerive(suite, [secret], 'sec', [context], length),
};

/**
 * Wipes a secret only once the promise has settled. A stand-in for WebCrypto may read its arguments
 * late, and zeros would give every message the same key.
 */
async function lend<T>(secret: OwnBytes, use: (secret: OwnBytes) => Promise<T>): Promise<T> {
  try {
    return await use(secret);
  } finally {
    secret.fill(0);
  }
}

/** As `Promise.all`, but if one secret fails, the others are wiped when they arrive. */
async function allOrNone(secrets: Outputs<Promise<OwnBytes>>): Promise<Outputs<OwnBytes>> {
  try {
    return await Promise.all(secrets);
  } catch (error) {
    await Promise.allSettled(secrets.map(async (secret) => (await secret).fill(0)));
    throw error;
  }
}

/** WebCrypto's HKDF cannot run either half alone, so both are built from its HMAC. */
function hkdf(id: number, size: number): Kdf {
  const algorithm = { name: 'HMAC', hash: `SHA-${8 * size}` };
  const hmacKey = (bytes: OwnBytes) => subtle().importKey('raw', bytes, algorithm, false, ['sign']);
  const hmac = async (key: CryptoKey, ...parts: Parts) =>
    new Uint8Array(await lend(concat(...parts), (data) => subtle().sign('HMAC', key, data)));

  const extract = (suite: OwnBytes, salt: CryptoKey, label: string, ikm: OwnBytes) =>
    hmac(salt, VERSION, suite, fromText(label), ikm);

  async function expand(
    suite: OwnBytes,
    prk: CryptoKey,
    label: string,
    info: OwnBytes,
    length: number,
  ): Promise<OwnBytes> {
    const output = new Uint8Array(length);
    const labeled = [u16(length), VERSION, suite, fromText(label), info];
    try {
      for (let at = 0; at < length; at += size) {
        const previous = output.subarray(Math.max(0, at - size), at);
        const block = await hmac(prk, previous, ...labeled, [at / size + 1]);
        output.set(block.subarray(0, length - at), at);
        block.fill(0);
      }
      return output;
    } catch (error) {
      output.fill(0);
      throw error;
    }
  }

  let emptySalt: CryptoKey | undefined;
  async function contextOf(inputs: ScheduleInputs): Promise<OwnBytes> {
    emptySalt ??= await hmacKey(new Uint8Array(size));
    const hashes = await Promise.all([
      extract(inputs.suite, emptySalt, 'psk_id_hash', inputs.pskId),
      extract(inputs.suite, emptySalt, 'info_hash', inputs.info),
    ]);
    return concat(modeOf(inputs), ...hashes);
  }

  async function secretOf({ suite, psk }: ScheduleInputs, sharedSecret: OwnBytes) {
    return lend(await extract(suite, await hmacKey(sharedSecret), 'secret', psk), hmacKey);
  }

  return {
    id,
    size,
    maxInput: 2 ** 30,
    maxExport: 255 * size,
    async schedule(inputs, sharedSecret, [keySize, nonceSize, exporterSize], used) {
      const [context, secret] = await Promise.all([
        contextOf(inputs),
        secretOf(inputs, sharedSecret),
      ]);
      return allOrNone([
        expand(inputs.suite, secret, 'key', context, keySize),
        expand(inputs.suite, secret, 'base_nonce', context, nonceSize),
        expand(inputs.suite, secret, 'exp', context, used === 3 ? exporterSize : 0),
      ]);
    },
    export: async (suite, secret, context, length) =>
      expand(suite, await lend(secret.slice(), hmacKey), 'sec', context, length),
  };
}

export const KDFS = {
  'HKDF-SHA256': /* @__PURE__ */ hkdf(1, 32),
  'HKDF-SHA384': /* @__PURE__ */ hkdf(2, 48),
  'HKDF-SHA512': /* @__PURE__ */ hkdf(3, 64),
  SHAKE256: shake256,
};
