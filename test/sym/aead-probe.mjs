/** Builds aead.c for each code path, and encodes its requests and replies. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { compile, findCompiler, link } from '../../tools/compile/compile.mjs';
import { AVX2_FLAGS, NATIVE_FLAGS } from '../../tools/targets/addon.mjs';
import { buildModule, findEmscripten } from '../../tools/wasm/toolchain.mjs';
import { translateModule } from '../../tools/wasm/translate.mjs';
import { cpuReports } from '../../support/addon.mjs';
import { TARGETS, buildEmulated } from '../lib/c-program.mjs';
import { need } from '../../support/needs.mjs';
import { toLittleEndian } from './aead-model.mjs';

/** In the order of aead.c, by node:crypto's names. */
export const CIPHERS = ['aes-128-gcm', 'aes-256-gcm', 'chacha20-poly1305'];
const SOURCES = ['core-c/sym/aes_gcm.c', 'core-c/sym/chacha20_poly1305.c'];
const [REPLY_EXTRA_BYTES, PAINT] = [40, 0xa5];
const NONE = new Uint8Array();

const padded = (bytes, length) => Buffer.concat([bytes], length);

/** `piece` is 0 for one call. A `textBefore` other than 0 resumes a message whose sum is `sum`. */
export function request({
  cipher,
  key,
  text,
  opening = false,
  inPlace = false,
  piece = 0,
  ...rest
}) {
  const { nonce = NONE, associated = NONE, tag = NONE, sum = NONE } = rest;
  const which = [...CIPHERS, 'poly1305'].indexOf(cipher);
  const numbers = Uint32Array.of(which, opening, inPlace, piece, associated.length, text.length);
  return Buffer.concat([
    ...[new Uint8Array(numbers.buffer), padded(key, 32), padded(nonce, 12), padded(sum, 20)],
    ...[rest.associatedBefore, rest.textBefore].map((count = 0n) => toLittleEndian(count, 8)),
    ...[associated, text, padded(tag, 16)],
  ]);
}

/** The reply that writes these bytes and no others, for a text of this length. */
export function reply(length, bytes) {
  const painted = Buffer.alloc(length + REPLY_EXTRA_BYTES, PAINT);
  painted.set(bytes);
  return painted;
}

/** Each subset of the features that GCM asks about. The bits are those of cpu_features.h. */
export const MASKS = [0, 1, 2, 3, 4, 5, 6, 7].map((mask) => {
  const flags = [['aes'], ['pclmulqdq'], ['vaes', 'vpclmulqdq']].filter((_, i) => (mask >> i) & 1);
  return { mask, flags: flags.flat(), name: `AVX2 with [${flags.map(([first]) => first)}]` };
});

/** This uses the addon's flags, so it tests the same objects that the addon is linked from. */
export async function buildNative(context, source) {
  const cc = need(context, await findCompiler(process.env.CC || 'cc'), 'a C compiler');
  need(context, cpuReports('avx2'), 'a CPU with AVX2');
  const objects = await compile(cc, [source, ...SOURCES], [...NATIVE_FLAGS, ...AVX2_FLAGS]);
  return link(cc, objects, []);
}

/** CI cannot choose its CPU, so a missing feature is a skip even there. */
export const skipWithout = (context, flags) =>
  context.skip(!flags.every(cpuReports), `needs a CPU with ${flags.join(', ')}`);

async function native(context, { mask, flags }) {
  skipWithout(context, flags);
  const program = await buildNative(context, 'test/sym/aead.c');
  return (input) => execFileSync(program, [mask], { input, maxBuffer: Infinity });
}

async function emulated(context, mask) {
  const [qemu, ...words] = await buildEmulated(
    context,
    ['test/sym/aead.c', ...SOURCES],
    TARGETS.neon,
  );
  return (input) => execFileSync(qemu, [...words, mask], { input, maxBuffer: Infinity });
}

async function inEngine(context, build, instantiate) {
  const emcc = need(context, await findEmscripten(), 'Emscripten');
  const sources = ['test/sym/aead.c', ...SOURCES];
  const path = await build(emcc, { sources, exports: ['rk_aead_replies'], stack: 8192 });
  const { exports } = await instantiate(readFileSync(path));
  return (input) => {
    const at = exports.memory.buffer.byteLength;
    exports.memory.grow(2 * Math.ceil(input.length / 65536));
    const heap = Buffer.from(exports.memory.buffer);
    heap.set(input, at);
    const out = at + input.length;
    return heap.subarray(out, out + exports.rk_aead_replies(out, at, input.length, 0));
  };
}

/** Each resolves to a function from requests to replies. */
export const PATHS = {
  ...Object.fromEntries(MASKS.map((mask) => [mask.name, (context) => native(context, mask)])),
  'NEON with [aes,pmull]': (context) => emulated(context, 3),
  WASM: (context) =>
    inEngine(context, buildModule, async (code) => (await WebAssembly.instantiate(code)).instance),
  JavaScript: (context) =>
    inEngine(context, translateModule, async (code) =>
      (await import(`data:text/javascript;base64,${code.toString('base64')}`)).default(),
    ),
};
