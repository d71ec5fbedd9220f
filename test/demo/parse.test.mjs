import { expect, test } from 'vitest';
import { parseList, parseParameter } from '../../demo/page/parse.ts';

test.for([
  '1,-2,30',
  ' 1 -2\t30 ',
  '1; -2; 30;',
  '1\r\n-2\n\n30\n',
  '[1, -2, 30]',
  '{(1), (−2), [+30]}',
  '1, – 2,\u00a030',
  '[1n, -0x2, 030]',
])('reads the list %j', (text) => expect(parseList(text)).toEqual([1n, -2n, 30n]));

test('keeps every digit, and reads nothing as no coefficients', () => {
  expect(parseList('18446744073709551617')).toEqual([2n ** 64n + 1n]);
  expect(parseList(' [ ] ')).toEqual([]);
});

test.for(['1.5', '1e3', '3x', '--2', '2-3', '-', '<b>'])('names the bad entry %j', (entry) => {
  expect(() => parseList(`7, ${entry}, 9`)).toThrow(`Entry 2, “${entry}”, is not an integer`);
});

test('refuses an endless number without repeating it', () => {
  expect(() => parseList('9'.repeat(1e6))).toThrow(/^Entry 1, “9{24}…”, has over 100 digits/);
});

test.for([
  [' 12289 ', 12289n],
  ['8,380,417', 8380417n],
  ['998 244 353', 998244353n],
  ['2**13', 8192n],
  ['2^64 − 2^32 + 1', 0xffffffff00000001n],
])('reads the parameter %j', ([text, value]) => expect(parseParameter('q', text)).toBe(value));

test.for(['', '1 2', '3,5', '1.5', '2^', '9^999999999', '5 +'])(
  'refuses the parameter %j',
  (text) => {
    expect(() => parseParameter('q', text)).toThrow('q must be an integer');
  },
);
