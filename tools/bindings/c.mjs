/** The C side of the operation table: prototypes, and the table as data. */
import { snakeCase, symbolOf } from './table.mjs';

/** @typedef {import('./table.mjs').NamedModule} NamedModule */
/** @typedef {import('../../core-c/ops/params.mjs').Param} Param */
/** @typedef {import('../../core-c/ops/params.mjs').Operation} Operation */

/** @type {(param: Param) => string[]} */
function declare({ name, kind, size }) {
  const id = snakeCase(name);
  if (kind === 'number') return [`uint32_t ${id}`];
  const pointer = `${kind === 'input' || kind === 'random' ? 'const ' : ''}uint8_t *${id}`;
  return size === undefined ? [pointer, `size_t ${id}_length`] : [pointer];
}

/** @type {(param: Param, index: number) => string[]} */
function pass({ kind, size }, index) {
  if (kind === 'number') return [`(uint32_t)args[${index}].value`];
  return [`args[${index}].bytes`, ...(size === undefined ? [`(size_t)args[${index}].value`] : [])];
}

/** @type {(module: NamedModule) => string} */
export function header({ name: module, facts, knownAnswers = [], operations }) {
  const prototypes = Object.entries(operations).map(
    ([name, { params, cpu }]) =>
      `int32_t ${symbolOf(name)}(${params.flatMap(declare).join(', ')}${cpu ? ', rk_cpu cpu' : ''});`,
  );
  return [
    '#pragma once',
    '#include "cpu_features.h"',
    ...(facts ? [`#include "${module}_facts.h"`] : []),
    ...prototypes,
    ...knownAnswers.map((name) => `bool ${name}(rk_cpu cpu);`),
    '',
  ].join('\n');
}

/** @type {(operation: Operation & { name: string }) => string} */
function describe({ name, params, cpu }) {
  const rows = params.map(
    ({ name, kind, secret = false, typed = false, optional = false, min = 0, max = 0 }) =>
      `    {"${name}", RK_${kind.toUpperCase()}, ${secret}, ${typed}, ${optional}, ${min}u, ${max}u},`,
  );
  const numbers = params.flatMap(({ name, kind }, i) =>
    kind === 'number' ? [`    const uint64_t ${name} = args[${i}].value; (void)${name};`] : [],
  );
  return `static const rk_param ${name}_params[] = {
${rows.join('\n')}
};
_Static_assert(${params.length} <= RK_MAX_PARAMS, "too many parameters");
static void ${name}_sizes(const rk_arg *args, uint64_t *sizes) {
    (void)args;
${numbers.join('\n')}
${params.map(({ size }, i) => `    sizes[${i}] = ${size ?? 'RK_ANY_SIZE'};`).join('\n')}
}
static int32_t ${name}_run(const rk_arg *args, RK_UNUSED rk_cpu cpu) {
    return ${symbolOf(name)}(${params.flatMap(pass).join(', ')}${cpu ? ', cpu' : ''});
}`;
}

/** @type {(features: string[]) => string} */
const maskOf = (features) => features.map((name) => `CPU_${name.toUpperCase()}`).join(' | ') || '0';

/** @type {(modules: NamedModule[]) => string} */
export function table(modules) {
  const all = modules.flatMap(({ name: module, stack, operations }) =>
    Object.entries(operations).map(([name, operation]) => ({ module, stack, name, ...operation })),
  );
  const entries = all.map(
    ({ module, name, params, stack, overlap = false, cpu = [] }) =>
      `    {"${module}", "${name}", ${name}_params, ${params.length}, ${stack}, ${overlap}, ${maskOf(cpu)}, ${name}_sizes, ${name}_run},`,
  );
  const answers = modules.flatMap(({ knownAnswers = [] }) => knownAnswers);
  return `#include "ops/table.h"
${modules.map(({ name }) => `#include "${name}_ops.h"`).join('\n')}

${all.map(describe).join('\n\n')}

const rk_operation rk_operations[] = {
${entries.join('\n')}
};
const size_t rk_operation_count = ${all.length};

bool rk_gives_known_answers(RK_UNUSED rk_cpu cpu) {
    return ${answers.map((name) => `${name}(cpu)`).join(' && ') || 'true'};
}
`;
}
