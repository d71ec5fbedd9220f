/** The project's import graph, from JavaScript's relative imports and C's quoted includes. */
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { posix } from 'node:path';
import ts from 'typescript';
import { fromRoot } from '../../tools/lib/project.mjs';

const NOT_OURS = ['.git', 'node_modules', 'build', 'dist', 'target', 'modules'];

const sourcesIn = (folder) =>
  readdirSync(fromRoot(folder), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(folder, entry.name);
    if (entry.isDirectory()) return NOT_OURS.includes(entry.name) ? [] : sourcesIn(path);
    return /\.([cm]?js|ts|[ch]|inc)$/.test(path) ? [path] : [];
  });

function importsOf(file) {
  const text = readFileSync(fromRoot(file), 'utf8');
  const beside = (name) => posix.join(posix.dirname(file), name);
  if (/(js|ts)$/.test(file)) {
    const { importedFiles } = ts.preProcessFile(text, true, true);
    const names = importedFiles.map(({ fileName }) => fileName).filter((name) => name[0] === '.');
    return names.map((name) => beside(file.endsWith('.ts') ? name.replace(/\.js$/, '.ts') : name));
  }
  return [...text.matchAll(/^\s*#\s*include\s+"([^"]+)"/gm)].flatMap(
    ([, name]) => [beside(name), `core-c/${name}`].find((path) => existsSync(fromRoot(path))) ?? [],
  );
}

/** Pairs of paths from the root: the importer, and what it imports. */
export const projectImports = () =>
  sourcesIn('.').flatMap((file) => importsOf(file).map((imported) => [file, imported]));

/**
 * The import cycles that include a folder. Each import is counted where its two paths first differ,
 * so ts/kem/kem.ts importing ts/check/bytes.ts is an edge from ts/kem/ to ts/check/.
 */
export function folderCycles(imports) {
  const edges = new Map();
  for (const ends of imports) {
    const paths = ends.map((path) => path.split('/'));
    const depth = paths[0].findIndex((name, i) => name !== paths[1][i]);
    const [from, to] = paths.map(
      (names) => names.slice(0, depth + 1).join('/') + (names.length > depth + 1 ? '/' : ''),
    );
    edges.set(from, (edges.get(from) ?? new Set()).add(to));
  }
  function wayBack(start) {
    const ways = new Map([[start, [start]]]);
    for (const [node, way] of ways) {
      for (const next of edges.get(node) ?? []) {
        if (next === start) return [[...way, start].join(' -> ')];
        if (!ways.has(next)) ways.set(next, [...way, next]);
      }
    }
    return [];
  }
  return [...edges.keys()].filter((node) => node.endsWith('/')).flatMap(wayBack);
}

const SHIPPED = ['core-c', 'wasm', 'native-node', 'ts', 'examples'];

/** The imports from shipped code or examples into a folder that is not shipped. */
export function escapes(imports) {
  const isShipped = (path) => SHIPPED.includes(path.split('/')[0]);
  return imports.filter(([from, to]) => isShipped(from) && !isShipped(to));
}

const SEPARATE = ['test', 'checks', 'bench'];

/** The imports that reach into test/, checks/ or bench/ from outside. Shared code is in support/. */
export function crossImports(imports) {
  const top = (path) => path.split('/')[0];
  return imports.filter(([from, to]) => SEPARATE.includes(top(to)) && top(from) !== top(to));
}
