/**
 * Modules with planted faults that show only after many calls, to prove that the checks find such
 * faults. One is X-Wing with the shuffle that WebKit bug 314024 miscompiles, which is also run
 * through the public API in Bun.
 */
import { build } from 'esbuild';
import { encode } from '../../tools/bundle/encode.mjs';
import { root } from '../../tools/lib/project.mjs';
import { sourcesOf } from '../../tools/bindings/table.mjs';
import { plant, plantAmong } from '../safety/faults/plant.mjs';
import { buildWasm } from '../safety/subjects.mjs';
import { fromHex, seeded, toHex } from '../../support/data.mjs';
import { load } from '../../support/library.mjs';
import { BUN_ENVIRONMENT, runScript } from './hosts.mjs';

const MESSAGES = 500;
const MOST_CALLS_LATE = 32;

export function buildPlanted(emcc, module) {
  const copyOf = plant('shuffle', [
    ['x25519/field_simd128.h', 'SHUFFLE(a, b, 0, 4, 2, 6)', 'first_and_second(a, swapped(b))'],
  ]);
  return buildWasm(emcc, sourcesOf([module]).map(copyOf), module);
}

/** A module whose ChaCha20 goes wrong once it is hot, and then only after a message's first batch. */
export function buildPlantedCipher(emcc, module) {
  const file = 'sym/chacha20_poly1305.c';
  const store = 'chacha_store_blocks(batch, x);';
  const wrong = [file, store, `static int calls; ${store} batch[0] ^= hashes && ++calls > 100;`];
  const start = 'poly1305_sum h = mac->h;';
  const edits = [[file, start, `${start} const bool hashes = at < BATCH_BYTES;`], wrong];
  return buildWasm(emcc, plantAmong(sourcesOf([module]), [file], 'cipher', edits), module);
}

/** A module whose SHA-512 goes wrong after its first 300 blocks. */
export function buildPlantedHash(emcc, module) {
  const file = 'sym/sha512.c';
  const wrong = [
    file,
    '(void)cpu;',
    '(void)cpu; static int calls; chain->wide[0] ^= ++calls > 300;',
  ];
  return buildWasm(emcc, plantAmong(sourcesOf([module]), [file], 'hash', [wrong]), module);
}

/** Runs a program as a bundled server, which is on WASM. `xwing` replaces that module's bytes. */
async function runBundled(bun, contents, xwing) {
  const replace = (bundler) =>
    bundler.onLoad({ filter: /xwing\.web\.js$/ }, () => ({
      contents: `import { decode } from '../backend/decode.js';
        export default { wasm: () => decode(${JSON.stringify(encode(xwing))}) };`,
    }));
  const { outputFiles } = await build({
    stdin: {
      contents: `const hex = (bytes) => Buffer.from(bytes).toString('hex');
        const report = (value) => console.log('REPORT ' + JSON.stringify(value) + ' END');
        ${contents}`,
      resolveDir: root,
    },
    plugins: xwing ? [{ name: 'planted', setup: replace }] : [],
    ...{ bundle: true, format: 'esm', write: false },
  });
  return (await runScript([bun, '--no-install'], outputFiles[0].text, BUN_ENVIRONMENT)).report;
}

/** Messages that Bun seals on WASM must open on the addon. */
export async function checkSealing(bun) {
  const { publicKey, privateKey } = load('ringkex').xwing.generateKeyPair();
  const { backend, messages } = await runBundled(
    bun,
    `import { backend, xwing } from 'ringkex';
    import { seal } from 'ringkex/hpke';
    const key = xwing.importPublicKey(Buffer.from('${toHex(publicKey.toBytes())}', 'hex'));
    const messages = [];
    for (let i = 0; i < ${MESSAGES}; i++) messages.push(hex(await seal(key, Buffer.from('message ' + i))));
    report({ backend: backend(), messages });`,
  );
  let opened = 0;
  for (const [i, message] of messages.entries()) {
    const plaintext = await load('ringkex/hpke')
      .open(privateKey, fromHex(message))
      .catch(() => []);
    if (Buffer.from(plaintext).toString() === `message ${i}`) opened++;
  }
  const summary = `${opened} of ${MESSAGES} open, sealed on ${backend}`;
  return { findings: opened === MESSAGES && backend === 'wasm' ? [] : [summary], summary };
}

/**
 * The planted module gives wrong keys once it is optimised. The sentinel must notice soon after.
 */
export async function checkSentinel(bun, planted) {
  const { xwing } = load('ringkex');
  const random = seeded('sentinel');
  const seeds = Array.from({ length: 1000 }, () => random.bytes(32));
  const outcomes = await runBundled(
    bun,
    `import { xwing } from 'ringkex';
    report(${JSON.stringify(seeds.map(toHex))}.map((seed) => {
      try {
        return hex(xwing.importPrivateKey(Buffer.from(seed, 'hex')).publicKey.toBytes().subarray(-32));
      } catch (error) {
        return error.code;
      }
    }));`,
    planted,
  );
  const right = (seed) => toHex(xwing.importPrivateKey(seed).publicKey.toBytes().subarray(-32));
  const firstNotRight = outcomes.findIndex((outcome, i) => outcome !== right(seeds[i]));
  const stop = outcomes.indexOf('UNAVAILABLE');
  if (firstNotRight < 0) return { findings: ['the planted fault never showed'] };
  if (stop < 0) return { findings: [`call ${firstNotRight + 1} was wrong, and nothing fired`] };
  const summary = `${stop - firstNotRight} wrong keys, then call ${stop + 1} is refused`;
  const findings = stop - firstNotRight > MOST_CALLS_LATE ? [summary] : [];
  if (outcomes.slice(stop).some((outcome) => outcome !== 'UNAVAILABLE')) {
    findings.push('a key was released after the sentinel fired');
  }
  return { findings, summary };
}
