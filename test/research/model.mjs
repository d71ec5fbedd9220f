/** What the models of both schemes share. Every value stays far below 2^53, so Numbers are exact. */
export const list = (length, make) => Array.from({ length }, (_, index) => make(index));
export const mod = (x, m) => ((x % m) + m) % m;
export const concat = (...parts) =>
  new Uint8Array(Buffer.concat(parts.map((part) => Uint8Array.from(part))));

export function powers(base, count, modulus) {
  const result = [1];
  while (result.length < count) result.push((result.at(-1) * base) % modulus);
  return result;
}

/** Cuts one little-endian string of bits into fields of another width. */
function regroup(values, from, to) {
  const bit = (t) => (values[Math.floor(t / from)] >> (t % from)) & 1;
  return list((values.length * from) / to, (i) =>
    list(to, (k) => bit(i * to + k) << k).reduce((a, b) => a + b),
  );
}

export const toFields = (bytes, width) => regroup(bytes, 8, width);
export const fromFields = (fields, width) => Uint8Array.from(regroup(fields, width, 8));
