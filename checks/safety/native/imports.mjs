/**
 * On x64 the addon clears vector registers 16 to 31 only after an operation that uses AVX-512. So it
 * must give no secret to a library, whose code may use them at any time.
 */
import { capture } from '../../../tools/lib/project.mjs';

/** None of these is given a secret: scratch is wiped before it is freed. */
const ALLOWED_IMPORT = /^(napi_\w+|malloc|free|getenv|getrandom)$/;

/** @type {(addon: string) => Promise<{ findings: string[], summary: string }>} */
export async function checkImports(addon) {
  const symbols = async (kind) =>
    (await capture('nm', ['-D', '--format=just-symbols', kind, addon])).match(/^\w+/gm) ?? [];
  const [imports, exports] = [await symbols('--undefined-only'), await symbols('--defined-only')];
  return {
    findings: [
      ...imports.filter((name) => !ALLOWED_IMPORT.test(name)).map((name) => `it imports ${name}`),
      // The dynamic linker would put the C library's function in the place of an exported one.
      ...exports.filter((name) => name.startsWith('mem')).map((name) => `it exports ${name}`),
    ],
    summary: `${imports.length} imports`,
  };
}
