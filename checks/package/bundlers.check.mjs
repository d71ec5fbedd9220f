/** Vite, webpack and esbuild with their default settings: for pages, and for servers. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { filesIn } from '../../tools/lib/project.mjs';
import { modules, symbolOf } from '../../tools/bindings/table.mjs';
import { bundle } from '../../support/bundle.mjs';
import { HTML, open, useChromium, visit } from './support/page.mjs';
import { app, execute, tool, write } from './support/project.mjs';
import { verify } from './support/verify.mjs';

const chromium = useChromium();
const require = createRequire(import.meta.url);

const filesOf = (folder) =>
  Object.fromEntries(filesIn(folder).map((file) => [`/${file}`, readFileSync(join(folder, file))]));

/** Each resolves to the files of a site whose script is `source`, and fails on a warning. */
const BUNDLERS = {
  async esbuild(name, source) {
    const folder = write(join(app, name), { 'page.js': source });
    return { '/page.js': (await bundle("import './page.js';", folder)).text };
  },
  async vite(name, source, { large } = {}) {
    const cwd = write(join(app, name), { 'index.html': HTML, 'page.js': source });
    const { status, stderr } = await execute(
      process.execPath,
      [tool('vite/bin/vite.js'), 'build'],
      { cwd },
    );
    // Vite has advice for any page with more than 500 kB of script.
    const advice = /^.*\n\(!\) Some chunks are larger.*\n(- .*\n)+/;
    expect([status, large ? stderr.replace(advice, '') : stderr]).toEqual([0, '']);
    const files = filesOf(join(cwd, 'dist'));
    return { ...files, '/': files['/index.html'] };
  },
  async webpack(name, source, { large, ...options } = {}) {
    const context = write(join(app, name), {
      'src/index.js': source.replaceAll("'../", "'../../"),
    });
    const output = { path: join(context, 'dist') };
    const stats = await promisify(require('webpack'))({
      context,
      output,
      mode: 'production',
      ...options,
    });
    // webpack has advice for any page with more than 244 KiB of script.
    const { errors, warnings } = stats.compilation;
    const advice = (text) => large && /size limit|performance recommendations/.test(text);
    expect([...errors, ...warnings].map(String).filter((text) => !advice(text))).toEqual([]);
    return { '/page.js': readFileSync(join(output.path, 'main.js')) };
  },
};

const exchangeWith = (kem) => `import { backend, ${kem} as kem } from 'ringkex';
  const { publicKey, privateKey } = kem.generateKeyPair();
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey.toBytes());
  globalThis.result = [backend(), String(kem.decapsulate(privateKey, ciphertext)) === String(sharedSecret)];`;

/** The modules of the core that a site holds, found by the names of their WASM exports. */
function modulesIn(files) {
  const text = Object.values(files).join('');
  return modules
    .filter(({ operations }) =>
      Object.keys(operations).some((name) => text.includes(symbolOf(name))),
    )
    .map(({ name }) => name);
}

describe.for(Object.keys(BUNDLERS))('%s', (name) => {
  test('builds every entry point, for Chromium', async (context) => {
    const files = await BUNDLERS[name](`${name}-all`, "import '../page.js';", { large: true });
    expect(modulesIn(files)).toHaveLength(modules.length);
    const { result, complaints } = await open(chromium(context), files);
    expect(complaints).toEqual([]);
    await verify(result, 'wasm');
  });

  test('keeps the fallback import, for a strict page', async (context) => {
    const source = `import 'ringkex/fallback';\n${exchangeWith('xwing')}`;
    const files = await BUNDLERS[name](`${name}-strict`, source, { large: true });
    const { result } = await open(chromium(context), files, "default-src 'self'");
    expect(result).toEqual(['js', true]);
  });

  test('keeps the fallback of one scheme, and no other', async (context) => {
    const source = `import 'ringkex/fallback/xwing';\n${exchangeWith('xwing')}`;
    const files = await BUNDLERS[name](`${name}-strict-xwing`, source, { large: true });
    expect(modulesIn(files)).toEqual(['xwing']);
    const { result } = await open(chromium(context), files, "default-src 'self'");
    expect(result).toEqual(['js', true]);
  });

  test.for([
    ['mlkem768', 'mlkem'],
    ['xwing', 'xwing'],
  ])('keeps only the module of %s', async ([kem, module]) => {
    expect(modulesIn(await BUNDLERS[name](`${name}-${kem}`, exchangeWith(kem)))).toEqual([module]);
  });
});

const whole = (...names) =>
  names
    .map((name, i) => `import * as m${i} from 'ringkex/${name}'; console.log(m${i});`)
    .join('\n');
const only = (names) => `import { ${names} } from 'ringkex'; console.log(${names});`;

test.for([
  [
    'x-wing-ml-kem-keys-and-hpke',
    only('xwing, mlkem512, mlkem768, mlkem1024, init') + whole('keys', 'hpke'),
  ],
  ['the-nist-hybrids', only('mlkem768p256, mlkem1024p384')],
  ['poly', whole('poly')],
  ['research', whole('research')],
])('webpack has not even advice on the size of %s', async ([name, source]) => {
  expect(modulesIn(await BUNDLERS.webpack(`webpack-${name}`, source))).not.toEqual([]);
});

test("Vite's development server", async (context) => {
  const { createServer } = await import(pathToFileURL(require.resolve('vite')));
  const root = write(join(app, 'vite-dev'), {
    'index.html': HTML,
    'page.js': `import 'ringkex/fallback';
      import { init } from 'ringkex';
      init({ backend: 'js' });
      ${exchangeWith('xwing')}`,
  });
  const server = await createServer({
    root,
    logLevel: 'warn',
    server: { host: '127.0.0.1', port: 0 },
  });
  try {
    await server.listen();
    const { result, complaints } = await visit(chromium(context), server.resolvedUrls.local[0]);
    expect([result, complaints]).toEqual([['js', true], []]);
  } finally {
    await server.close();
  }
});

test.for(['browser', 'node'])(
  'a %s bundle of ringkex holds nothing of poly or research',
  async (platform) => {
    const source = "import 'ringkex/fallback'; export * from 'ringkex';";
    const { text, files } = await bundle(source, app, { platform, format: 'esm' });
    expect(files.join()).toMatch(/xwing/);
    expect(files.filter((file) => /ringkex\/dist\/.*(poly|research)/.test(file))).toEqual([]);
    expect(modulesIn([text]).filter((name) => /poly|research/.test(name))).toEqual([]);
    expect(/NewHope|NTTRU|createRing/.exec(text)?.[0]).toBeUndefined();
  },
);
