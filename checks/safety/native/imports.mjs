/**
 * On x64 the addon clears only vector registers 0 to 15. So it must have no AVX-512 instruction,
 * and must give no secret to a library, whose code may use registers 16 to 31.
 */
import { capture } from '../../../tools/lib/project.mjs';
import { disassemble } from './disassembly.mjs';

/** None of these is given a secret: scratch is wiped before it is freed. */
const ALLOWED_IMPORT = /^(napi_\w+|malloc|free|getenv|getrandom)$/;

/** Each instruction that can name a register above 15 has the EVEX prefix, 0x62. */
const EVEX = /^((26|2e|36|3e|64|65|67) )*62 /;

/** @type {(addon: string) => Promise<{ findings: string[], summary: string }>} */
export async function checkImports(addon) {
  const symbols = async (kind) =>
    (await capture('nm', ['-D', '--format=just-symbols', kind, addon])).match(/^\w+/gm) ?? [];
  const [imports, exports] = [await symbols('--undefined-only'), await symbols('--defined-only')];
  const evex = (await disassemble(addon)).find(({ bytes }) => EVEX.test(bytes));
  return {
    findings: [
      ...imports.filter((name) => !ALLOWED_IMPORT.test(name)).map((name) => `it imports ${name}`),
      // The dynamic linker would put the C library's function in the place of an exported one.
      ...exports.filter((name) => name.startsWith('mem')).map((name) => `it exports ${name}`),
      ...(evex ? [`it has AVX-512: ${evex.text}`] : []),
    ],
    summary: `${imports.length} imports`,
  };
}
