import { describe, expect, test } from 'vitest';
import { parseList } from '../../demo/page/polynomials/parse-list.ts';
import { parseParameter } from '../../demo/page/polynomials/parse-parameter.ts';

describe('a list', () => {
  test.for([
    '1,-2,30',
    '1,-2, 30,',
    ' 1 -2\t30 ',
    '1; -2; 30;',
    '1\r\n-2\r\n30\r\n',
    '1, -2,\n30',
    '[1, -2, 30]',
    '{1, −2, +30}',
    '(1 -2 30)',
    '[[1, -2, 30]]',
    '[\n\t1,\n\t-2,\n\t30,\n]',
    '1, – 2,\u00a030',
    '[1n, -0x2, 030]',
    '1, -0b10, 3_0',
    'array([1, -2, 30])',
    'array([ 1, -2,\n       30], dtype=int16)',
    'np.array([1.0, -2.0, 30.0])',
    'tensor([ 1., -2., 30.])',
    '[ 1. -2.\n 30.]',
    '[np.int64(1), np.int64(-2), np.int64(30)]',
    'Int32Array(3) [ 1, -2, 30 ]',
    'BigInt64Array(3) [\n  1n, -2n,\n  30n\n]',
    'Array [ 1, -2, 30 ]',
    '(3) [1, -2, 30]',
    'const a = new Int32Array([1, -2, 30]);',
    'a = 1, -2, 30',
    'vec![1, -2, 30]',
    'c(1, -2, 30)',
  ])('%j is read', (text) => expect(parseList(text)).toEqual([1n, -2n, 30n]));

  test.for([
    ['18446744073709551617', [2n ** 64n + 1n]],
    ['1_000', [1000n]],
    ['[1,234]', [1n, 234n]],
    ['1, 234', [1n, 234n]],
    ['1 234', [1n, 234n]],
    ['12,289,3329', [12n, 289n, 3329n]],
    ['(2,)', [2n]],
    [' [ ] ', []],
    ['\n', []],
  ])('%j is %s', ([text, values]) => expect(parseList(text)).toEqual(values));

  test.for([
    ['1,234\n5,678', '“1,234” may be one number or several'],
    ['1,234', 'one number or several'],
    ['7, -1,234,567, 9', '“-1,234,567” may be one'],
    ['[1,234, 5,678]', 'one number or several'],
    ['12,34,567\t8', 'one number or several'],
    ['1 234; 5 678', '“1 234” may be one'],
    ['1\u202f234', 'one number or several'],
    ['1 000', 'one number or several'],
    ['1.000 2.000', 'a mark for thousands'],
    ['1,5; 2,5', 'may be a decimal'],
    ['0,5\n1,7', 'an index and a value'],
    ['1,,3,4', 'Entry 2 is empty'],
    [',1', 'Entry 1 is empty'],
    ['1, 2,\n, 4', 'Entry 3 is empty'],
    ['1;2; ;4', 'Entry 3 is empty'],
    ['1\t\t3', 'Entry 2 is empty'],
    ['\t2\t3', 'Entry 1 is empty'],
    ['1\r\n2\r\n\r\n4', 'Entry 3 is empty'],
    ['\n2\n3', 'Entry 1 is empty'],
    ['1\t-\t3', 'Entry 2, “-”, is a lone dash'],
    ['1 – 3', 'lone dash'],
    ['1, -, 3', 'lone dash'],
    ['- 1\n- 2', 'table'],
    ['1\t(2)\t3', '“(2)” may be a negative number'],
    ['[1, (2), 3]', 'negative number'],
    ['(2)', 'negative number'],
    ['(1,234)', 'negative number'],
    ['0\t5\n1\t7\n2\t9', 'looks like an index'],
    ['1. 5\n2. 7', 'looks like an index'],
    ['0: 5,\n1: 7', 'looks like an index'],
    ['0 1 2\n5 7 9', 'a table of 2 rows'],
    ['4, 5\n6, 7', 'a table of 2 rows'],
    ['[5 6; 7 8]', 'a table of 2 rows'],
    ['[[1, 2], [3, 4]]', 'nested'],
    ['[1, [2, 3]]', 'nested'],
    ['[1, 2] [3, 4]', 'nested'],
    ['[1] 5 7 9', 'more in it than one list'],
    ['poly1d([1, 2])', 'more in it than one list'],
    ['[1, 2, 3', 'cut short'],
    ['array([1, 2, ..., 8, 9])', 'cut short'],
    ['[ 1, 2, ... 412 more items ]', 'cut short'],
    ['Array(512) [ 1, 2, … ]', 'cut short'],
    ['Uint32Array(3) [ 1, 2 ]', 'length as 3, but has 2'],
  ])('%j is refused: %s', ([text, doubt]) => expect(() => parseList(text)).toThrow(doubt));

  test.for(['1.5', '1e3', '3x', '--2', '2-3', '1__0', '<b>'])('names the bad entry %j', (entry) => {
    expect(() => parseList(`7, ${entry}, 9`)).toThrow(`Entry 2, “${entry}”, is not an integer`);
  });

  test('refuses an endless number without repeating it', () => {
    expect(() => parseList('9'.repeat(1e6))).toThrow(/^Entry 1, “9{24}…”, has over 100 digits/);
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
  ])('%j is read', ([text, value]) => expect(parseParameter('q', text)).toBe(value));

  test.for([
    '',
    '1 2',
    '3,5',
    '1234,567',
    '1.5',
    '2^',
    '2^3^2',
    '9^999999999',
    '5 +',
    '3*',
    '3*-2',
  ])('%j is refused', (text) =>
    expect(() => parseParameter('q', text)).toThrow('q must be an integer'),
  );
});
