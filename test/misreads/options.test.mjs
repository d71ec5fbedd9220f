/** Options that no code would read must be refused, by every function that takes options. */
import { runInNewContext } from 'node:vm';
import { backend, init, xwing } from 'ringkex';
import { createSender, open, seal } from 'ringkex/hpke';
import { exportPublicKey, importPublicKey } from 'ringkex/keys';
import { createRnsRing } from 'ringkex/poly';
import { describe, expect, test } from 'vitest';
import { refuses } from './support.mjs';

const { publicKey, privateKey } = xwing.generateKeyPair();
const some = new Uint8Array(32).fill(1);
const rns = createRnsRing({ n: 2, moduli: [17], modulo: 'x^n+1' });

/** The call, and an option with a value. */
const CALLERS = {
  seal: [(options) => seal(publicKey, some, options), 'aad', some],
  createSender: [(options) => createSender(publicKey, options), 'info', some],
  importPublicKey: [
    (options) => importPublicKey(exportPublicKey(publicKey, 'der'), options),
    'kem',
    xwing,
  ],
  init: [init, 'backend', backend()],
  toBigInts: [(options) => rns.toBigInts(rns.fromCoefficients([1, 2]), options), 'centered', true],
};

const inherited = (name, value) => Object.create({ [name]: value });
const hidden = (name, value) => Object.defineProperty({}, name, { value });
const withGetter = (name, value) =>
  new (class {
    get [name]() {
      return value;
    }
    toString() {
      return 'settings';
    }
  })();

/** Objects whose properties are read as they are. */
const SHAPES = [
  inherited,
  hidden,
  withGetter,
  (name, value) => Object.assign(Object.create(null), { [name]: value }),
  (name, value) => runInNewContext('({ [name]: value })', { name, value }),
  (name, value) => Object.assign(hidden('__esModule', true), { [name]: value }),
  (name, value) => ({ [name]: value, [Symbol.toStringTag]: 'Module' }),
];

describe.for(Object.keys(CALLERS))('%s', (caller) => {
  const [call, name, value] = CALLERS[caller];

  test('refuses a container, or anything else that has no options as properties', async () => {
    const pairs = [[name, value]];
    for (const [index, options] of [
      new Map(pairs),
      runInNewContext('new Map(pairs)', { pairs }),
      new Set([name]),
      new WeakMap(),
      [],
      pairs.values(),
      new URLSearchParams({ [name]: 'x' }),
      new Headers({ [name]: 'x' }),
      new FormData(),
      new Date(),
      new ArrayBuffer(8),
      new DataView(some.buffer),
      runInNewContext('Promise.resolve({})'),
      inherited('then', () => {}),
      inherited('get', () => value),
      () => ({ [name]: value }),
    ].entries()) {
      await refuses(() => call(options), 'INVALID_TYPE', /takes the options/, `case ${index}`);
    }
  });

  test('refuses a misspelt name, wherever the object keeps it', async () => {
    for (const shape of SHAPES) {
      const options = shape(`${name}s`, value);
      await refuses(() => call(options), 'INVALID_PARAMETER', `'${name}s'`, `${shape}`);
    }
  });

  test('takes the right name, wherever the object keeps it', async () => {
    const takes = async (shape) => call(shape(name, value));
    await expect(Promise.all(SHAPES.map(takes))).resolves.toHaveLength(SHAPES.length);
  });
});

test('an option that is taken has its effect', async () => {
  for (const shape of SHAPES) {
    const sealed = await seal(publicKey, some, shape('info', some));
    expect(await open(privateKey, sealed, { info: some })).toEqual(some);
  }
});
