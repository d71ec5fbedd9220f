import { describe, expect, test, vi } from 'vitest';
import { caseById } from './cases.mjs';
import { ringkex } from './contenders/ringkex.mjs';
import { UNTIMED } from './measure.mjs';
import { race } from './race.mjs';

const SETTINGS = { warmUpMs: 1, batchMs: 1, rounds: 3 };

/** Stands in for a timer, so nothing here is timed: each operation "takes" two milliseconds. */
const fakeClock = () => vi.fn((count) => 2 * count);

function entrant(name, open, clock) {
  const withClock = async (...args) => ({ ...(await open(...args)), timer: () => clock });
  return { id: name, name, role: 'rival', kem: withClock, product: withClock };
}

describe('key exchange', () => {
  const exchange = caseById('ml-kem-768/exchange');
  const ours = ringkex({ backend: 'wasm' }, () => import('ringkex'));
  const flipped = (bytes) => bytes.map((byte, i) => (i === 31 ? byte ^ 1 : byte));
  const spoilt = (sent) => ({ ...sent, sharedSecret: flipped(sent.sharedSecret) });

  function raceAgainst(change, clock) {
    const open = (...args) => ours.kem(...args).then((api) => ({ ...api, ...change(api) }));
    return race(
      exchange,
      [entrant('ours', ours.kem, clock), entrant('other', open, clock)],
      SETTINGS,
    );
  }

  test('contenders that agree are timed', async () => {
    const contenders = await raceAgainst(() => ({}), fakeClock());
    expect(contenders.map(({ samples }) => samples)).toEqual(Array(2).fill([2000, 2000, 2000]));
  });

  test.each(
    Object.entries({
      'a wrong encapsulation': (api) => ({ encapsulate: (key) => spoilt(api.encapsulate(key)) }),
      'a wrong encapsulation to a reused key': (api) => ({
        encapsulateTo: (key) => spoilt(api.encapsulateTo(key)),
      }),
      'a wrong decapsulation': (api) => ({
        decapsulate: (...args) => flipped(api.decapsulate(...args)),
      }),
      'a variant that agrees only with itself': (api) => ({
        encapsulate: (key) => spoilt(api.encapsulate(key)),
        encapsulateTo: (key) => spoilt(api.encapsulateTo(key)),
        decapsulate: (...args) => flipped(api.decapsulate(...args)),
      }),
    }),
  )('%s is refused before any timing', async (_, change) => {
    const clock = fakeClock();
    await expect(raceAgainst(change, clock)).rejects.toThrow('does not recover the secret');
    expect(clock).not.toHaveBeenCalled();
  });

  test('a contender that goes wrong while it is timed gives no figures', async () => {
    const clock = fakeClock();
    const change = (api) => ({
      encapsulate: (key) =>
        clock.mock.calls.length ? spoilt(api.encapsulate(key)) : api.encapsulate(key),
    });
    await expect(raceAgainst(change, clock)).rejects.toThrow(
      'ours does not recover the secret that other sent',
    );
  });
});

describe('sealed messages', () => {
  const ours = ringkex({ backend: 'wasm' }, (name) =>
    name === 'ringkex' ? import('ringkex') : import('ringkex/hpke'),
  );

  /** The other contender departs from the case by `change`. */
  function raceWith(id, change, clock) {
    const contender = (name, change) => ({
      ...{ id: name, name, role: 'rival' },
      hpke: async (message) => ({
        ...(await ours.hpke({ ...message, ...change })),
        timer: () => clock,
      }),
    });
    return race(caseById(id), [contender('ours'), contender('other', change)], SETTINGS);
  }

  describe.each(['seal/x-wing/short', 'seal/ml-kem-768/chacha'])('%s', (id) => {
    test('contenders that agree are timed', async () => {
      const contenders = await raceWith(id, {}, fakeClock());
      expect(contenders.map(({ samples }) => samples.length)).toEqual([3, 3]);
    });

    test('one with a cheaper suite is refused before any timing', async () => {
      const clock = fakeClock();
      await expect(raceWith(id, { aead: 'AES-128-GCM' }, clock)).rejects.toThrow('does not open');
      expect(clock).not.toHaveBeenCalled();
    });
  });

  test('the ChaCha20-Poly1305 case calls sealSync with that cipher', async () => {
    const { openSync } = await import('ringkex/hpke');
    const api = await ours.hpke(caseById('seal/x-wing/chacha').message);
    const { publicKey, privateKey } = api.generate();
    const sealed = api.seal(api.importPublicKey(publicKey), Uint8Array.of(7));
    expect([...openSync(privateKey, sealed, { aead: 'ChaCha20-Poly1305' })]).toEqual([7]);
  });
});

