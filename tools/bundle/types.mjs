/**
 * dist/types: one set of declarations, as CommonJS, under ES modules that re-export it. As at run
 * time, `import` and `require` then mean the same classes.
 */
import { posix } from 'node:path';
import ts from 'typescript';
import { ENTRIES, FALLBACKS, sourceOf } from '../lib/entries.mjs';
import { fromRoot } from '../lib/project.mjs';

/** Keys have a `Symbol.dispose` method, which must not oblige users to change their `lib`. */
const LIBRARIES = '/// <reference lib="esnext.disposable" />\n';

/** TypeScript 5.0 and 5.1 have no such library. This merges with it, where there is one. */
const DISPOSAL = `interface SymbolConstructor {
  readonly dispose: unique symbol;
  readonly asyncDispose: unique symbol;
}
`;

/** A typed array or a view, with the type of its buffer. */
const WITH_BUFFER =
  /\b((?:Big)?(?:Int|Uint|Float)\d+(?:Clamped)?Array|DataView|ArrayBufferView)<\w+>/g;

/** @type {() => Map<string, string>} */
function declareAll() {
  const { config } = ts.readConfigFile(fromRoot('tsconfig.json'), ts.sys.readFile);
  const { options } = ts.convertCompilerOptionsFromJson(config.compilerOptions, fromRoot());
  const program = ts.createProgram(
    ENTRIES.map((name) => fromRoot(`ts/${sourceOf(name)}.ts`)),
    {
      ...options,
      ...{ noEmit: false, declaration: true, emitDeclarationOnly: true, noCheck: true },
      stripInternal: true,
      ...{ types: [], rootDir: fromRoot('ts'), outDir: '/', newLine: ts.NewLineKind.LineFeed },
    },
  );
  const declarations = new Map();
  const { diagnostics } = program.emit(undefined, (path, text) => declarations.set(path, text));
  if (diagnostics.length > 0) {
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  }
  return declarations;
}

/** @type {() => Record<string, string>} */
export function buildTypes() {
  const declarations = declareAll();
  /** @type {Record<string, string>} */
  const files = { 'package.json': '{ "type": "commonjs" }\n' };

  /** Takes only the declarations that an entry point reaches. @type {(file: string) => void} */
  const add = (file) => {
    if (file in files) return;
    const text = declarations.get(`/${file}`);
    if (text === undefined) throw new Error(`TypeScript did not write ${file}`);
    files[file] = /Symbol\.(dispose|asyncDispose)/.test(text) ? LIBRARIES + text : text;
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      add(posix.join(posix.dirname(file), fileName.replace(/\.js$/, '.d.ts')));
    }
  };
  for (const name of ENTRIES) {
    add(`${sourceOf(name)}.d.ts`);
    files[`${name}.d.ts`] = `export * from './${sourceOf(name)}.js';\n`;
    files[`${name}.d.mts`] = `export * from './${name}.js';\n`;
  }
  for (const name of FALLBACKS) files[`${name}.d.ts`] = files[`${name}.d.mts`] = 'export {};\n';
  return files;
}

/**
 * dist/types-5.0: the same for TypeScript 5.0 to 5.6. Those do not tell one kind of buffer from
 * another, in their own libraries either, so nothing is lost with the type argument.
 * @type {(types: Record<string, string>) => Record<string, string>}
 */
export function forOldCompilers(types) {
  const lowered = Object.entries(types).map(([file, text]) => {
    const disposal = posix.relative(posix.dirname(file), 'disposal.d.ts');
    const reference = `/// <reference path="${disposal}" />\n`;
    return [file, text.replace(LIBRARIES, reference).replace(WITH_BUFFER, '$1')];
  });
  return { ...Object.fromEntries(lowered), 'disposal.d.ts': DISPOSAL };
}
