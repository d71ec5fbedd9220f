import { readFileSync } from 'node:fs';
import * as poly from 'ringkex/poly';
import { expect, test } from 'vitest';
import { fromRoot } from '../../tools/lib/project.mjs';

test('the examples in docs/polynomials.md give what their comments say', () => {
  const page = readFileSync(fromRoot('docs/polynomials.md'), 'utf8');
  const program = [...page.matchAll(/```js\n(.*?)```/gs)]
    .map(([, code]) => code)
    .join('')
    .replace(/^import .*$/gm, '')
    .replace(/^(const \w+ = )?(.*); \/\/ (?:\w+Array )?(\[.*\])$/gm, '$1check($2, $3);');
  const plain = (value) => (typeof value === 'object' ? Array.from(value, plain) : value);
  const check = (actual, expected) => (expect(plain(actual)).toEqual(expected), actual);
  expect.assertions(6);
  new Function('check', ...Object.keys(poly), program)(check, ...Object.values(poly));
});
