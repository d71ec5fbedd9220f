/** Makes the plain JavaScript backend: the portable build of a module, through wasm2js. */
import { readFileSync, writeFileSync } from 'node:fs';
import { WORD_CODE } from '../../core-c/ops/sources.mjs';
import { cached, compile } from '../compile/compile.mjs';
import { digest, installPackages } from '../lib/project.mjs';
import { among } from '../bindings/table.mjs';
import { convert, linkModule } from './toolchain.mjs';

const isWordCode = among(WORD_CODE);

/** Long functions must not be joined into longer ones: see compact.h. */
const LIMIT_INLINING = '--one-caller-inline-max-function-size=200';

const FEATURES = ['bulk-memory', 'bulk-memory-opt', 'sign-ext', 'nontrapping-float-to-int'].map(
  (feature) => `--enable-${feature}`,
);

/**
 * wasm2js would call a general routine for each 64-bit rotation. Bringing its routines in early
 * lets those be inlined, where their distances are constant. Products and quotients stay calls.
 */
const PASSES = [
  ...['--remove-non-js-ops', '--no-inline=*_i64_*', '--always-inline-max-function-size=60'],
  ...[LIMIT_INLINING, '--inlining-optimizing', '-O3', '--emit-text'],
];

/**
 * wasm2js splits an access that is marked unaligned into bytes, which a DataView makes needless.
 * The mark stays on a constant address, whose low bits wasm2js would otherwise drop.
 */
const UNALIGNED = /(\.(?:load|store)\w*(?: offset=\d+)?) align=\d+\b(?!\s*\(i32\.const )/g;

const ACCESSORS = {
  16: 'Int16',
  U16: 'Uint16',
  32: 'Int32',
  U32: 'Uint32',
  F32: 'Float32',
  F64: 'Float64',
};

/**
 * Turns each access wider than a byte, such as `HEAP32[p >> 2]`, into one through a DataView.
 * That works at any alignment and, as WASM does, throws outside the memory: a typed array would
 * let an overflowing stack pass in silence.
 * @type {(text: string) => Promise<string>}
 */
async function useDataView(text) {
  const { default: ts } = await import('typescript');
  const file = ts.createSourceFile('module.js', text, ts.ScriptTarget.Latest);
  const accessors = new Map(Object.entries(ACCESSORS).map(([key, type]) => [`HEAP${key}`, type]));

  /** @typedef {import('typescript').Node} Node */

  /** @type {(index: Node, size: number) => string} */
  const addressOf = (index, size) => {
    if (ts.isNumericLiteral(index)) return `${Number(index.text) * size}`;
    const shifted =
      ts.isBinaryExpression(index) &&
      index.operatorToken.getText(file) === '>>' &&
      2 ** Number(index.right.getText(file)) === size;
    if (!shifted) throw new Error(`wasm2js wrote an unexpected index: ${index.getText(file)}`);
    return ts.isIdentifier(index.left) ? index.left.text : `(${rewrite(index.left)}) | 0`;
  };

  /** @type {(node: Node) => string} */
  const rewrite = (node) => {
    const stores =
      ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    const place = stores ? node.left : node;
    const type =
      ts.isElementAccessExpression(place) && accessors.get(place.expression.getText(file));
    if (type) {
      const address = addressOf(place.argumentExpression, Number(type.slice(-2)) / 8);
      return stores
        ? ` view.set${type}(${address}, ${rewrite(node.right)}, true)`
        : ` view.get${type}(${address}, true)`;
    }
    let result = '';
    let done = node.pos;
    ts.forEachChild(node, (child) => {
      result += text.slice(done, child.pos) + rewrite(child);
      done = child.end;
    });
    return result + text.slice(done, node.end);
  };
  return rewrite(file).replace(/HEAPF64 = new Float64Array\(/g, 'view = new DataView(');
}

/**
 * Wraps wasm2js's output, which runs when it is imported, in a function, and minifies it.
 * @type {(text: string, stack: number) => Promise<string>}
 */
async function finish(text, stack) {
  const { transform } = await import('esbuild');
  const body = await useDataView(text.slice(0, text.indexOf('var retasmFunc')));
  const source = `export default function () {\n${body}\nreturn { exports: asmFunc({}), stack: ${stack} };\n}`;
  const { code } = await transform(source, { minify: true, format: 'esm', lineLimit: 200 });
  return `// Generated from core-c by npm run build:wasm.\n${code}`;
}

/**
 * Resolves to the path of an ES module whose default export instantiates the translation.
 * @type {(emcc: import('./toolchain.mjs').Compiler, options: import('./toolchain.mjs').ModuleOptions) => Promise<string>}
 */
export async function translateModule(emcc, options) {
  installPackages('.');
  // Portable vectors are arrays, which live on the stack where SIMD's are in registers.
  const stack = 2 * options.stack + 8192;
  const scalar = options.sources.filter(isWordCode);
  const vector = options.sources.filter((source) => !isWordCode(source));
  const objects = [
    ...(await compile(emcc, scalar, ['-O2'])),
    ...(await compile(emcc, vector, ['-O2', '-include', 'tools/wasm/compact.h'])),
  ];
  const linked = await linkModule(emcc, objects, { ...options, stack });
  const text = readFileSync(await convert('wasm-opt', linked, PASSES, '.wat'), 'utf8');
  const aligned = await cached(digest(text, UNALIGNED.source), '.wat', async (out) =>
    writeFileSync(out, text.replace(UNALIGNED, '$1')),
  );
  const plain = readFileSync(
    await convert('wasm2js', aligned, ['-O', LIMIT_INLINING, ...FEATURES], '.js'),
    'utf8',
  );
  const { version } = await import('esbuild');
  const key = digest(plain, version, `${stack}`, readFileSync(new URL(import.meta.url)));
  return cached(key, '.js', async (out) => writeFileSync(out, await finish(plain, stack)));
}
