/** The recipes of docs/keys.md, in Java 25 and Python. `.ci/install recipes` gets both. */
import { deepEqual, equal, ok, rejects } from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fromHex, toHex } from '../../support/data.mjs';
import { load } from '../../support/library.mjs';
import { capture, fromRoot, toolsDirectory } from '../../tools/lib/project.mjs';
import { setUp } from '../../tools/setup.mjs';
import { fromAssertions, runChecks } from '../runner.mjs';

await setUp();
const { mlkem512, mlkem768, mlkem1024, xwing } = load('ringkex');
const { open, seal } = load('ringkex/hpke');
const { exportEncryptedPrivateKey, exportPrivateKey } = load('ringkex/keys');

/** Runs a peer, and resolves to the lines that it prints. */
async function ask(program, args) {
  const path = join(toolsDirectory, program);
  ok(existsSync(path), `${path} is missing: run .ci/install recipes`);
  return (await capture(path, args)).trim().split('\n');
}
const python = (code, ...args) => ask('python-peer/bin/python', ['-c', code, ...args]);

/** By name. Each rejects if it fails. */
const recipes = {};

recipes["Java 25 reads { form: 'expanded' }, and not the seed form"] = async () => {
  const [args, expected] = [[], []];
  for (const kem of [mlkem512, mlkem768, mlkem1024]) {
    const { publicKey, privateKey } = kem.generateKeyPair();
    const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
    for (const form of ['expanded', 'seed']) {
      args.push(toHex(exportPrivateKey(privateKey, 'der', { form })), toHex(ciphertext));
    }
    expected.push(toHex(sharedSecret), 'refused');
  }
  deepEqual(await ask('java-25/bin/java', ['checks/recipes/Peer.java', ...args]), expected);
};

recipes['the Python recipe seals and opens with X-Wing'] = async () => {
  const [, recipe] = /```python\n([^]*?)```/.exec(readFileSync(fromRoot('docs/keys.md'), 'utf8'));
  const { publicKey, privateKey } = xwing.generateKeyPair();
  const sealed = await seal(publicKey, Buffer.from('to Python'));
  const [opened, reply] = await python(
    `${recipe}
import sys
data, seed, sealed = map(bytes.fromhex, sys.argv[1:])
print(suite.decrypt(sealed, private_key(seed)).decode())
print(suite.encrypt(b"from Python", public_key(data)).hex())`,
    ...[publicKey.toBytes(), privateKey.toBytes(), sealed].map(toHex),
  );
  equal(opened, 'to Python');
  equal(Buffer.from(await open(privateKey, fromHex(reply))).toString(), 'from Python');
};

recipes["Python reads ML-KEM's PEM, encrypted or not, and refuses X-Wing's"] = async () => {
  const code = `import sys
from cryptography.hazmat.primitives.serialization import load_pem_private_key
key = load_pem_private_key(sys.argv[1].encode(), sys.argv[2].encode() or None)
print(key.private_bytes_raw().hex())`;
  const { privateKey } = mlkem768.generateKeyPair();
  const seed = [toHex(privateKey.toBytes())];
  deepEqual(await python(code, exportPrivateKey(privateKey, 'pem'), ''), seed);
  const encrypted = await exportEncryptedPrivateKey(privateKey, 'pem', 'secret');
  deepEqual(await python(code, encrypted, 'secret'), seed);
  const hybrid = exportPrivateKey(xwing.generateKeyPair().privateKey, 'pem');
  await rejects(python(code, hybrid, ''), /Unknown key type|Could not deserialize/);
};

await runChecks(fromAssertions(recipes), {}, process.argv.slice(2));
