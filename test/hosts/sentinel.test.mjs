/** The sentinel, in the browser build, under an engine that starts to give wrong results. */
import { describe, expect, test } from 'vitest';
import { modules, symbolOf } from '../../tools/bindings/table.mjs';
import { thrown } from '../../support/data.mjs';
import { realmFor } from '../lib/realm.mjs';

const SCHEMES = {
  mlkem512: 'mlkem',
  mlkem768: 'mlkem',
  mlkem1024: 'mlkem',
  xwing: 'xwing',
  mlkem768p256: 'nist',
  mlkem1024p384: 'nist',
  newhope: 'newhope',
  nttru: 'nttru',
};

const load = await realmFor(
  ['ringkex', 'ringkex/hpke', 'ringkex/research']
    .map((entry) => `export * from '${entry}';`)
    .join(''),
);

/** The numbers of the calls, from 1, before which the sentinel ran. */
function checkedCalls(engine, count, call) {
  return Array.from({ length: count }, (_, i) => i + 1).filter(() => {
    const before = engine.calls;
    call();
    return engine.calls > before + 1;
  });
}

function callsUntilRefused(call) {
  for (let calls = 0; calls < 100; calls++) {
    try {
      call();
    } catch (error) {
      expect(error).toMatchObject({
        code: 'UNAVAILABLE',
        message: expect.stringMatching(/miscompiled.*backend: 'js'/),
      });
      return calls;
    }
  }
  return Infinity;
}

test('it checks often at first, then rarely, and never during the first exchanges', () => {
  const { engine, api } = load();
  const key = api.mlkem512.generateKeyPair().publicKey;
  const checked = checkedCalls(engine, 12_000, () => api.mlkem512.encapsulate(key));
  const gaps = checked.slice(1).map((call, i) => call - checked[i]);
  expect(checked[0]).toBeGreaterThan(12);
  expect(Math.max(...gaps.filter((_, i) => checked[i] < 1000))).toBeLessThanOrEqual(32);
  expect(gaps.at(-1)).toBe(8192);
});

describe.for(Object.entries(SCHEMES))('%s', ([scheme, prefix]) => {
  test('has the right known answer', () => {
    const { engine, api } = load();
    expect(checkedCalls(engine, 60, api[scheme].generateKeyPair).length).toBe(2);
  });

  // X-Wing's tables have a sentinel of their own, and the test for hex digits computes no bytes.
  const apart = ['xwingTabulate', 'mlkemSeedIsHex'];
  const operations = modules
    .flatMap((module) => Object.entries(module.operations))
    .filter(([name]) => name.startsWith(prefix) && !apart.includes(name));

  test.for(operations)('notices a wrong %s within 32 calls', ([name, { params }]) => {
    const { engine, api } = load();
    const output = params.findIndex(({ kind }) => kind === 'output');
    engine.fault = (symbol, run, raw, heap) => {
      const status = run();
      // Past the copy of the encoded key, with which an imported key starts.
      const length = name.endsWith('ImportPublic') ? 2048 : 32;
      if (symbol === symbolOf(name)) heap.fill(1, raw[output], raw[output] + length);
      return status;
    };
    expect(callsUntilRefused(api[scheme].generateKeyPair)).toBeLessThanOrEqual(32);
  });
});

describe("X-Wing's tables", () => {
  /** The other sentinel has become rare by the time that this key is first used. */
  function reusing() {
    const { engine, api } = load();
    const keys = Array.from({ length: 1300 }, api.xwing.generateKeyPair);
    return { engine, call: () => api.xwing.encapsulate(keys[0].publicKey) };
  }

  test('have the right known answer', () => {
    const { engine, call } = reusing();
    expect(checkedCalls(engine, 60, call)).toEqual([8, 32, 56]);
  });

  test.for([
    ['its last entry', 'rk_xwing_tabulate', ([table]) => table + 4700],
    ['its use', 'rk_xwing_encapsulate', ([hasTable, , secret]) => hasTable && secret],
  ])('notice one wrong bit in %s within 32 calls', ([, faulty, placeOf]) => {
    const { engine, call } = reusing();
    engine.fault = (symbol, run, raw, heap) => {
      const status = run();
      if (symbol === faulty && placeOf(raw)) heap[placeOf(raw)] ^= 1;
      return status;
    };
    expect(callsUntilRefused(call)).toBeLessThanOrEqual(32);
  });
});

describe('HPKE', () => {
  const { operations } = modules.find(({ name }) => name === 'hpke');

  function sealing() {
    const { engine, api } = load();
    const key = api.mlkem512.generateKeyPair().publicKey;
    return { engine, call: () => api.sealSync(key, new Uint8Array(1)) };
  }

  test('has the right known answer', () => {
    const { engine, call } = sealing();
    const symbols = new Set();
    engine.fault = (symbol, run) => symbols.add(symbol) && run();
    expect(callsUntilRefused(call)).toBe(Infinity);
    expect([...symbols]).toEqual(expect.arrayContaining(Object.keys(operations).map(symbolOf)));
  });

  /** Each operation, under each value of each number that chooses an algorithm or a direction. */
  const faults = Object.entries(operations).flatMap(([name, { params }]) => {
    const choices = params.filter(
      ({ name, max }) => /^(kdf|aead|opening)$/.test(name) && max < 0xffff,
    );
    const cases = choices.flatMap(({ name: choice, min, max }) =>
      Array.from({ length: max - min + 1 }, (_, i) => [name, choice, min + i]),
    );
    return cases.length > 0 ? cases : [[name, 'high', 1]];
  });

  test.for(faults)('notices one wrong bit from %s with %s %i', ([name, choice, value]) => {
    const { engine, call } = sealing();
    const { params } = operations[name];
    const chosen = params.findIndex((param) => param.name === choice);
    const output = params.findIndex(({ kind }) => kind === 'output' || kind === 'update');
    engine.fault = (symbol, run, raw, heap) => {
      const status = run();
      if (symbol === symbolOf(name) && raw[chosen] === value) heap[raw[output] + 11] ^= 1;
      return status;
    };
    expect(callsUntilRefused(call)).toBeLessThanOrEqual(32);
  });
});

test('then the whole module is refused for good, other modules work, and seeds can be saved', () => {
  const { engine, api, webAssembly } = load();
  const { publicKey, privateKey } = api.mlkem768.generateKeyPair();
  const seed = privateKey.toBytes();
  engine.fault = (symbol, run) => {
    if (symbol === 'rk_mlkem_decapsulate') throw new webAssembly.RuntimeError('unreachable');
    return run();
  };
  expect(callsUntilRefused(api.mlkem768.generateKeyPair)).toBeLessThanOrEqual(32);
  engine.fault = undefined;
  for (let i = 0; i < 60; i++) {
    expect(callsUntilRefused(() => api.mlkem768.encapsulate(publicKey))).toBe(0);
  }
  expect(callsUntilRefused(api.mlkem512.generateKeyPair)).toBe(0);
  expect(callsUntilRefused(api.xwing.generateKeyPair)).toBe(Infinity);
  expect(privateKey.toBytes()).toEqual(seed);
});

test('a check that runs out of stack condemns nothing, and is made again', () => {
  const { engine, api } = load();
  engine.fault = (symbol, run) => {
    if (symbol === 'rk_xwing_decapsulate') throw new RangeError('Maximum call stack size exceeded');
    return run();
  };
  const error = thrown(() => checkedCalls(engine, 40, api.xwing.generateKeyPair));
  expect(error).toBeInstanceOf(RangeError);
  engine.fault = undefined;
  expect(checkedCalls(engine, 32, api.xwing.generateKeyPair).length).toBe(1);
});
