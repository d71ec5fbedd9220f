import { setTimeout as sleep } from 'node:timers/promises';
import { mlkem768, xwing } from 'ringkex';
import {
  createRecipient,
  createSender,
  deriveKeyPair,
  open,
  openSync,
  seal,
  sealSync,
} from 'ringkex/hpke';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { join, pairFor, refuses } from '../lib/keys.mjs';
import { seeded, toHex } from '../../support/data.mjs';
import { chacha } from '../../support/chacha.mjs';
import { CIPHERS, KDFS, rejects, utf8 } from '../lib/hpke.mjs';

const pair = pairFor(xwing);
const { publicKey, privateKey } = pair;
const ENC = xwing.sizes.ciphertext;
const hello = utf8('hello');
const psk = { psk: seeded('psk').bytes(32), pskId: utf8('one') };

async function connect(options) {
  const sender = await createSender(publicKey, options);
  return { sender, recipient: await createRecipient(privateKey, sender.enc, options) };
}

afterEach(() => vi.unstubAllGlobals());

describe('one message', () => {
  test.for([0, 1, 100_000])('of %i bytes', async (size) => {
    const message = seeded('message').bytes(size);
    const sealed = await seal(publicKey, message);
    const opened = await open(privateKey, sealed, { kdf: 'HKDF-SHA256', aead: 'AES-256-GCM' });
    expect(toHex(opened)).toBe(toHex(message));
    expect([sealed.buffer.byteLength, opened.buffer.byteLength]).toEqual([ENC + size + 16, size]);
    expect(toHex(await seal(publicKey, message))).not.toBe(toHex(sealed));
  });

  test('opens only with the same key and options', async () => {
    const options = { ...psk, info: utf8('info'), aad: utf8('aad') };
    const sealed = await seal(publicKey, hello, options);
    for (const change of [
      { info: undefined },
      { aad: utf8('aae') },
      { psk: new Uint8Array(32) },
      { pskId: utf8('two') },
      { psk: undefined, pskId: undefined },
      { kdf: 'HKDF-SHA384' },
      { aead: 'AES-128-GCM' },
      { aead: chacha },
    ]) {
      await rejects(open(privateKey, sealed, { ...options, ...change }), 'DECRYPTION_FAILED');
    }
    for (const other of [pairFor(xwing, 'other'), pairFor(mlkem768)]) {
      await rejects(open(other.privateKey, sealed, options), 'DECRYPTION_FAILED');
    }
    expect(await open(privateKey, sealed, options)).toEqual(hello);
  });

  test('altered, cut short or with a low-order point, is DECRYPTION_FAILED', async () => {
    const sealed = await seal(publicKey, hello);
    const lowOrder = sealed.slice().fill(0, ENC - 32, ENC);
    const damaged = [lowOrder, join(sealed, [0])];
    for (const at of [0, ENC - 33, ENC - 32, ENC - 1, ENC, ENC + 15, sealed.length - 1]) {
      damaged.push(sealed.slice(0, at), sealed.with(at, sealed[at] ^ 0x80));
    }
    for (const bytes of damaged) await rejects(open(privateKey, bytes), 'DECRYPTION_FAILED');
    for (const enc of [lowOrder.slice(0, ENC), sealed.slice(0, ENC - 1), sealed]) {
      await rejects(createRecipient(privateKey, enc), 'DECRYPTION_FAILED', /enc/);
    }
  });

  test.for(['HKDF-SHA256', 'SHAKE256'])('takes its arguments at the call, with %s', async (kdf) => {
    const fresh = () => ({
      psk: psk.psk.slice(),
      pskId: utf8('id'),
      info: utf8('i'),
      aad: utf8('a'),
    });
    async function thenClobber(call, key, data) {
      const options = fresh();
      const pending = call(key, data, { ...options, kdf });
      for (const bytes of [data, ...Object.values(options)]) bytes.fill(0);
      key.destroy?.();
      return pending;
    }
    const sealed = await thenClobber(seal, publicKey, hello.slice());
    expect(await open(privateKey, sealed, { ...fresh(), kdf })).toEqual(hello);
    expect(await thenClobber(open, pairFor(xwing).privateKey, sealed)).toEqual(hello);
  });

  test('may be in any kind of bytes', async () => {
    const shared = new Uint8Array(new SharedArrayBuffer(5));
    shared.set(hello);
    const odd = Buffer.from('.hello').subarray(1);
    for (const bytes of [shared, odd, hello.buffer, new DataView(hello.buffer)]) {
      const sealed = await seal(publicKey, bytes, { aad: bytes, info: bytes });
      expect(await open(privateKey, sealed.buffer, { aad: hello, info: hello })).toEqual(hello);
    }
  });
});

