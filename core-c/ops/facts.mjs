/**
 * The constructors for a module's `facts`: the sizes, numbers and layouts that C and TypeScript both
 * need. They are written once, here in the table, and reach C as "<module>_facts.h" and TypeScript
 * as ts/generated/<module>.facts.ts. Tests and tools read them from the table itself.
 *
 *   A key and its value                         C                        TypeScript
 *   SEED_BYTES: 32                              SEED_BYTES               SEED_BYTES
 *   KEY_BYTES: formula('k', '384 * k')          KEY_BYTES(k)             KEY_BYTES(k)
 *   route: enumeration('ROUTE', ['A', 'B'])     route: ROUTE_A, ROUTE_B  ROUTE_A, ROUTE_B
 *                                               ROUTE_COUNT, and
 *                                               ROUTE_EACH(X): X(a) X(b)
 *   shape: bitFields({ size: 5, isWide: 1 })    shape, pack_shape(),     packShape({ size, isWide })
 *                                               unpack_shape()
 *   planFacts: record(['planBytes'])            plan_facts, a struct     PlanFacts, PLAN_FACTS_WORDS,
 *                                                                        readPlanFacts(words)
 *   ROWS: table([{ bits: 16 }])                 nothing                  ROWS, with an `id` in each row
 *
 * @typedef {{ kind: 'formula', variable: string, expression: string }} Formula
 * @typedef {{ kind: 'enumeration', prefix: string, names: string[] }} Enumeration
 * @typedef {{ kind: 'bitFields', widths: Record<string, number>, max: number }} BitFields
 * @typedef {{ kind: 'record', fields: string[], bytes: number }} WordRecord
 * @typedef {{ kind: 'table', rows: object[] }} Table
 * @typedef {number | Formula | Enumeration | BitFields | WordRecord | Table} Fact
 */

/**
 * A size that depends on one number. `expression` is valid in C and JavaScript (+, -, *, >>, & and ?:), and
 * can be a parameter's size where the operation has a number of that name.
 * @type {(variable: string, expression: string) => Formula}
 */
export const formula = (variable, expression) => ({ kind: 'formula', variable, expression });

/** @type {(formula: Formula, value: number) => number} */
export const valueAt = ({ variable, expression }, value) =>
  new Function(variable, `return ${expression}`)(value);

/** Names for 0, 1, 2 and so on. @type {(prefix: string, names: string[]) => Enumeration} */
export const enumeration = (prefix, names) => ({ kind: 'enumeration', prefix, names });

/**
 * Small numbers packed into one of at most 31 bits, lowest first, by their widths.
 * @type {(widths: Record<string, number>) => BitFields}
 */
export function bitFields(widths) {
  const bits = Object.values(widths).reduce((sum, width) => sum + width);
  if (bits > 31) throw new Error(`bit fields take at most 31 bits, got ${bits}`);
  return { kind: 'bitFields', widths, max: 2 ** bits - 1 };
}

/** Consecutive 32-bit words, which an operation writes. @type {(fields: string[]) => WordRecord} */
export const record = (fields) => ({ kind: 'record', fields, bytes: 4 * fields.length });

/** Plain data for TypeScript. A row's `id` is its index. @type {(rows: object[]) => Table} */
export const table = (rows) => ({ kind: 'table', rows });
