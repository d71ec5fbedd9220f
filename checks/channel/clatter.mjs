/** `npm run test:clatter`: every pattern, KEM and cipher, live against the Rust crate in both roles. */
import { deepStrictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fromHex, toHex } from '../../support/data.mjs';
import { load } from '../../support/library.mjs';
import { findProgram, fromRoot, run, toolsDirectory } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';
import { fromAssertions, runChecks } from '../runner.mjs';

function buildPeer() {
  process.env.PATH += delimiter + join(toolsDirectory, 'rust/bin');
  const cargo = findProgram('cargo');
  if (!cargo) throw new Error('cargo was not found; .ci/install gets it');
  const target = join(toolsDirectory, 'clatter');
  const args = ['build', '--quiet', '--locked', '--target-dir', target];
  if (!run(cargo, args, { cwd: fromRoot('checks/channel/clatter') })) process.exit(1);
  return join(target, 'debug/clatter-peer');
}

await setUp();
const program = buildPeer();
const { xwing, mlkem512, mlkem768, mlkem1024, backend } = load('ringkex');
const { createHandshake } = load('ringkex/noise');

/** clatter/src/main.rs says what the peer prints and reads. */
async function runHandshake(pattern, [kemName, kem], cipher, role) {
  const initiator = role === 'initiator';
  const args = [pattern, kemName, cipher, initiator ? 'responder' : 'initiator'];
  const peer = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'], timeout: 30_000 });
  const exit = once(peer, 'exit');
  const lines = createInterface(peer.stdout)[Symbol.asyncIterator]();
  const receive = async () => fromHex((await lines.next()).value);
  const send = (bytes = []) => peer.stdin.write(`${toHex(bytes)}\n`);
  const expectSame = (actual = [], expected = []) =>
    deepStrictEqual(toHex(actual), toHex(expected));

  // A side's letter says that it has no static key (N), a known one (K), or sends one (I, X).
  const [ours, theirs] = initiator ? [pattern[2], pattern[3]] : [pattern[3], pattern[2]];
  const key = ours === 'N' ? undefined : kem.generateKeyPair().privateKey;
  const theirKey = kem.importPublicKey(await receive());
  const prologue = randomBytes(20);
  send(ours === 'K' ? key.publicKey.toBytes() : undefined);
  send(prologue);
  const handshake = createHandshake({
    ...{ pattern, role, kem, cipher, prologue, key },
    peerKey: theirs === 'K' ? theirKey : undefined,
    acceptPeer: 'IX'.includes(theirs) ? (sent) => sent.equals(theirKey) : undefined,
  });

  let payload = Buffer.from('first');
  for (let writing = initiator; !handshake.done; writing = !writing) {
    if (writing) send(handshake.write((payload = randomBytes(33))));
    else expectSame(handshake.read(await receive()), payload);
  }
  const transport = handshake.finish();
  expectSame(await receive(), transport.hash);
  expectSame(await receive(), key?.publicKey.toBytes());
  for (const plaintext of [0, 100, 65_519].map((length) => randomBytes(length))) {
    send(transport.encrypt(plaintext));
    expectSame(transport.decrypt(await receive()), plaintext);
    transport.rekeySend();
    transport.rekeyReceive();
  }
  peer.stdin.end();
  deepStrictEqual(await exit, [0, null]);
}

const KEMS = { XWing: xwing, MLKEM512: mlkem512, MLKEM768: mlkem768, MLKEM1024: mlkem1024 };
const PATTERNS = ['pqNN', 'pqNK', 'pqKK', 'pqIK', 'pqXK', 'pqXX'];

async function checkPattern(pattern) {
  let runs = 0;
  for (const kem of Object.entries(KEMS)) {
    for (const cipher of ['ChaChaPoly', 'AESGCM']) {
      for (const role of ['initiator', 'responder']) {
        await runHandshake(pattern, kem, cipher, role);
        runs++;
      }
    }
  }
  return `${runs} handshakes agree with clatter, on the ${backend()} backend`;
}

const actions = Object.fromEntries(PATTERNS.map((name) => [name, () => checkPattern(name)]));
await runChecks(fromAssertions(actions), {}, process.argv.slice(2));
