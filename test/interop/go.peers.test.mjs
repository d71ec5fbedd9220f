import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createRecipient, createSender, deriveKeyPair, open, seal } from 'ringkex/hpke';
import { expect, test } from 'vitest';
import { findProgram, fromRoot, toolsDirectory } from '../../tools/lib/project.mjs';
import { AEADS, KDFS, KEM_NAMES } from '../lib/hpke.mjs';
import { kemNamed } from '../lib/keys.mjs';
import { seeded } from '../../support/data.mjs';
import { need } from '../../support/needs.mjs';

const env = { ...process.env, GOTOOLCHAIN: 'local', CGO_ENABLED: '0' };
const hasHpke = (go) => spawnSync(go, ['list', 'crypto/hpke'], { env }).status === 0;
const findGo = () =>
  [findProgram('go'), join(toolsDirectory, 'go/bin/go')].find(
    (go) => go && existsSync(go) && hasHpke(go),
  );

function askGo(go, requests) {
  const input = JSON.stringify(requests, (_, value) =>
    value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value,
  );
  // On a new machine Go compiles its standard library first, which is quicker unoptimised.
  const args = ['run', '-gcflags=all=-N -l -dwarf=false', fromRoot('test/interop/hpke-peer.go')];
  const output = execFileSync(go, args, { env, input });
  return JSON.parse(output, (_, value) =>
    typeof value === 'string' ? new Uint8Array(Buffer.from(value, 'base64')) : value,
  );
}

/** Go has no ML-KEM-512, no TurboSHAKE and no PSK mode. */
const SUITES = [0x41, 0x42, 0x50, 0x51, 0x647a].flatMap((kem) =>
  [1, 2, 3, 0x10, 0x11].flatMap((kdf) => [1, 2, 3].map((aead) => ({ kem, kdf, aead }))),
);

async function prepare(suite) {
  const random = seeded(JSON.stringify(suite));
  const [ikm, info, aad, message] = [32, 0, 1, 1].map((n) => random.bytes(n + random.below(99)));
  const keys = deriveKeyPair(kemNamed(KEM_NAMES[suite.kem]), ikm);
  const options = { info, kdf: KDFS[suite.kdf], aead: AEADS[suite.aead] };
  const sender = await createSender(keys.publicKey, options);
  const sealed = await seal(keys.publicKey, message, options);
  const stream = [await sender.seal(message, aad), await sender.seal(message, aad)];
  const request = { ...suite, ikm, info, aad, message, sealed, enc: sender.enc, stream };
  return { ...keys, options, sender, request };
}

test("messages and exports go to and from Go's crypto/hpke", async (context) => {
  const go = need(context, findGo(), 'Go 1.26 or later');
  const cases = await Promise.all(SUITES.map(prepare));
  const replies = askGo(
    go,
    cases.map(({ request }) => request),
  );
  expect(replies).toHaveLength(75);
  for (const [i, { publicKey, privateKey, options, sender, request }] of cases.entries()) {
    const [reply, { message, aad }] = [replies[i], request];
    expect(reply.PublicKey).toEqual(publicKey.toBytes());
    expect([reply.Opened, ...reply.StreamOpened]).toEqual([message, message, message]);
    expect(reply.RecipientExport).toEqual(await sender.export(aad, 100));

    const recipient = await createRecipient(privateKey, reply.Enc, options);
    const opened = reply.Stream.map((ciphertext) => recipient.open(ciphertext, aad));
    opened.push(open(privateKey, reply.Sealed, options));
    expect(await Promise.all(opened)).toEqual([message, message, message]);
    expect(await recipient.export(aad, 100)).toEqual(reply.SenderExport);
  }
});
