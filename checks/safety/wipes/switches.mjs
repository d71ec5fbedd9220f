/** Finds every wipe in the TypeScript, and bundles a copy in which each can be switched off. */
import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import ts from 'typescript';
import { ENTRIES, sourceOf } from '../../../tools/lib/entries.mjs';
import { filesIn, fromRoot } from '../../../tools/lib/project.mjs';

const WIPER = /^(wipe|destroy)/;

function nodesOf(node, found = []) {
  found.push(node);
  ts.forEachChild(node, (child) => void nodesOf(child, found));
  return found;
}

const isZeroFill = (node) =>
  ts.isCallExpression(node) &&
  ts.isPropertyAccessExpression(node.expression) &&
  node.expression.name.text === 'fill' &&
  /^0n?$/.test(node.arguments[0]?.getText());

/** Whether a function is like `wipeAfter(secret, use)`: it calls `use(secret)`, then wipes the secret. */
function isWipeAfter(node) {
  if (!ts.isFunctionDeclaration(node) || node.parameters.length !== 2) return false;
  const [secret, use] = node.parameters.map(({ name }) => name.getText());
  const text = node.getText();
  return (
    text.includes(`${use}(${secret})`) &&
    (nodesOf(node).some(isZeroFill) || text.includes(`wipe(${secret})`))
  );
}

/**
 * If this name is a wipe, returns `(off) => text`: what to write in its place, given the condition
 * that switches it off. `valueOf` is the method that does nothing and returns its object.
 */
function switchFor(node, wipeAfters) {
  if (!ts.isIdentifier(node)) return undefined;
  const { parent, text } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node) {
    const called = ts.isCallExpression(parent.parent) && parent.parent.expression === parent;
    if (!called || !(WIPER.test(text) || isZeroFill(parent.parent))) return undefined;
    return (off) => `${parent.questionDotToken ? '' : '?.'}[${off} ? 'valueOf' : '${text}']`;
  }
  if (!ts.isCallExpression(parent)) return undefined;
  if (wipeAfters.has(text)) return (off) => `(${off} ? (secret, use) => use(secret) : ${text})`;
  return WIPER.test(text) ? (off) => `(${off} ? () => {} : ${text})` : undefined;
}

/**
 * Writes the bundle, which asks `globalThis.skipsWipe(index)` at each wipe, and resolves to where
 * the wipes are. The generated bindings are left alone: test/safety/wiping.test.mjs checks each of those.
 * So are the channel's transports, which see only ciphertext, and whose `destroy` closes a socket.
 */
export async function bundleWithSwitches(outfile) {
  const sources = filesIn(fromRoot('ts'))
    .filter((file) => !/^(generated|channel\/transports)\//.test(file))
    .map((file) => {
      const text = readFileSync(fromRoot('ts', file), 'utf8');
      return {
        file,
        text,
        nodes: nodesOf(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true)),
      };
    });
  const wipeAfters = new Set(
    sources.flatMap(({ nodes }) => nodes.filter(isWipeAfter).map(({ name }) => name.text)),
  );

  const wipes = [];
  const switched = new Map();
  for (const { file, text, nodes } of sources) {
    let [contents, copied] = ['', 0];
    for (const node of nodes
      .filter((each) => switchFor(each, wipeAfters))
      .sort((a, b) => a.end - b.end)) {
      const start = node.getStart();
      const before = text.slice(copied, start).replace(/(?<!\?)\.$/, '');
      contents += before + switchFor(node, wipeAfters)(`globalThis.skipsWipe(${wipes.length})`);
      copied = node.end;
      const { line, character } = node.getSourceFile().getLineAndCharacterOfPosition(start);
      wipes.push(`${node.text} at ts/${file}:${line + 1}:${character + 1}`);
    }
    switched.set(fromRoot('ts', file), contents + text.slice(copied));
  }

  const serve = ({ path }) =>
    switched.has(path) ? { contents: switched.get(path), loader: 'ts' } : undefined;
  await build({
    stdin: {
      contents: ENTRIES.map((name) => `export * from './${sourceOf(name)}.js';`).join('\n'),
      resolveDir: fromRoot('ts'),
    },
    outfile,
    bundle: true,
    format: 'esm',
    target: 'es2022',
    platform: 'node',
    banner: {
      js: "import { createRequire } from 'node:module'; const require = createRequire(import.meta.url);",
    },
    plugins: [{ name: 'switches', setup: ({ onLoad }) => onLoad({ filter: /\.ts$/ }, serve) }],
  });
  return wipes;
}
