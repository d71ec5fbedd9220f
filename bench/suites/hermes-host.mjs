/** Polyfills that an app would provide and Hermes's shell lacks. This randomness is not secure. */
globalThis.crypto = {
  getRandomValues(bytes) {
    for (let i = 0; i < bytes.length; i++) bytes[i] = Math.random() * 256;
    return bytes;
  },
};

/** Enough for noble's labels, which are ASCII. */
globalThis.TextEncoder = class {
  encode(text) {
    return Uint8Array.from(text, (character) => character.charCodeAt(0));
  }
};