describe('a context', () => {
  test('gives overlapping calls their own nonces, in order, however slow the cipher is', async () => {
    const random = seeded('delays');
    const nonces = new Set();
    const slow = {
      ...chacha,
      async seal(...args) {
        nonces.add(toHex(args[1]));
        await sleep(random.below(5));
        return chacha.seal(...args);
      },
    };
    for (const aead of ['AES-256-GCM', slow]) {
      const { sender, recipient } = await connect({ aead });
      const messages = Array.from({ length: 300 }, (_, i) => utf8(`message ${i}`));
      const wire = [];
      await Promise.all(messages.map(async (message) => wire.push(await sender.seal(message))));
      expect(await Promise.all(wire.map((bytes) => recipient.open(bytes)))).toEqual(messages);
    }
    expect(nonces.size).toBe(300);
  });

  test('loses nothing to a failed open, even among overlapping calls', async () => {
    const { sender, recipient } = await connect();
    const [a, b, c] = await Promise.all(['a', 'b', 'c'].map((text) => sender.seal(utf8(text))));
    const attempts = [b, a, a, b.slice(1), 'text', new Uint8Array(), b, c];
    const outcomes = await Promise.allSettled(attempts.map((bytes) => recipient.open(bytes)));
    const failed = 'DECRYPTION_FAILED';
    expect(
      outcomes.map(({ value, reason }) => reason?.code ?? String.fromCharCode(...value)),
    ).toEqual([failed, 'a', failed, failed, 'INVALID_TYPE', failed, 'b', 'c']);
  });

  test('loses nothing to a bad argument of seal', async () => {
    const { sender, recipient } = await connect();
    await rejects(sender.seal('text'), 'INVALID_TYPE', /plaintext/);
    await rejects(sender.seal(hello, { aad: hello }), 'INVALID_TYPE', /aad/);
    expect(await recipient.open(await sender.seal(hello))).toEqual(hello);
  });

  test('never reuses the nonce of a seal that failed, and seals nothing that cannot be opened', async () => {
    const nonces = [];
    const failure = new Error('out of order');
    const aead = {
      ...chacha,
      seal(...args) {
        if (nonces.push(toHex(args[1])) === 2) throw failure;
        return chacha.seal(...args);
      },
    };
    const { sender, recipient } = await connect({ aead });
    const [first, second, third] = await Promise.allSettled(
      [1, 2, 3].map(() => sender.seal(hello)),
    );
    expect(await recipient.open(first.value)).toEqual(hello);
    expect(second.reason.cause).toBe(failure);
    expect(third.reason.code).toBe('DESTROYED');
    await rejects(sender.seal(hello), 'DESTROYED', /new sender/);
    expect(new Set(nonces).size).toBe(nonces.length);
  });

  test('stops before its counter wraps', async () => {
    const aead = { ...chacha, nonceSize: 1, seal: (key, nonce) => nonce };
    const { sender } = await connect({ aead });
    const nonces = await Promise.all(Array.from({ length: 255 }, () => sender.seal(hello)));
    expect(new Set(nonces.map(toHex)).size).toBe(255);
    await rejects(sender.seal(hello), 'LIMIT_EXCEEDED', /255/);
  });

  test.for([
    ['HKDF-SHA256', 8160],
    ['SHAKE256', 65535],
  ])('exports up to the limit of %s', async ([kdf, limit]) => {
    const { sender, recipient } = await connect({ kdf, aead: 'export-only' });
    for (const length of [0, 1, limit]) {
      const secret = await sender.export(hello, length);
      expect(secret.buffer.byteLength).toBe(length);
      expect(toHex(await recipient.export(hello, length))).toBe(toHex(secret));
    }
    await rejects(sender.export(hello, limit + 1), 'LIMIT_EXCEEDED');
    for (const length of [-1, 1.5, NaN, '32', undefined]) {
      await rejects(sender.export(hello, length), 'INVALID_PARAMETER', /length/);
    }
    await rejects(sender.seal(hello), 'INVALID_PARAMETER', /export-only/);
    await rejects(recipient.open(hello), 'INVALID_PARAMETER', /export-only/);
  });

  test.for(['AES-256-GCM', chacha])('finishes the calls made before destroy (%#)', async (aead) => {
    const { sender, recipient } = await connect({ aead });
    expect(Object.keys(sender)).toEqual(['enc', 'seal', 'export', 'destroy']);
    const pending = [sender.seal(hello), sender.seal(hello), sender.export(hello, 64)];
    sender.destroy();
    const [first, second, secret] = await Promise.all(pending);
    const opening = [recipient.open(first), recipient.open(second), recipient.export(hello, 64)];
    recipient.destroy();
    await rejects(recipient.open(first), 'DESTROYED');
    expect(await Promise.all(opening)).toEqual([hello, hello, secret]);
    await rejects(sender.seal(hello), 'DESTROYED');
    await rejects(sender.export(hello, 1), 'DESTROYED');
  });
});

