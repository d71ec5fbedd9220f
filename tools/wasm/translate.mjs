/** Makes the plain JavaScript backend: the portable build of a module, through wasm2js. */
import { readFileSync, writeFileSync } from 'node:fs';
import { WORD_CODE } from '../../core-c/ops/sources.mjs';
import { cached } from '../compile/cache.mjs';
import { compile } from '../compile/compile.mjs';
import { digest, installPackages } from '../lib/project.mjs';
import { among } from '../bindings/table.mjs';
import { rewrite } from './rewrite.mjs';
import { ROOM, ROOM_FOR_C, wrap } from './wrap.mjs';
import { convert, linkModule } from './toolchain.mjs';

const isWordCode = among(WORD_CODE);

const FLAGS = ['-O2', '-DRK_JS_BACKEND', `-DRK_JS_STATIC_BYTES=${ROOM_FOR_C}`];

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
  ...[
    '--remove-non-js-ops',
    '--no-inline=*_i64_*',
    '--no-inline=*popcnt*',
    '--always-inline-max-function-size=60',
  ],
  ...[LIMIT_INLINING, '--inlining-optimizing', '-O3', '--emit-text'],
];

/**
 * wasm2js splits an access that is marked unaligned into bytes, which a DataView makes needless.
 * The mark stays on a constant address, whose low bits wasm2js would otherwise drop.
 */
const UNALIGNED = /(\.(?:load|store)\w*(?: offset=\d+)?) align=\d+\b(?!\s*\(i32\.const )/g;

/** wasm2js counts bits in a loop that runs once for each, and NewHope's noise is such a count. */
const LOOPING_POPCOUNT = /^ \(func \$__wasm_popcnt_i32 .*?^ \)$/ms;
const POPCOUNT = `(func $__wasm_popcnt_i32 (param $x i32) (result i32)
  ${[0x55555555, 0x33333333, 0x0f0f0f0f, 0x00ff00ff, 0x0000ffff]
    .map(
      (mask, i) => `(local.set $x (i32.add (i32.and (local.get $x) (i32.const ${mask}))
        (i32.and (i32.shr_u (local.get $x) (i32.const ${2 ** i})) (i32.const ${mask}))))`,
    )
    .join('')}
  (local.get $x))`;

/** @type {(text: string, stack: number) => Promise<string>} */
async function finish(text, stack) {
  const { transform } = await import('esbuild');
  const source = wrap(await rewrite(text), stack);
  // Shorter lines would break up the repeats that gzip finds.
  const { code } = await transform(source, { minify: true, format: 'esm', lineLimit: 4000 });
  return `// Generated from core-c by npm run build:wasm.\n${code}`;
}

/**
 * Resolves to the path of an ES module whose default export instantiates the js module.
 * @type {(emcc: import('./toolchain.mjs').Compiler, options: import('./toolchain.mjs').ModuleOptions) => Promise<string>}
 */
export async function translateModule(emcc, options) {
  installPackages('.');
  // Portable vectors are arrays, which live on the stack where SIMD's are in registers.
  const stack = 2 * options.stack + 8192;
  const scalar = options.sources.filter(isWordCode);
  const vector = options.sources.filter((source) => !isWordCode(source));
  const objects = [
    ...(await compile(emcc, scalar, FLAGS)),
    ...(await compile(emcc, vector, [...FLAGS, '-include', 'tools/wasm/compact.h'])),
  ];
  const linkFlags = [`--global-base=${stack + ROOM}`];
  const linked = await linkModule(emcc, objects, { ...options, stack, linkFlags });
  const text = readFileSync(await convert('wasm-opt', linked, PASSES, '.wat'), 'utf8');
  const mended = text.replace(UNALIGNED, '$1').replace(LOOPING_POPCOUNT, () => POPCOUNT);
  const input = await cached(digest(mended), '.wat', async (out) => writeFileSync(out, mended));
  const plain = readFileSync(
    await convert('wasm2js', input, ['-O', LIMIT_INLINING, ...FEATURES], '.js'),
    'utf8',
  );
  const { version } = await import('esbuild');
  const tools = ['translate', 'rewrite', 'wrap'].map((name) =>
    readFileSync(new URL(`${name}.mjs`, import.meta.url)),
  );
  const key = digest(plain, version, `${stack}`, ...tools);
  return cached(key, '.js', async (out) => writeFileSync(out, await finish(plain, stack)));
}
