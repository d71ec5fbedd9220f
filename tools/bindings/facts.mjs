/** A module's facts in C and in TypeScript. core-c/ops/facts.mjs says what each kind becomes. */
import { snakeCase } from './table.mjs';

/** @typedef {import('../../core-c/ops/facts.mjs').Fact} Fact */
/** @typedef {Record<string, Fact>} Facts */

/** @type {(widths: Record<string, number>) => { name: string, shift: number, mask: number }[]} */
function placesOf(widths) {
  let end = 0;
  return Object.entries(widths).map(([name, width]) => {
    end += width;
    return { name, shift: end - width, mask: 2 ** width - 1 };
  });
}

/** @type {(name: string, fields: string[]) => string} */
const struct = (name, fields) =>
  `typedef struct {\n    uint32_t ${fields.map(snakeCase).join(', ')};\n} ${name};`;

/** @type {(key: string, fact: Fact) => string} */
function inC(key, fact) {
  if (typeof fact === 'number') return `#define ${key} ${fact}`;
  const name = snakeCase(key);
  switch (fact.kind) {
    case 'formula': {
      const variable = new RegExp(`\\b${fact.variable}\\b`, 'g');
      return `#define ${key}(${fact.variable}) (${fact.expression.replace(variable, '($&)')})`;
    }
    case 'enumeration': {
      const members = fact.names.map((member) => `${fact.prefix}_${member}`).join(', ');
      const calls = fact.names.map((member) => `X(${member.toLowerCase()})`).join(' ');
      return `typedef enum { ${members} } ${name};
#define ${fact.prefix}_COUNT ${fact.names.length}
#define ${fact.prefix}_EACH(X) ${calls}`;
    }
    case 'bitFields': {
      const places = placesOf(fact.widths);
      const packed = places.map((at) => `fields.${snakeCase(at.name)} << ${at.shift}`);
      const unpacked = places.map((at) => `packed >> ${at.shift} & ${at.mask}`);
      return `${struct(name, Object.keys(fact.widths))}
RK_INLINE uint32_t pack_${name}(${name} fields) { return ${packed.join(' | ')}; }
RK_INLINE ${name} unpack_${name}(uint32_t packed) { return (${name}){${unpacked.join(', ')}}; }`;
    }
    case 'record':
      return struct(name, fact.fields);
    case 'table':
      return '';
  }
}

/** @type {(key: string, fact: Fact) => string} */
function inTypeScript(key, fact) {
  if (typeof fact === 'number') return `export const ${key} = ${fact};`;
  const title = key.charAt(0).toUpperCase() + key.slice(1);
  /** @type {(fields: string[]) => string} */
  const type = (fields) =>
    `export interface ${title} { ${fields.map((name) => `readonly ${name}: number;`).join(' ')} }`;
  switch (fact.kind) {
    case 'formula':
      return `export const ${key} = (${fact.variable}: number): number => ${fact.expression};`;
    case 'enumeration':
      return fact.names.map((name, i) => `export const ${fact.prefix}_${name} = ${i};`).join('\n');
    case 'bitFields': {
      const packed = placesOf(fact.widths).map((at) => `(fields.${at.name} << ${at.shift})`);
      return `${type(Object.keys(fact.widths))}
export const pack${title} = (fields: ${title}): number => ${packed.join(' | ')};`;
    }
    case 'record': {
      const read = fact.fields.map((name, i) => `${name}: words[${i}]!`);
      return `${type(fact.fields)}
export const ${snakeCase(key).toUpperCase()}_WORDS = ${fact.fields.length};
export const read${title} = (words: Uint32Array): ${title} => ({ ${read.join(', ')} });`;
    }
    case 'table':
      return `export const ${key} = ${JSON.stringify(fact.rows.map((row, id) => ({ id, ...row })))} as const;`;
  }
}

/** @type {(facts: Facts, write: typeof inC) => string[]} */
const each = (facts, write) => Object.entries(facts).map(([key, fact]) => write(key, fact));

/** @type {(facts: Facts) => string} */
export const factsHeader = (facts) =>
  ['#pragma once', '#include "base.h"', ...each(facts, inC), ''].join('\n');

/** @type {(facts: Facts) => string} */
export const factsModule = (facts) => [...each(facts, inTypeScript), 'export {};', ''].join('\n');
