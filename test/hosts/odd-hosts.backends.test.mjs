/** Hosts that supply a poor stand-in for a platform function, or cut a call short. */
import { randomBytes } from 'node:crypto';
import { runInNewContext } from 'node:vm';
import { backend, mlkem768, xwing } from 'ringkex';
import { seal } from 'ringkex/hpke';
import { afterEach, expect, test, vi } from 'vitest';
import { thrown } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';

afterEach(() => vi.unstubAllGlobals());

test('a getRandomValues that does not fill its argument never gives a zero key', () => {
  vi.stubGlobal('crypto', { getRandomValues: (bytes) => randomBytes(bytes.length) });
  // The addon asks the kernel itself.
  if (backend() === 'native')
    expect(xwing.generateKeyPair().privateKey.toBytes().some(Boolean)).toBe(true);
  else expect(thrown(xwing.generateKeyPair).code).toBe('UNAVAILABLE');
});

test('calls that a timeout cuts short leave the module working', () => {
  const { publicKey, privateKey } = mlkem768.generateKeyPair();
  const { ciphertext, sharedSecret } = mlkem768.encapsulate(publicKey);
  const decapsulate = () => mlkem768.decapsulate(privateKey, ciphertext);
  for (let i = 0; i < 8; i++) {
    const error = thrown(() =>
      runInNewContext('for (;;) decapsulate()', { decapsulate }, { timeout: 10 }),
    );
    expect(error.code).toBe('ERR_SCRIPT_EXECUTION_TIMEOUT');
  }
  expect(decapsulate()).toEqual(sharedSecret);
});

test.for(['plaintext', 'aad', 'info'])(
  'a transferred %s is refused, not taken as empty',
  async (role) => {
    const gone = new Uint8Array(100);
    structuredClone(gone.buffer, { transfer: [gone.buffer] });
    const { plaintext, ...options } = { plaintext: Uint8Array.of(1), [role]: gone };
    await expect(seal(xwing.generateKeyPair().publicKey, plaintext, options)).rejects.toMatchObject(
      { code: 'INVALID_TYPE' },
    );
  },
);

test("the bindings' own errors are RingkexErrors", () => {
  const error = thrown(() => core('codec').compareBytes(2, new Uint8Array(2), new Uint8Array(1)));
  expect(error.name).toBe('RingkexError');
});
