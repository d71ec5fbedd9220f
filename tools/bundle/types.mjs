/**
 * dist/types: one set of declarations, for TypeScript 5.0 and later. They are CommonJS, under ES
 * modules that re-export them, so a key's type is the same by `import` and by `require`.
 */
import { posix } from 'node:path';
import ts from 'typescript';
import { ENTRIES, FALLBACKS, sourceOf } from '../lib/entries.mjs';
import { fromRoot } from '../lib/project.mjs';

/**
 * Keys have a `Symbol.dispose` method, which must not oblige users to change their `lib`. This
 * merges with the library that declares it, which TypeScript 5.0 and 5.1 lack.
 */
const DISPOSAL = `interface SymbolConstructor {
  readonly dispose: unique symbol;
}
interface Disposable {
  [Symbol.dispose](): void;
}
`;

/**
 * Before TypeScript 5.7, a typed array takes no type argument. `ReturnType<typeof Uint8Array.of>`
 * is `Uint8Array` there, and `Uint8Array<ArrayBuffer>` from then on.
 * @type {(array: ts.Identifier, buffer: ts.TypeNode) => ts.TypeNode}
 */
function portableArrayType(array, buffer) {
  const { createTypeReferenceNode: named, ...make } = ts.factory;
  const own = named('ReturnType', [
    make.createTypeQueryNode(make.createQualifiedName(array, 'of')),
  ]);
  const name = ts.isTypeReferenceNode(buffer) && buffer.typeName;
  if (name && ts.isIdentifier(name) && name.text === 'ArrayBuffer') return own;
  return make.createConditionalTypeNode(buffer, named('ArrayBuffer'), own, named(array));
}

/** @type {ts.TransformerFactory<ts.SourceFile | ts.Bundle>} */
const withPortableArrays = (context) => {
  /** @type {(node: ts.Node) => ts.Node} */
  const visit = (node) => {
    if (ts.isTypeReferenceNode(node) && ts.isIdentifier(node.typeName)) {
      const [buffer] = node.typeArguments ?? [];
      if (buffer && /\dArray$/.test(node.typeName.text))
        return portableArrayType(node.typeName, buffer);
    }
    return ts.visitEachChild(node, visit, context);
  };
  return (file) => /** @type {ts.SourceFile} */ (visit(file));
};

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
  const { diagnostics } = program.emit(
    undefined,
    (path, text) => declarations.set(path, text),
    undefined,
    true,
    { afterDeclarations: [withPortableArrays] },
  );
  if (diagnostics.length > 0) {
    throw new Error(ts.formatDiagnostics(diagnostics, ts.createCompilerHost(options)));
  }
  return declarations;
}

/** @type {() => Record<string, string>} */
export function buildTypes() {
  const declarations = declareAll();
  /** @type {Record<string, string>} */
  const files = { 'package.json': '{ "type": "commonjs" }\n', 'disposal.d.ts': DISPOSAL };

  /** Takes only the declarations that an entry point reaches. @type {(file: string) => void} */
  const add = (file) => {
    if (file in files) return;
    const text = declarations.get(`/${file}`);
    if (text === undefined) throw new Error(`TypeScript did not write ${file}`);
    files[file] = text;
    for (const { fileName } of ts.preProcessFile(text).importedFiles) {
      add(posix.join(posix.dirname(file), fileName.replace(/\.js$/, '.d.ts')));
    }
  };
  for (const name of ENTRIES) {
    add(`${sourceOf(name)}.d.ts`);
    files[`entry/${name}.d.ts`] =
      `/// <reference path="../disposal.d.ts" />\nexport * from '../${sourceOf(name)}.js';\n`;
    files[`entry/${name}.d.mts`] = `export * from './${name}.js';\n`;
  }
  for (const name of FALLBACKS) {
    files[`entry/${name}.d.ts`] = files[`entry/${name}.d.mts`] = 'export {};\n';
  }
  return files;
}
