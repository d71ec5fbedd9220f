/** Holds all the shipped JavaScript, generated or not, to the level that language.mjs sets. */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { filesIn, fromRoot } from '../../tools/lib/project.mjs';
import { findingsIn } from './language.mjs';

const NODE = ['process', 'require', 'module', '__dirname', 'Buffer'];

/** The large files that only repeat what dist/esm has, in another wrapping. */
const REPEATS = /^node\/code\/|^node\/.*\.js$|-with-fallback/;

test('the shipped files need nothing that a supported host lacks', () => {
  const files = filesIn(fromRoot('dist')).filter((file) => /\.[cm]?js$/.test(file));
  expect(files).toContain('esm/code/xwing.js-module.js');
  const findings = files.flatMap((file) => {
    if (REPEATS.test(file)) return [];
    const text = readFileSync(fromRoot('dist', file), 'utf8');
    const sourceType = file.endsWith('.cjs') ? 'commonjs' : 'module';
    const extra = /^node\/|-node\.js$/.test(file) ? NODE : [];
    return findingsIn(text, { sourceType, extra }).map((finding) => `dist/${file}:${finding}`);
  });
  expect(findings).toEqual([]);
});

test.for([
  'class A { static {} }',
  'await 1;',
  'import.meta.url;',
  '/(?<=a)b/;',
  '/a/v;',
  '{ using a = null; }',
  '[1].at(-1);',
  '[1]?.findLast(Boolean);',
  "''.replaceAll('a', 'b');",
  "Object.hasOwn({}, 'a');",
  'Promise.withResolvers();',
  'new WeakRef({});',
  'new TextDecoder();',
  'globalThis.structuredClone({});',
  'crypto.subtle;',
  'process.env;',
  'Function.prototype.call;',
])('a planted `%s` is found', (text) => {
  expect(findingsIn(text)).toHaveLength(1);
});

test('private members, logical assignment and BigInt pass', () => {
  const text = 'export class A { #a = 1n; async b(c) { c.d ??= #a in c && (await c?.e); } }';
  expect(findingsIn(text)).toEqual([]);
});
