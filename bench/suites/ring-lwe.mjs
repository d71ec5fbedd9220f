/**
 * Prints, as Markdown, the time of the Ring-LWE example over that of the same program on 0.2.0. It
 * starts itself once for each backend, with the folder of that release as its argument.
 */
import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { load } from '../../support/library.mjs';
import { findNode26 } from '../../support/needs.mjs';
import { capture, fromRoot } from '../../tools/lib/project.mjs';
import { ringLweByHand } from '../contenders/ring-lwe-by-hand.mjs';
import { buildCommit, findCommit } from '../earlier.mjs';
import { hardware } from '../machine.mjs';
import { FULL, interleave, timerOf } from '../measure.mjs';
import { mean, ratioMargin } from '../statistics.mjs';

const RELEASE = '1c6fcd7';
const SETTINGS = { ...FULL, warmUpMs: 400, rounds: 100 };

async function race(folder) {
  const earlier = createRequire(join(folder, 'package.json'))('ringkex/poly');
  for (const library of [earlier, load('ringkex/poly')])
    assert.equal(library.backend(), process.env.RINGKEX_BACKEND);
  const programs = [await import('../../examples/rings/ring-lwe.mjs'), ringLweByHand(earlier)];
  const [publicSeed, secretSeed, seed, message] = [32, 32, 32, 128].map((size) =>
    randomBytes(size),
  );
  function roundTrip(sender, receiver) {
    const { publicKey, secretKey } = sender.generateKeys(publicSeed, secretSeed);
    return receiver.decrypt(secretKey, sender.encrypt(publicKey, message, seed));
  }
  const timers = programs.map((program) => timerOf(() => roundTrip(program, program)));
  const samples = await interleave(timers, SETTINGS);
  for (const sender of programs)
    for (const receiver of programs) assert.ok(message.equals(roundTrip(sender, receiver)));
  console.log(JSON.stringify({ version: process.versions.node, samples }));
}

async function report() {
  const commit = findCommit(RELEASE);
  if (!commit) throw new Error(`this clone lacks the commit ${RELEASE}`);
  const args = [fromRoot('bench/suites/ring-lwe.mjs'), '--race', buildCommit(commit)];
  console.log(
    `Key generation, encryption and decryption at n = 1024, q = 12289, on ${hardware()}.\n`,
  );
  console.log(
    '| Ring-LWE | The example, µs | By hand on 0.2.0, µs | Ratio |\n| --- | --: | --: | --: |',
  );
  for (const backend of ['native', 'wasm']) {
    const env = { ...process.env, RINGKEX_BACKEND: backend };
    const { version, samples } = JSON.parse(
      await capture(findNode26() ?? process.execPath, args, { env }),
    );
    const [ours, theirs] = samples.map(mean);
    const ratio = `${(ours / theirs).toFixed(2)} ± ${ratioMargin(...samples).toFixed(2)}`;
    console.log(
      `| Node ${version}, ${backend} | ${ours.toFixed(1)} | ${theirs.toFixed(1)} | ${ratio} |`,
    );
  }
}

await (process.argv[2] === '--race' ? race(process.argv[3]) : report());