describe("a caller's AEAD", () => {
  test('may wipe its key and work in place', async () => {
    const aead = {
      ...chacha,
      open(key, nonce, data, aad) {
        data.set(chacha.open(key, nonce, data, aad));
        key.fill(0);
        return data.subarray(0, -16);
      },
    };
    const { sender, recipient } = await connect({ aead });
    for (let i = 0; i < 2; i++) {
      const opened = await recipient.open(await sender.seal(hello));
      expect(new Uint8Array(opened.buffer)).toEqual(hello);
    }
  });

  test('has the bytes of the built-in cipher with its number, in the synchronous calls too', () => {
    const [own, named] = [{ aead: chacha }, { aead: 'ChaCha20-Poly1305' }];
    expect(openSync(privateKey, sealSync(publicKey, hello, own), named)).toEqual(hello);
    expect(openSync(privateKey, sealSync(publicKey, hello, named), own)).toEqual(hello);
    refuses(() => openSync(privateKey, sealSync(publicKey, hello), own), 'DECRYPTION_FAILED');
  });

  test('is used even if it has the number of a built-in cipher', async () => {
    const aead = { ...chacha, seal: () => hello };
    expect((await seal(publicKey, new Uint8Array(100_000), { aead })).slice(ENC)).toEqual(hello);
  });

  test('that returns a promise is refused by the synchronous calls', () => {
    const later = () => Promise.reject(new Error('nobody hears of this'));
    const options = { aead: { ...chacha, seal: later, open: later } };
    const sealed = sealSync(publicKey, hello, { aead: chacha });
    refuses(() => sealSync(publicKey, hello, options), 'INVALID_PARAMETER', /promise.*call seal$/);
    refuses(
      () => openSync(privateKey, sealed, options),
      'INVALID_PARAMETER',
      /promise.*call open$/,
    );
  });

  test('that calls its own sender gets another nonce for that', async () => {
    const nonces = [];
    let inner;
    const aead = {
      ...chacha,
      seal(...args) {
        if (nonces.push(toHex(args[1])) === 1) inner = sender.seal(hello);
        return chacha.seal(...args);
      },
    };
    const { sender, recipient } = await connect({ aead });
    for (const sealed of [await sender.seal(hello), await inner]) {
      expect(await recipient.open(sealed)).toEqual(hello);
    }
  });

  test('that returns null has not opened the message', async () => {
    const aead = { ...chacha, open: () => null };
    const sealed = await seal(publicKey, hello, { aead });
    await rejects(open(privateKey, sealed, { aead }), 'DECRYPTION_FAILED');
  });
});

