/** backend(), init(), RINGKEX_BACKEND and the fallback imports. Each case gets a program of its own. */
import { existsSync } from 'node:fs';
import { createContext, runInContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { ADDON_PATH } from '../../tools/targets/addon.mjs';
import { capture, root } from '../../tools/lib/project.mjs';
import { thrown } from '../../support/data.mjs';
import { need } from '../../support/needs.mjs';
import { bundle } from '../../support/bundle.mjs';

const bundles = new Map();

/**
 * The browser build in a new realm. `calls` lists its uses of WebAssembly, and `wasm: false`
 * forbids compiling as a content security policy does.
 */
async function inRealm(source, { wasm = true, prelude = '' } = {}) {
  if (!bundles.has(source)) bundles.set(source, await bundle(source, root, { globalName: 'api' }));
  const realm = createContext({ crypto, calls: [] }, { codeGeneration: { wasm, strings: false } });
  runInContext(
    `for (const name of ['compile', 'instantiate', 'Module', 'Instance']) {
      const note = (use) => (...args) => (calls.push(name), use(...args));
      const traps = { apply: note(Reflect.apply), construct: note(Reflect.construct) };
      WebAssembly[name] = new Proxy(WebAssembly[name], traps);
    }
    ${prelude};
    ${bundles.get(source).text}`,
    realm,
  );
  return { ...realm.api, calls: realm.calls };
}

const KEM = "export { backend, init, mlkem768 } from 'ringkex';";
const WITH_FALLBACK = `import 'ringkex/fallback'; ${KEM}`;

function expectExchange(kem, { publicKey, privateKey } = kem.generateKeyPair()) {
  const { ciphertext, sharedSecret } = kem.encapsulate(publicKey);
  expect([...kem.decapsulate(privateKey, ciphertext)]).toEqual([...sharedSecret]);
}

const failure = (code, pattern) => ({
  name: 'RingkexError',
  code,
  message: expect.stringMatching(pattern),
});

describe('the browser build', () => {
  const PROBE = 'Module';

  test('compiles nothing until the first use, and then each module once', async () => {
    const { backend, mlkem768, calls } = await inRealm(WITH_FALLBACK);
    expect(calls).toEqual([]);
    expectExchange(mlkem768);
    expectExchange(mlkem768);
    expect(backend()).toBe('wasm');
    expect(calls).toEqual([PROBE, 'Module', 'Instance']);
  });

  test('init() compiles the imported modules asynchronously, once', async () => {
    const { init, mlkem768, calls } = await inRealm(KEM);
    expect(await Promise.all([init(), init({ backend: 'wasm' })])).toEqual([undefined, undefined]);
    await init({ backend: undefined });
    expectExchange(mlkem768);
    expect(calls).toEqual([PROBE, 'compile', 'instantiate']);
  });

  test('a call need not wait for init()', async () => {
    const { init, mlkem768 } = await inRealm(KEM);
    const ready = init();
    const keys = mlkem768.generateKeyPair();
    await ready;
    expectExchange(mlkem768, keys);
  });

  test('init() helps where a main thread may compile only small modules', async () => {
    const prelude = `const { Module } = WebAssembly;
      WebAssembly.Module = function (bytes) {
        if (bytes.length > 4096) throw new RangeError('too large for the main thread');
        return new Module(bytes);
      }`;
    const { init, mlkem768 } = await inRealm(KEM, { prelude });
    expect(thrown(mlkem768.generateKeyPair)).toMatchObject(
      failure('UNAVAILABLE', /await init\(\).*too large/),
    );
    await init();
    expectExchange(mlkem768);
  });

  test('a failed compilation is UNAVAILABLE, and can be tried again', async () => {
    const prelude = `const { compile } = WebAssembly;
      WebAssembly.compile = async () => {
        WebAssembly.compile = compile;
        throw new RangeError('out of memory');
      }`;
    const { init, calls } = await inRealm(KEM, { prelude });
    await expect(init()).rejects.toMatchObject(failure('UNAVAILABLE', /out of memory/));
    await init();
    expect(calls.at(-1)).toBe('instantiate');
  });

  test('a backend on which no module has loaded can still be changed', async () => {
    const prelude = 'WebAssembly.Instance = function () { throw new RangeError("out of memory"); }';
    const { backend, init, mlkem768 } = await inRealm(WITH_FALLBACK, { prelude });
    expect(thrown(mlkem768.generateKeyPair)).toMatchObject(failure('UNAVAILABLE', /js backend/));
    await init({ backend: 'js' });
    expectExchange(mlkem768);
    expect(backend()).toBe('js');
  });

  const WITHOUT_WASM = {
    'without memory': {
      prelude: 'WebAssembly.Memory = function () { throw new RangeError("out of memory"); }',
    },
    forbidden: { wasm: false },
    absent: { prelude: 'delete globalThis.WebAssembly' },
  };

  describe.for(Object.keys(WITHOUT_WASM))('with WASM %s', (how) => {
    test('uses an imported fallback', async () => {
      const { backend, init, mlkem768 } = await inRealm(WITH_FALLBACK, WITHOUT_WASM[how]);
      await expect(init({ backend: 'wasm' })).rejects.toMatchObject(
        failure('UNAVAILABLE', /'wasm-unsafe-eval'/),
      );
      await init();
      expectExchange(mlkem768);
      expect(backend()).toBe('js');
    });

    test('names both fixes, and recovers once the fallback is imported', async () => {
      const source = `${KEM} export const later = () => import('ringkex/fallback');`;
      const { backend, init, later, mlkem768 } = await inRealm(source, WITHOUT_WASM[how]);
      const expected = failure('UNAVAILABLE', /'ringkex\/fallback'.*'wasm-unsafe-eval'/);
      expect(thrown(backend)).toMatchObject(expected);
      expect(thrown(mlkem768.generateKeyPair)).toMatchObject(expected);
      await expect(init()).rejects.toMatchObject(expected);
      await later();
      expectExchange(mlkem768);
    });
  });

  const USES = {
    poly: "import { createRing } from 'ringkex/poly'; export const use = () => createRing({ n: 256, q: 3329, modulo: 'x^n+1' }).multiply([2], [3])[0];",
    research:
      "import { nttru } from 'ringkex/research'; export const use = () => nttru.generateKeyPair().privateKey.toBytes().length;",
  };

  test.for([
    ['poly', 6],
    ['research', 32],
  ])('ringkex/%s needs its own fallback, and no other', async ([entry, expected]) => {
    const { use, mlkem768 } = await inRealm(WITH_FALLBACK + USES[entry], { wasm: false });
    expect(thrown(use)).toMatchObject(failure('UNAVAILABLE', `'ringkex/${entry}/fallback'`));
    expectExchange(mlkem768);
    const alone = await inRealm(`import 'ringkex/${entry}/fallback';${USES[entry]}`, {
      wasm: false,
    });
    expect(alone.use()).toBe(expected);
  });

  test.for([
    ['xwing', 'xwing', 'mlkem768'],
    ['mlkem', 'mlkem768', 'xwing'],
  ])('ringkex/fallback/%s serves %s, though %s is imported', async ([part, served, other]) => {
    const source = `import 'ringkex/fallback/${part}'; export * from 'ringkex';`;
    const api = await inRealm(source, { wasm: false });
    await api.init();
    expectExchange(api[served]);
    expect(thrown(api[other].generateKeyPair)).toMatchObject(failure('UNAVAILABLE', /fallback/));
  });

  test('the fallbacks of xwing, keys and hpke are enough to read a key and seal to it', async () => {
    const imports = ['xwing', 'keys', 'hpke'].map((part) => `import 'ringkex/fallback/${part}';`);
    const entries = ['', '/keys', '/hpke'].map((entry) => `export * from 'ringkex${entry}';`);
    const api = await inRealm([...imports, ...entries].join(''), { wasm: false });
    const { publicKey, privateKey } = api.xwing.generateKeyPair();
    const read = api.importPublicKey(api.exportPublicKey(publicKey, 'pem'));
    expect([...api.openSync(privateKey, api.sealSync(read, Uint8Array.of(7)))]).toEqual([7]);
  });

  test("init({ backend: 'js' }) takes effect at once, and touches no WASM", async () => {
    const { backend, init, mlkem768, calls } = await inRealm(WITH_FALLBACK);
    void init({ backend: 'js' });
    expectExchange(mlkem768);
    expect([backend(), calls]).toEqual(['js', []]);
  });

  test.for([
    ['native', /addon needs Node/],
    ['js', /'ringkex\/fallback'/],
  ])('a refused demand for %s fixes nothing', async ([demanded, reason]) => {
    const { backend, init } = await inRealm(KEM);
    await expect(init({ backend: demanded })).rejects.toMatchObject(failure('UNAVAILABLE', reason));
    expect(backend()).toBe('wasm');
  });

  test('backend() fixes the backend', async () => {
    const { backend, init } = await inRealm(WITH_FALLBACK);
    backend();
    await expect(init({ backend: 'js' })).rejects.toMatchObject(
      failure('INVALID_PARAMETER', /wasm is already in use/),
    );
    await init({ backend: 'wasm' });
  });

  test.for([
    ['wasm', 'INVALID_TYPE'],
    [null, 'INVALID_TYPE'],
    [1, 'INVALID_TYPE'],
    [{ backend: 'WASM' }, 'INVALID_PARAMETER'],
    [{ backend: null }, 'INVALID_PARAMETER'],
    [{ engine: 'js' }, 'INVALID_PARAMETER'],
  ])('init(%j) is %s', async ([options, code]) => {
    const { init, calls } = await inRealm(KEM);
    await expect(init(options)).rejects.toMatchObject(failure(code, /'wasm'/));
    expect(calls).toEqual([]);
  });
});

describe('the Node build', () => {
  async function outcome(variable, demanded, flags = []) {
    const text = `const { backend, init, mlkem768 } = require('ringkex');
      init({ backend: ${JSON.stringify(demanded)} })
        .then(() => mlkem768.generateKeyPair() && backend())
        .catch(({ code, message }) => code + ': ' + message)
        .then(console.log);`;
    const env = { ...process.env, RINGKEX_BACKEND: variable };
    return (await capture(process.execPath, [...flags, '-e', text], { env })).trim();
  }

  test('prefers the addon', async (context) => {
    need(context, existsSync(ADDON_PATH) && (await outcome('native')) === 'native', 'the addon');
    expect(await outcome('')).toBe('native');
  });

  test.for([
    ['wasm', undefined, /^wasm$/],
    ['js', undefined, /^js$/],
    ['', 'js', /^js$/],
    ['wasm', 'wasm', /^wasm$/],
    ['wasm', 'js', /^INVALID_PARAMETER.*wasm is demanded by RINGKEX_BACKEND/],
    ['avx2', undefined, /^INVALID_PARAMETER: RINGKEX_BACKEND must be .* got 'avx2'/],
    ['', undefined, /^wasm$/, ['--no-addons']],
    ['', undefined, /^js$/, ['--no-addons', '--jitless']],
    ['native', undefined, /^UNAVAILABLE: the native backend/, ['--no-addons']],
    ['wasm', undefined, /^UNAVAILABLE: the wasm backend/, ['--jitless']],
  ])(
    'RINGKEX_BACKEND=%j and a demand for %j give %s',
    async ([variable, demanded, expected, flags]) => {
      expect(await outcome(variable, demanded, flags)).toMatch(expected);
    },
  );
});
