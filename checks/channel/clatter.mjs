/** `npm run test:clatter`: every pattern, KEM and cipher, and the channel, live against the Rust crate in both roles. */
import { deepStrictEqual } from 'node:assert';
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { Duplex } from 'node:stream';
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
const { accept, connect } = load('ringkex/channel');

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

/** Has the messages echoed by clatter/src/channel.rs, and ends the channel cleanly. */
async function runChannel(pattern, [kemName, kem], role, messages) {
  const args = [pattern, kemName, 'channel', role === 'initiator' ? 'responder' : 'initiator'];
  const peer = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'], timeout: 300_000 });
  const exit = once(peer, 'exit');
  const transport = Duplex.from({ readable: peer.stdout, writable: peer.stdin });
  let frame = Buffer.alloc(0);
  while (frame.length < 2 + kem.sizes.publicKey) {
    await once(transport, 'readable');
    frame = Buffer.concat([frame, transport.read() ?? Buffer.alloc(0)]);
  }
  const theirKey = kem.importPublicKey(frame.subarray(2));
  const { publicKey, privateKey: key } = kem.generateKeyPair();
  transport.write(Buffer.concat([frame.subarray(0, 2), publicKey.toBytes()]));

  const known = pattern === 'pqIK';
  const context = 'clatter';
  const authorize = known ? (clientKey) => clientKey.equals(theirKey) : undefined;
  const channel = await (role === 'initiator'
    ? connect(transport, { context, serverKey: theirKey, key: known ? key : undefined })
    : accept(transport, { context, key, authorize }));
  deepStrictEqual(channel.peerMaxMessageBytes, 1_000_000);
  for (const message of messages) channel.send(message);
  channel.close();
  const echoes = [];
  for await (const message of channel) echoes.push(message);
  deepStrictEqual(echoes, messages);
  await channel.closed;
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

async function checkChannel() {
  // The last is longer than the peer's window.
  const messages = [
    '',
    'é😀',
    ...[0, 300_000].map((length) => new Uint8Array(randomBytes(length))),
  ];
  let runs = 0;
  for (const kem of Object.entries(KEMS)) {
    for (const pattern of ['pqNK', 'pqIK']) {
      for (const role of ['initiator', 'responder']) {
        await runChannel(pattern, kem, role, messages);
        runs++;
      }
    }
  }
  return `${runs} channels agree with the Rust peer`;
}

async function checkRekeying() {
  const messages = Array.from({ length: 66_000 }, (_, i) => String(i));
  await runChannel('pqNK', ['XWing', xwing], 'initiator', messages);
  return `${messages.length} messages were echoed`;
}

const actions = {
  ...Object.fromEntries(PATTERNS.map((name) => [name, () => checkPattern(name)])),
  channel: checkChannel,
  'channel rekeying': checkRekeying,
};
await runChecks(fromAssertions(actions), {}, process.argv.slice(2));