test.for([
  [{ aead: 'ChaCha20Poly1305' }, 'INVALID_PARAMETER', /'ChaCha20-Poly1305'.*Aead object/],
  [{ aead: 'export-only' }, 'INVALID_PARAMETER', /export-only/],
  [{ aead: null }, 'INVALID_PARAMETER', /aead/],
  [{ aead: {} }, 'INVALID_PARAMETER', /seal and open/],
  [{ aead: { ...chacha, id: 0xffff } }, 'INVALID_PARAMETER', /aead.id/],
  [{ aead: { ...chacha, keySize: 256 } }, 'INVALID_PARAMETER', /keySize/],
  [{ aead: { ...chacha, nonceSize: undefined } }, 'INVALID_PARAMETER', /nonceSize/],
  [{ kdf: 'toString' }, 'INVALID_PARAMETER', /HKDF-SHA256/],
  [{ pskID: hello }, 'INVALID_PARAMETER', /'pskID'/],
  [{ psk: psk.psk }, 'INVALID_PARAMETER', /only psk$/],
  [{ pskId: hello }, 'INVALID_PARAMETER', /only pskId/],
  [{ ...psk, psk: new Uint8Array(31) }, 'INVALID_LENGTH', /32/],
  [{ ...psk, pskId: new Uint8Array() }, 'INVALID_LENGTH', /pskId/],
  [{ psk: new Uint8Array(), pskId: new Uint8Array() }, 'INVALID_LENGTH', /psk/],
  [{ info: 'text' }, 'INVALID_TYPE', /info/],
  [{ aad: null }, 'INVALID_TYPE', /aad/],
  [{ kdf: 'SHAKE256', info: new Uint8Array(65536) }, 'LIMIT_EXCEEDED', /65535/],
  [hello, 'INVALID_TYPE', /options.*Uint8Array/],
  [Promise.resolve({}), 'INVALID_TYPE', /not a plain object/],
])('bad options are refused (%#)', async ([options, code, message]) => {
  await rejects(seal(publicKey, hello, options), code, message);
  await rejects(open(privateKey, await seal(publicKey, hello), options), code, message);
  refuses(() => sealSync(publicKey, hello, options), code, message);
  refuses(() => openSync(privateKey, sealSync(publicKey, hello), options), code, message);
});

test('bad arguments are refused', async () => {
  const destroyed = pairFor(xwing).privateKey;
  destroyed.destroy();
  await rejects(seal(privateKey, hello), 'INVALID_TYPE', /private key/);
  await rejects(seal(pair, hello), 'INVALID_TYPE', /key pair/);
  await rejects(seal(publicKey.toBytes(), hello), 'INVALID_TYPE', /import/);
  await rejects(seal(publicKey, 'hello'), 'INVALID_TYPE', /encode text/);
  await rejects(seal(publicKey, new Uint8Array(2 ** 30 + 1)), 'LIMIT_EXCEEDED');
  await rejects(open(publicKey, hello), 'INVALID_TYPE', /public key/);
  await rejects(open(destroyed, hello), 'DESTROYED');
  refuses(() => openSync(destroyed, hello), 'DESTROYED');
  refuses(() => sealSync(publicKey, hello, {}, hello), 'INVALID_TYPE', /sealSync/);
  refuses(() => openSync(privateKey, hello, {}, hello), 'INVALID_TYPE', /openSync/);
  await rejects(createSender(publicKey, { aad: hello }), 'INVALID_PARAMETER', /'aad'/);
  refuses(() => deriveKeyPair(xwing, new Uint8Array(31)), 'INVALID_LENGTH', /32/);
  refuses(() => deriveKeyPair('X-Wing', new Uint8Array(32)), 'INVALID_TYPE');
});

test('every suite works without crypto.subtle', async () => {
  vi.stubGlobal('crypto', { getRandomValues: crypto.getRandomValues.bind(crypto) });
  for (const kdf of Object.values(KDFS)) {
    for (const options of CIPHERS.map((aead) => ({ kdf, aead }))) {
      expect(await open(privateKey, await seal(publicKey, hello, options), options)).toEqual(hello);
    }
  }
});

test('the released calls give promises, even when they fail at once', async () => {
  const { sender, recipient } = await connect();
  const results = [
    ...[seal(publicKey, hello), open(privateKey, hello), createSender(), createRecipient()],
    ...[sender.seal(hello), sender.seal(), recipient.open(hello), sender.export(hello, 1)],
  ];
  for (const result of results) expect(result).toBeInstanceOf(Promise);
  await Promise.allSettled(results);
});
