/** docs/api.md must name every export under its entry point, and every error code under Errors. */
import { expect, test } from 'vitest';
import { load } from '../../support/library.mjs';
import { ENTRIES, FALLBACKS } from '../../tools/lib/entries.mjs';
import { read } from './pages.mjs';

const REFERENCE = read('docs/api.md');
const ENTRY_POINTS = [...ENTRIES, ...FALLBACKS].map((name) =>
  name === 'index' ? 'ringkex' : `ringkex/${name}`,
);

const sectionOf = (page, title) =>
  page.split(/^## /m).find((section) => section.split('\n')[0].includes(title));

/** The names that head an item of some list in the section, as in "- `a(x)`, `b`: what they do". */
const listedIn = (section) =>
  [...section.matchAll(/^- ((?:`[^`]+`(?:, )?)+):/gm)].flatMap(([, head]) =>
    head.match(/(?<=`)\w+/g),
  );

const unlisted = (names, section) => names.filter((name) => !listedIn(section).includes(name));

test.for(ENTRY_POINTS)('the reference has every export of %s', (entry) => {
  const name = `\`${entry}\``;
  const section = sectionOf(REFERENCE, entry.includes('fallback') ? 'Fallback imports' : name);
  expect(section).toContain(name);
  expect(unlisted(Object.keys(load(entry)), section)).toEqual([]);
});

test('the reference has every member of a KEM and of a ring', () => {
  const { createRing, createRnsRing } = load('ringkex/poly');
  const rings = [
    createRing({ n: 4, q: 17, modulo: 'x^n+1' }),
    createRnsRing({ n: 4, moduli: [17n], modulo: 'x^n+1' }),
  ];
  const [kemMembers, ringMembers] = [
    Object.keys(load('ringkex').xwing),
    rings.flatMap(Object.keys),
  ];
  expect([...kemMembers, ...ringMembers]).toEqual(
    expect.arrayContaining(['decapsulate', 'multiply']),
  );
  expect(unlisted(kemMembers, sectionOf(REFERENCE, '`ringkex`'))).toEqual([]);
  expect(unlisted(ringMembers, sectionOf(REFERENCE, '`ringkex/poly`'))).toEqual([]);
});

test('the list of errors has exactly the codes of ErrorCode', () => {
  const [union] = read('ts/check/errors.ts').match(/type ErrorCode =[^;]*/);
  const listed = listedIn(sectionOf(REFERENCE, 'Errors'));
  expect(listed.toSorted()).toEqual(union.match(/(?<=')[A-Z_]+/g).toSorted());
});

test('an export whose item is taken out is caught', () => {
  const section = sectionOf(REFERENCE.replace(/^- `open\(.*\n/m, ''), '`ringkex/hpke`');
  expect(unlisted(Object.keys(load('ringkex/hpke')), section)).toEqual(['open']);
});
