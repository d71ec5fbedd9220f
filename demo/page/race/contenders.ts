/** Each library in the race behind one interface, after a check that it agrees with ringkex. */
import { type Kem, xwing } from 'ringkex';
import { hex } from '../../protocol/bytes.mjs';
import { noble } from '../../rivals/noble.js';
import type { Work } from '../workers/timing.js';

type Raw = Uint8Array | ArrayBuffer;

/** The KEM methods of "Modern Algorithms in the Web Cryptography API", which TypeScript lacks. */
interface ModernSubtle {
  generateKey(name: string, extractable: boolean, usages: string[]): Promise<CryptoKeyPair>;
  exportKey(format: 'raw-public', key: CryptoKey): Promise<ArrayBuffer>;
  importKey(
    format: 'raw-public',
    key: Raw,
    name: string,
    extractable: boolean,
    usages: string[],
  ): Promise<CryptoKey>;
  encapsulateBits(name: string, key: CryptoKey): Promise<{ ciphertext: Raw; sharedKey: Raw }>;
  decapsulateBits(name: string, key: CryptoKey, ciphertext: Raw): Promise<ArrayBuffer>;
}

interface Rival {
  generate(): Promise<{ publicKey: Raw; decapsulate(ciphertext: Uint8Array): Promise<Raw> }>;
  encapsulate(publicKey: Raw): Promise<{ ciphertext: Raw; sharedKey: Raw }>;
  /** A whole exchange, with no more waiting than the library needs. */
  exchange: Work;
}

function nobleRival({ name }: Kem): Rival | undefined {
  const kem = noble.get(name);
  if (!kem) return undefined;
  return {
    async generate() {
      const { publicKey, secretKey } = kem.keygen();
      return {
        publicKey,
        decapsulate: async (ciphertext) => kem.decapsulate(ciphertext, secretKey),
      };
    },
    async encapsulate(publicKey) {
      const { cipherText, sharedSecret } = kem.encapsulate(new Uint8Array(publicKey));
      return { ciphertext: cipherText, sharedKey: sharedSecret };
    },
    exchange() {
      const { publicKey, secretKey } = kem.keygen();
      return kem.decapsulate(kem.encapsulate(publicKey).cipherText, secretKey);
    },
  };
}

async function webCryptoRival(kem: Kem): Promise<Rival | undefined> {
  const subtle = crypto.subtle as unknown as ModernSubtle;
  const name = kem === xwing ? 'MLKEM768-X25519' : kem.name;
  async function generate() {
    const keys = await subtle.generateKey(name, false, ['encapsulateBits', 'decapsulateBits']);
    return {
      publicKey: await subtle.exportKey('raw-public', keys.publicKey),
      decapsulate: (ciphertext: Raw) => subtle.decapsulateBits(name, keys.privateKey, ciphertext),
    };
  }
  async function encapsulate(publicKey: Raw) {
    const key = await subtle.importKey('raw-public', publicKey, name, false, ['encapsulateBits']);
    return subtle.encapsulateBits(name, key);
  }
  async function exchange() {
    const { publicKey, decapsulate } = await generate();
    return decapsulate((await encapsulate(publicKey)).ciphertext);
  }
  try {
    await generate();
  } catch {
    return undefined;
  }
  return { generate, encapsulate, exchange };
}

async function agrees(kem: Kem, rival: Rival): Promise<boolean> {
  const same = (x: Raw, y: Raw) => hex(new Uint8Array(x)) === hex(new Uint8Array(y));
  const theirs = await rival.generate();
  const toThem = kem.encapsulate(theirs.publicKey);
  const ours = kem.generateKeyPair();
  const toUs = await rival.encapsulate(ours.publicKey.toBytes());
  return (
    same(toThem.sharedSecret, await theirs.decapsulate(toThem.ciphertext)) &&
    same(toUs.sharedKey, kem.decapsulate(ours.privateKey, toUs.ciphertext))
  );
}

/** One exchange by each library that has this scheme, ringkex first. */
export async function contendersFor(kem: Kem): Promise<Map<string, Work>> {
  const contenders = new Map<string, Work>();
  contenders.set('ringkex', () => {
    const { publicKey, privateKey } = kem.generateKeyPair();
    return kem.decapsulate(privateKey, kem.encapsulate(publicKey.toBytes()).ciphertext);
  });
  const rivals = { WebCrypto: await webCryptoRival(kem), noble: nobleRival(kem) };
  for (const [name, rival] of Object.entries(rivals)) {
    if (!rival) continue;
    if (!(await agrees(kem, rival)))
      throw new Error(`${name} and ringkex disagree on ${kem.name}.`);
    contenders.set(name, rival.exchange);
  }
  return contenders;
}
