/** How an addon for Windows is compiled and linked, with no SDK. */
import { writeFile } from 'node:fs/promises';
import { relative } from 'node:path';
import { cached } from '../compile/cache.mjs';
import { link } from '../compile/compile.mjs';
import { capture, digest, root } from '../lib/project.mjs';

/** @typedef {import('../compile/compile.mjs').Compiler} Compiler */
/** @typedef {Record<string, string[]>} Imports The functions that are wanted from each library. */

/**
 * Each is part of Windows 10, the oldest that runs Node 20. A call of anything else fails the link.
 * None of them may be given a secret: see native-node/cpu/x64_memory.c.
 * @type {Imports}
 */
const IMPORTS = {
  'advapi32.dll': ['SystemFunction036'],
  'kernel32.dll': ['GetEnvironmentVariableA', 'GetModuleHandleW', 'GetProcAddress'],
  'ntdll.dll': ['__chkstk'],
  'ucrtbase.dll': ['free', 'malloc'],
};

/** Windows grows a stack a page at a time, so clang has each large frame probed by this function. */
const STACK_PROBE = '/alternatename:___chkstk_ms=__chkstk';

/** For each DLL, lld-link also writes an import library, which nothing here uses. */
const UNUSED = '/implib:build/objects/unused.lib';

/** @type {(cc: Compiler, library: string, names: string[]) => Promise<string>} */
async function importLibrary({ linker = '' }, library, names) {
  const text = `LIBRARY ${library}\nEXPORTS\n${names.join('\n')}\n`;
  const definitions = await cached(digest(text), '.def', (out) => writeFile(out, text));
  return cached(digest(linker, text), '.lib', (out) =>
    capture('lld-link', ['/machine:x64', `/def:${definitions}`, `/implib:${out}`]),
  );
}

/**
 * Links a library or a program, which may import `more` than an addon does. `flags` are lld-link's.
 * @type {(cc: Compiler, objects: string[], flags: string[], name: string, more?: Imports) => Promise<string>}
 */
export async function linkForWindows(cc, objects, flags, name, more = {}) {
  const imports = [IMPORTS, more].flatMap((each) => Object.entries(each));
  const libraries = await Promise.all(imports.map((each) => importLibrary(cc, ...each)));
  // A library holds its own name, which would otherwise be that of a temporary file.
  const text = `${flags.includes('/dll') ? 'LIBRARY' : 'NAME'} ${name}\n`;
  const definitions = await cached(digest(text), '.def', (out) => writeFile(out, text));
  const always = ['/lldmingw', '/nodefaultlib', UNUSED, '/timestamp:0', STACK_PROBE];
  return link(
    { ...cc, program: 'lld-link', output: (path) => [`/out:${path}`] },
    [...objects, ...libraries],
    [...always, `/def:${relative(root, definitions)}`, ...flags],
    name.slice(name.lastIndexOf('.')),
  );
}

/** @type {import('./addon.mjs').System} */
export default {
  // Windows can walk a stack only through functions that have unwind tables.
  flags: ['-funwind-tables', '-DNAPI_EXTERN=__declspec(dllimport)'],
  anyCompiler: false,
  link: (cc, objects) => linkForWindows(cc, objects, ['/dll', '/entry:DllMain'], 'ringkex.node'),
};
