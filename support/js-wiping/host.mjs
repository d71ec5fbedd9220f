/**
 * Stands between the package and what it calls: randomness, WebCrypto and WASM. It can make any one
 * of those calls fail. Import this before the package.
 */
import nodeCrypto from 'node:crypto';
import { setImmediate } from 'node:timers/promises';

const pending = new Set();
let callsBeforeFault = Infinity;
let randomness;
let afterWasmCall;

function mayFail() {
  if (callsBeforeFault-- === 0) throw new Error('a planted failure');
}

crypto.getRandomValues = (array) => {
  array.set(randomness(array.length));
  mayFail();
  return array;
};

const subtle = Object.getPrototypeOf(crypto.subtle);
for (const name of Object.keys(subtle)) {
  const original = subtle[name];
  subtle[name] = async function (...args) {
    mayFail();
    const result = original.apply(this, args);
    pending.add(result);
    return result.finally(() => pending.delete(result));
  };
}

// HPKE prefers node:crypto. This leaves AES-128-GCM to WebCrypto, so that the scenarios reach both.
const { createCipheriv } = nodeCrypto;
nodeCrypto.createCipheriv = (name, ...rest) => {
  if (name === 'aes-128-gcm') throw new Error('Unknown cipher');
  return createCipheriv(name, ...rest);
};

const { Instance } = WebAssembly;
WebAssembly.Instance = function (...args) {
  const exports = { ...new Instance(...args).exports };
  for (const [name, run] of Object.entries(exports)) {
    if (typeof run !== 'function') continue;
    exports[name] = (...raw) => {
      const status = run(...raw);
      afterWasmCall?.(exports.memory);
      mayFail();
      return status;
    };
  }
  return { exports };
};

/** `source(length)` gives the bytes that the package draws from now on. */
export function drawFrom(source) {
  randomness = source;
}

/** Waits for the work that a call has left running. */
export async function settle() {
  do {
    await Promise.allSettled(pending);
    await setImmediate();
  } while (pending.size > 0);
}

/** Runs `action` with its first outside call failing, then its second, and so on until none fails. */
export async function withEachFailure(action) {
  for (let calls = 0, failed = true; failed; calls++) {
    callsBeforeFault = calls;
    try {
      await action();
    } catch (error) {
      if (callsBeforeFault >= 0) throw error;
    } finally {
      await settle();
      failed = callsBeforeFault < 0;
      callsBeforeFault = Infinity;
    }
  }
}

/**
 * Stops `action` in its first WASM call as an engine's timeout does, which runs no `finally`: the
 * memory is put back as it was at that moment.
 */
export function cutShort(action) {
  let restore;
  afterWasmCall = ({ buffer }) => {
    const copy = Buffer.from(Buffer.from(buffer));
    restore = () => copy.copy(Buffer.from(buffer));
    throw new Error('a planted timeout');
  };
  try {
    action();
  } catch (error) {
    if (!restore) throw error;
    restore();
  } finally {
    afterWasmCall = undefined;
  }
}
