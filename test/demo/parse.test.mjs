import { describe, expect, test } from 'vitest';
import { parseList } from '../../demo/page/polynomials/parse-list.ts';
import { parseParameter } from '../../demo/page/polynomials/parse-parameter.ts';

describe('a list', () => {
  test.for([
    '1,-2,30',
    ' 1, -2 , +30 ',
    ' 1  -2 30 ',
    '1\t-2\t30\n',
    '1; −2; 30',
    '1\n-2\n30',
    ' 1\n-2 \n30\n',
    '1. -2.0 3.0e+01',
    '[1, -2, 30]',
    '[\n\t1,\n\t-2,\n\t30\n]',
    '[ 1. -2.\n 30.]',
    '[1.000 -200E-2 0.3e2]',
    'array([ 1, -2,\n       30], dtype=int16)',
    'vector(GF(17), [1, -2, 30])',
    '[1, -2, 30] (3)',
    'Int32Array(3) [ 1, -2, 30 ]',
  ])('%j is read', (text) => expect(parseList(text)).toEqual([1n, -2n, 30n]));

  test.for([
    ['18446744073709551617', [2n ** 64n + 1n]],
    ['1.8446744073709551617e+19', [2n ** 64n + 1n]],
    ['[1.0e+00 2.5e+03]', [1n, 2500n]],
    ['1.000e+03, 0.0e-05, -0', [1000n, 0n, 0n]],
    ['[1,234]', [1n, 234n]],
    ['1, 234', [1n, 234n]],
    ['1234,567', [1234n, 567n]],
    [' [ ] ', []],
    ['', []],
  ])('%j is %s', ([text, values]) => expect(parseList(text)).toEqual(values));

  const BLANK = 'expected an integer, found a blank entry';
  const found = (text) => `expected an integer, found “${text}”`;
  const stray = (text) => `expected one pair of brackets, found “${text}”`;
  const ambiguous = (text) => `“${text}” is ambiguous outside square brackets`;

  test.for([
    ['\n1\n\n\n', 1, 1, BLANK],
    ['1\n\n', 2, 1, BLANK],
    ['1\n \n3', 2, 2, BLANK],
    ['\n', 1, 1, BLANK],
    ['1,,3', 1, 3, BLANK],
    ['1,2,', 1, 5, BLANK],
    ['\t2\t3', 1, 1, BLANK],
    ['1\t2\t\n', 1, 5, BLANK],
    ['[1, , 3]', 1, 5, BLANK],
    ['1\n\u00a0\n3', 2, 1, found('⟨U+00A0⟩')],
    ['1\t\u00a0\t3', 1, 3, found('⟨U+00A0⟩')],
    ['[1 \u00a0 3]', 1, 4, found('⟨U+00A0⟩')],
    ['1\u202f234', 1, 1, found('1⟨U+202F⟩234')],
    ['vec![1; 4]', 1, 6, found('1;')],
    ['1,234\n5,678', 1, 1, ambiguous('1,234')],
    ['7, -1,234,567', 1, 5, ambiguous('1,234')],
    ['7\n2.000', 2, 1, ambiguous('2.000')],
    ['1 000', 1, 3, 'expected an integer without leading zeros, found “000”'],
    ['0\t5\n1\t7', 1, 1, found('0⟨tab⟩5')],
    ['4, 5\n6, 7', 1, 1, found('4, 5')],
    ['1, 2; 3', 1, 4, found('2; 3')],
    ['1,5; 2,5', 1, 3, found('5; 2')],
    ['[1, 2 3]', 1, 5, found('2 3')],
    ['(1, 2)', 1, 1, found('(1')],
    ['😀 [1, 2, ..., 9]', 1, 10, found('...')],
    ['[[1, 2], [3, 4]]', 1, 2, stray('[')],
    ['[1]\n[2]', 2, 1, stray('[')],
    ['[1, 2', 1, 1, stray('[')],
    ['1, 2]', 1, 5, stray(']')],
    ['1e999999999', 1, 1, 'expected at most 100 digits, found “1e999999999”'],
    ...['1.5', '25e-1', '1e-999999999', '-', '3x', '--2', '2-3', '0x11', '<b>'].map((entry) => [
      `7, ${entry}, 9`,
      1,
      4,
      found(entry),
    ]),
  ])('%j is refused at line %i, column %i', ([text, line, column, problem]) => {
    expect(() => parseList(text)).toThrow(new Error(`Line ${line}, column ${column}: ${problem}.`));
  });

  test('refuses an endless number without repeating it', () => {
    expect(() => parseList('9'.repeat(1e6))).toThrow(/at most 100 digits, found “9{24}…”\.$/);
  });
});

describe('a parameter', () => {
  test.for([
    [' 12289 ', 12289n],
    ['8,380,417', 8380417n],
    ['998 244 353', 998244353n],
    ['12_289', 12289n],
    ['0x3001', 12289n],
    ['17n', 17n],
    ['2**13', 8192n],
    ['2n ** 64n', 2n ** 64n],
    ['3*2^12+1', 12289n],
    ['119 × 2^23 + 1', 998244353n],
    ['2^64 − 2^32 + 1', 0xffffffff00000001n],
  ])('%j is read', ([text, value]) => expect(parseParameter('q', text, 64)).toBe(value));

  test.for(['', '1 2', '3,5', '1234,567', '1.5', '2^', '2^3^2', '5 +', '3*', '3*-2'])(
    '%j is refused',
    (text) => expect(() => parseParameter('q', text, 64)).toThrow('q must be an integer'),
  );

  test.for(['2^127-1', '2^64 + 1', '2^4423 - 1', '9^999999999', '9'.repeat(300)])(
    '%j is too large',
    (text) => expect(() => parseParameter('q', text, 64)).toThrow('q must be at most 2^64'),
  );
});
