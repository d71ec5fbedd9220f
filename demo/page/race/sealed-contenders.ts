/** A whole sealed message by each library in the race, after a check that it agrees with ringkex. */
import { xwing } from 'ringkex';
import { open, seal } from 'ringkex/hpke';
import { concat, hex } from '../../protocol/bytes.mjs';
import { hpkeSuites } from '../../rivals/hpke.js';
import type { Work } from '../workers/timing.js';

const message = crypto.getRandomValues(new Uint8Array(1024));

/** A rival and its key pair, or nothing if this browser lacks what it needs. */
async function prepare(createSuite: (typeof hpkeSuites)['noble']) {
  try {
    const suite = createSuite();
    return { suite, keys: await suite.GenerateKeyPair() };
  } catch {
    return undefined;
  }
}

/** Each seals 1 KiB to a long-term X-Wing key and opens it again. ringkex is first. */
export async function sealedContenders(): Promise<Map<string, Work>> {
  const ours = xwing.generateKeyPair();
  const contenders = new Map<string, Work>();
  contenders.set('ringkex', async () => open(ours.privateKey, await seal(ours.publicKey, message)));

  for (const [name, createSuite] of Object.entries(hpkeSuites)) {
    const rival = await prepare(createSuite);
    if (!rival) continue;
    const { suite, keys } = rival;
    const toThem = await seal(
      xwing.importPublicKey(await suite.SerializePublicKey(keys.publicKey)),
      message,
    );
    const toUs = await suite.Seal(
      await suite.DeserializePublicKey(ours.publicKey.toBytes()),
      message,
    );
    const split = xwing.sizes.ciphertext;
    const opened = await Promise.all([
      suite.Open(keys, toThem.subarray(0, split), toThem.subarray(split)),
      open(ours.privateKey, concat(toUs.encapsulatedSecret, toUs.ciphertext)),
    ]).catch(() => undefined);
    if (!opened?.every((bytes) => hex(bytes) === hex(message))) {
      throw new Error(`${name} and ringkex disagree on a sealed message.`);
    }
    contenders.set(name, async () => {
      const { encapsulatedSecret, ciphertext } = await suite.Seal(keys.publicKey, message);
      return suite.Open(keys, encapsulatedSecret, ciphertext);
    });
  }
  return contenders;
}
