import { expect, test } from 'vitest';
import { seeded } from '../../support/data.mjs';
import { core } from '../../support/library.mjs';

const LETTERS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789';
const ALPHABETS = [
  { url: 0, name: 'base64', alphabet: `${LETTERS}+/` },
  { url: 1, name: 'base64url', alphabet: `${LETTERS}-_` },
];

test.for(ALPHABETS)('$name agrees with Buffer, in both directions', ({ url, name, alphabet }) => {
  for (const groups of [0, 1, 2, 1000]) {
    const bytes = seeded(name).bytes(3 * groups);
    const text = Buffer.alloc(4 * groups);
    core('codec').base64Encode(url, groups, text, bytes);
    expect(text.toString()).toBe(Buffer.from(bytes).toString(name));
    if (groups === 1000) expect(new Set(text.toString())).toEqual(new Set(alphabet));
    const back = new Uint8Array(3 * groups);
    core('codec').base64Decode(url, groups, back, text);
    expect(back).toEqual(bytes);
  }
});

test.for(ALPHABETS)('the $name mask hides the alphabet and nothing else', ({ url, alphabet }) => {
  const text = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const layout = new Uint8Array(256);
  core('codec').base64Mask(url, 256, layout, text);
  expect(layout).toEqual(text.map((c) => (alphabet.includes(String.fromCharCode(c)) ? 65 : c)));
});

test('comparison sees every bit', () => {
  const a = seeded('compare').bytes(19);
  expect(core('codec').compareBytes(19, a, a.slice())).toBe(0);
  for (let bit = 0; bit < 8 * 19; bit++) {
    const b = a.slice();
    b[bit >> 3] ^= 1 << (bit & 7);
    expect(core('codec').compareBytes(19, a, b)).toBe(1);
  }
});