describe('requests', () => {
  const ours = ringkex({ backend: 'wasm' }, (name) =>
    name === 'ringkex' ? import('ringkex') : import('ringkex/hpke'),
  );

  function raceWith(change, clock) {
    const contender = (name, changeOf) => ({
      ...{ id: name, name, role: 'rival' },
      async request(scheme) {
        const api = await ours.request(scheme);
        return { ...api, ...changeOf?.(api), timer: () => clock };
      },
    });
    return race(
      caseById('request/x-wing'),
      [contender('ours'), contender('other', change)],
      SETTINGS,
    );
  }

  test('contenders that agree are timed', async () => {
    expect((await raceWith(undefined, fakeClock())).map(({ samples }) => samples.length)).toEqual([
      3, 3,
    ]);
  });

  test('one that does not seal its response is refused before any timing', async () => {
    const clock = fakeClock();
    const change = (api) => ({
      openRequest: async (...args) => ({
        ...(await api.openRequest(...args)),
        sealResponse: (bytes) => bytes,
      }),
    });
    await expect(raceWith(change, clock)).rejects.toThrow('other does not answer');
    expect(clock).not.toHaveBeenCalled();
  });
});

describe('products', () => {
  const [n, q] = [16, 2n ** 61n - 1n];
  const product = { ring: { n, moduli: [q], Words: BigUint64Array } };

  const schoolbook = (wrap) => (a, b, out) => {
    for (const [i, x] of a.entries()) {
      for (const [j, y] of b.entries())
        out[(i + j) % n] = (out[(i + j) % n] + x * y * (i + j < n ? 1n : wrap)) % q;
    }
  };
  const right = schoolbook(q - 1n);
  const then = (spoil) => (a, b, out) => {
    right(a, b, out);
    spoil(a, out);
  };
  const raceOf = (ways, clock) =>
    race(
      product,
      ways.map((multiply, i) => entrant(`contender ${i}`, () => ({ multiply }), clock)),
      SETTINGS,
    );

  test('contenders that agree are timed', async () => {
    const contenders = await raceOf([right, right], fakeClock());
    expect(contenders.map(({ samples }) => samples.length)).toEqual([3, 3]);
  });

  test.each([
    ['contender 1 disagrees with contender 0', [right, then((_, out) => (out[5] ^= 1n))]],
    ['contender 1 overwrites its operands', [right, then((a) => (a[5] ^= 1n))]],
    ['contender 0 disagrees with the schoolbook product', [schoolbook(1n), schoolbook(1n)]],
  ])('refused before any timing: %s', async (message, ways) => {
    const clock = fakeClock();
    await expect(raceOf(ways, clock)).rejects.toThrow(message);
    expect(clock).not.toHaveBeenCalled();
  });
});

describe('work with rings', () => {
  const raceOf = async (id, change) => {
    const library = await import('ringkex/poly');
    const entrants = [library, { ...library, ...change(library) }].map((each, i) => ({
      name: `contender ${i}`,
      rings: () => each,
    }));
    return race(caseById(id), entrants, UNTIMED);
  };

  test("a TFHE step by hand agrees with one by the ring's methods", async () => {
    const contenders = await raceOf('ring/tfhe-step', ({ createRing }) => ({
      createRing: (options) => ({ ...createRing(options), decompose: undefined }),
    }));
    expect(contenders).toHaveLength(2);
  });

  test('a wrong result is refused', async () => {
    const change = ({ convolve }) => ({ convolve: (a, b, q) => convolve(a, b, q + 1) });
    await expect(raceOf('ring/convolve', change)).rejects.toThrow('contender 1 disagrees');
  });
});
