/** The TypeScript side of the operation table: types, and the bindings to linear memory. */
import { fallbackOf } from '../lib/entries.mjs';
import { symbolOf } from './table.mjs';

/** @typedef {import('./table.mjs').NamedModule} NamedModule */
/** @typedef {import('../../core-c/ops/params.mjs').Param} Param */

/** @type {(params: Param[]) => Param[]} */
const passed = (params) => params.filter(({ kind }) => kind !== 'scratch');

/** @type {(param: Param) => string} */
function typeOf({ kind, typed, resident }) {
  if (resident) return 'Uint8Array | Resident';
  if (kind === 'number') return 'number';
  if (kind === 'random') return 'Uint8Array | undefined';
  return typed ? 'ArrayBufferView' : 'Uint8Array';
}

/**
 * Copies in, calls, copies out and wipes. Secret buffers are placed first, so that one fill
 * covers them all.
 * @type {(name: string, operation: import('../../core-c/ops/params.mjs').Operation, traps?: boolean) => string}
 */
function binding(name, { params, cpu }, traps) {
  const buffers = params.filter(({ kind, resident }) => kind !== 'number' && !resident);
  // Finding a resident can move the start of the arguments, so it comes first.
  const found = params
    .filter(({ resident }) => resident)
    .map(({ name }) => `const { at: ${name}At, size: ${name}Size } = residents.find(${name});`);
  /** @type {(param: Param) => string} */
  const place = ({ name, size }) =>
    `const ${name}Size = ${size ?? `sizeOf(${name})`}, ${name}At = end; end = after(end, ${name}Size);`;
  const checks = passed(params).flatMap(({ name, kind, size, min, max }) => {
    if (kind === 'number') return [`inRange(${name}, ${min}, ${max})`];
    if (size === undefined) return [];
    const exact = `sizeOf(${name}) === ${name}Size`;
    return [kind === 'random' ? `(!${name} || ${exact})` : exact];
  });
  const copyIn = buffers.flatMap(({ name, kind, typed, optional }) => {
    if (kind === 'random') return [`putRandom(heap, ${name}At, ${name}Size, ${name});`];
    if (kind !== 'input' && kind !== 'update') return [];
    const copy = typed ? `words.put(${name}, heap, ${name}At);` : `heap.set(${name}, ${name}At);`;
    return [optional ? `if (${name} !== NO_BYTES) ${copy}` : copy];
  });
  const copyOut = buffers
    .filter(({ kind }) => kind === 'output' || kind === 'update')
    .map(
      ({ name, typed }) => `${typed ? 'words.' : ''}take(${name}, heap, ${name}At, ${name}Size);`,
    );
  const args = params.flatMap(({ name, kind, size }) => {
    if (kind === 'number') return [name];
    return size === undefined ? [`${name}At`, `${name}Size`] : [`${name}At`];
  });
  // WASM has no optional instructions.
  if (cpu) args.push('0');
  return `    ${name}(${passed(params)
    .map(({ name, optional }) => (optional ? `${name} = NO_BYTES` : name))
    .join(', ')}) {
      ${found.join('\n      ')}
      let end = arena.base;
      ${buffers
        .filter(({ secret }) => secret)
        .map(place)
        .join('\n      ')}
      const secretEnd = end;
      ${buffers
        .filter(({ secret }) => !secret)
        .map(place)
        .join('\n      ')}
      ${checks.length ? `if (!(${checks.join(' && ')})) refuseArguments();` : ''}
      const heap = arena.reserve(end);
      let status: number | undefined;
      arena.running = true;
      try {
        ${copyIn.join('\n        ')}
        status = arena.exports.${symbolOf(name)}!(${args.join(', ')});
        if (status === 0) {
          ${copyOut.join('\n          ')}
        }
        return status;
      } ${traps ? 'catch (error) { throw explainTrap(error); } ' : ''}finally {
        arena.wipe(secretEnd);
        arena.running = status === undefined;
      }
    },`;
}

/** `<module>.bind.ts`, which only the wasm and js backends use. @type {(module: NamedModule) => string} */
export function bindings({ operations, traps }) {
  const entries = Object.entries(operations);
  const signatures = entries.map(([name, { params }]) => {
    const list = passed(params).map(
      (param) => `${param.name}${param.optional ? '?' : ''}: ${typeOf(param)}`,
    );
    return `  ${name}(${list.join(', ')}): number;`;
  });
  const body = entries.map(([name, operation]) => binding(name, operation, traps)).join('\n');
  const helpers = ['after', 'inRange', 'putRandom', 'take'].filter((helper) =>
    body.includes(`${helper}(`),
  );
  const hasWords = body.includes('words.');
  const hasResidents = body.includes('residents.');
  return `import { Arena, ${helpers.join(', ')} } from '../backend/arena.js';
${hasResidents ? "import { type Resident, Residents } from '../backend/residents.js';" : ''}
${hasWords ? "import { Words } from '../backend/words.js';" : ''}
${traps ? "import { explainTrap } from '../backend/trap.js';" : ''}
import { sizeOf } from '../check/bytes.js';
import { refuseArguments } from '../check/errors.js';

${body.includes('NO_BYTES') ? 'const NO_BYTES = /* @__PURE__ */ new Uint8Array();' : ''}

export interface Operations {
  ${hasResidents ? "keep?: Residents['keep'];" : ''}
${signatures.join('\n')}
}

export function bind(exports: object, stack: number): Operations {
  const arena = new Arena(exports, stack);
  ${hasWords ? 'const words = new Words();' : ''}
  ${hasResidents ? 'const residents = new Residents(arena);' : ''}
  return {
    ${hasResidents ? 'keep: (build) => residents.keep(build),' : ''}
${body}
  };
}
`;
}

/** `<module>.ts`, through which the rest of the package reaches a module. @type {(module: NamedModule) => string} */
export function accessor({ name, stack }) {
  const type = `${name.charAt(0).toUpperCase()}${name.slice(1)}Operations`;
  return `import code from '#code/${name}';
import { defineCore } from '../backend/load.js';
import { bind } from './${name}.bind.js';

export type { Operations as ${type} } from './${name}.bind.js';

export const ${name}Core = /* @__PURE__ */ defineCore({ name: '${name}', fallback: 'ringkex/${fallbackOf(name)}', stack: ${stack}, code, bind });
`;
}
