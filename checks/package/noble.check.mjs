/** Unmodified age-encryption, with noble's KEMs replaced by the aliases that docs/noble.md gives. */
import { cpSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { bech32 } from '@scure/base';
import * as age from 'age-encryption';
import { describe, expect, test } from 'vitest';
import { bundle } from '../../support/bundle.mjs';
import { load } from '../../support/library.mjs';
import { filesIn } from '../../tools/lib/project.mjs';
import { decrypt, encrypt } from './fixtures/age-job.js';
import { HTML, open, useChromium } from './support/page.mjs';
import { app, execute, script, tool, write } from './support/project.mjs';

const chromium = useChromium();
const require = createRequire(import.meta.url);

const alias = {
  '@noble/post-quantum/ml-kem.js': 'ringkex/noble',
  '@noble/post-quantum/hybrid.js': 'ringkex/noble',
};

const cwd = join(app, 'age');
for (const name of [
  'age-encryption',
  '@noble/ciphers',
  '@noble/curves',
  '@noble/hashes',
  '@scure/base',
]) {
  cpSync(tool(name), join(cwd, 'node_modules', name), { recursive: true });
}

const identity = await age.generateHybridIdentity();
const recipient = await age.identityToRecipient(identity);

/** age only encrypts to the P-256 hybrid, whose keys live in hardware. This stands in for that. */
const hardware = load('ringkex').mlkem768p256.generateKeyPair();
const tagRecipient = bech32.encode(
  'age1tagpq',
  bech32.toWords(hardware.publicKey.toBytes()),
  false,
);
const tagIdentity = {
  unwrapFileKey: ([{ args, body }]) =>
    load('ringkex/hpke').open(
      hardware.privateKey,
      Buffer.concat([Buffer.from(args[2], 'base64'), body]),
      {
        info: Buffer.from('age-encryption.org/mlkem768p256tag'),
        aead: 'ChaCha20-Poly1305',
      },
    ),
};

const given = { identity, tagRecipient, file: [...(await encrypt(recipient, 'from plain age'))] };
write(cwd, {
  'index.html': HTML,
  'vite.config.js': `export default ${JSON.stringify({ resolve: { alias } })};`,
  'age-job.js': readFileSync(join(app, 'age-job.js')),
  'page.js': `import { job } from './age-job.js'; globalThis.result = job(${JSON.stringify(given)});`,
});

async function expectExchange(result) {
  expect(result).toMatchObject({ recipient, opened: 'from plain age' });
  expect(await decrypt(identity, result.files[0])).toBe('from the alias');
  expect(await decrypt(tagIdentity, result.files[1])).toBe('from the alias');
}

const withEsbuild = (options) =>
  bundle("import './page.js';", cwd, { absWorkingDir: cwd, ...options });

/** Each resolves to the text of the page's script. */
const BUNDLERS = {
  esbuild: async () => (await withEsbuild({ alias })).text,
  async vite() {
    const args = [tool('vite/bin/vite.js'), 'build', '--outDir', 'vite'];
    const { status, stderr } = await execute(process.execPath, args, { cwd });
    expect([status, stderr]).toEqual([0, '']);
    const file = filesIn(join(cwd, 'vite')).find((name) => name.endsWith('.js'));
    return readFileSync(join(cwd, 'vite', file), 'utf8');
  },
  async webpack() {
    const { compilation } = await promisify(require('webpack'))({
      context: cwd,
      entry: './page.js',
      output: { path: join(cwd, 'webpack') },
      mode: 'production',
      optimization: { minimize: false },
      resolve: { alias },
    });
    expect(compilation.errors).toEqual([]);
    return readFileSync(join(compilation.outputOptions.path, 'main.js'), 'utf8');
  },
};

/** Messages from noble's ml-kem.js and hybrid.js, which outlive minifying. */
const NOBLE_CODE = [/wrong publicKey modulus/, /rejection sampling failed/];
const nobleFiles = ({ files }) => files.filter((file) => file.includes('@noble/post-quantum'));

test("without the alias, the bundle holds noble's KEM code", async () => {
  const plain = await withEsbuild();
  expect(nobleFiles(plain)).not.toEqual([]);
  for (const code of NOBLE_CODE) expect(plain.text).toMatch(code);
});

describe.for(Object.keys(BUNDLERS))('%s', (name) => {
  test('with the alias, files go both ways in Chromium, and no such code is left', async (context) => {
    const text = await BUNDLERS[name]();
    expect(NOBLE_CODE.filter((code) => code.test(text))).toEqual([]);
    const { result, complaints } = await open(chromium(context), { '/page.js': text });
    expect(complaints).toEqual([]);
    await expectExchange(result);
  });
});

test.for([
  ['bundled', 'cjs', { format: 'cjs' }],
  ['external', 'mjs', { format: 'esm', external: ['ringkex'] }],
])(
  'with the alias, files go both ways in Node, with ringkex %s',
  async ([name, ending, options]) => {
    const made = await withEsbuild({ alias, platform: 'node', ...options });
    expect(nobleFiles(made)).toEqual([]);
    write(cwd, { [`${name}.${ending}`]: made.text });
    const program = `await import('./${name}.${ending}'); console.log(JSON.stringify(await result));`;
    await expectExchange(await script(program, { cwd }));
  },
);
