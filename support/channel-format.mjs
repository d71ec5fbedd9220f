/** The channel's wire format, written from docs/internals/wire-format.md. It shares no code with ts/. */

export const [READY, MORE, BYTES, TEXT, CLOSE, REFUSED, CREDIT, PING, DONE, ABORT] =
  Array(10).keys();

/** The most data in one record. */
export const PART = 65_518;

export const isData = (type) => type >= MORE && type <= TEXT;
export const costOf = (length) => length + 128;

export const prologueOf = (context = '') => Buffer.from(`ringkex channel 2\0${context}`);

export function word(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

export const settingsOf = ({
  window = 2 ** 18,
  maxMessageBytes = 2 ** 24,
  idleTimeoutMs = 0,
} = {}) => Buffer.of(1, ...word(window), 2, ...word(maxMessageBytes), 3, ...word(idleTimeoutMs));

export function parseSettings(bytes) {
  const names = { 1: 'window', 2: 'maxMessageBytes', 3: 'idleTimeoutMs' };
  const settings = {};
  for (let at = 0; at < bytes.length; at += 5) {
    settings[names[bytes[at]]] = Buffer.from(bytes).readUInt32BE(at + 1);
  }
  return settings;
}

/** Seals and opens records with a finished handshake of `ringkex/noise`. A record is [type, data?]. */
export function recordsOf(noise) {
  const isDue = (counter) => counter > 0 && counter % 65_536 === 0;
  let [sealed, opened] = [0, 0];
  return {
    seal(type, data = []) {
      if (isDue(sealed++)) noise.rekeySend();
      return noise.encrypt(Buffer.concat([Buffer.of(type), Buffer.from(data)]));
    },
    open(message) {
      if (isDue(opened++)) noise.rekeyReceive();
      const plain = Buffer.from(noise.decrypt(message).buffer);
      return plain.length > 1 ? [plain[0], plain.subarray(1)] : [plain[0]];
    },
  };
}
