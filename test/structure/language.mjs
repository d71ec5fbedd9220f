/**
 * The oldest language that the shipped JavaScript needs: the built-ins of ES2020, and the syntax of
 * ES2021 with class fields and private members. Safari 15 has all that, and so has Hermes after
 * React Native's Babel preset. Nothing is lowered in the build, as a private field would become a
 * look-up in a WeakMap on every host.
 */
import { readFileSync, readdirSync } from 'node:fs';
import { Linter } from 'eslint';
import globals from 'globals';
import { fromRoot } from '../../tools/lib/project.mjs';

const LIBRARIES = fromRoot('node_modules/typescript/lib');

/** The methods that TypeScript's matching libraries declare. */
const methodsIn = (pattern) =>
  readdirSync(LIBRARIES)
    .filter((file) => pattern.test(file) && !/intl|sharedmemory|disposable/.test(file))
    .flatMap((file) => [...readFileSync(`${LIBRARIES}/${file}`, 'utf8').matchAll(/^ +(\w+)[<(]/gm)])
    .map(([, name]) => name);

/**
 * Methods are told by name. That misses the iterator helpers, such as `keys().map()`, which share
 * the arrays' names: the `lib` of tsconfig.json keeps those out.
 */
const OLD_METHODS = new Set(methodsIn(/^lib\.es(5|201\d|2020)\./));
const NEW_METHODS = methodsIn(/^lib\.es(202[1-9]|next)\.(?!iterator)/).filter(
  (name) => !OLD_METHODS.has(name),
);

/** Edge runtimes refuse a mention of the first two. Hermes and ordinary pages lack the others. */
const WITHHELD = ['eval', 'Function', 'Atomics', 'SharedArrayBuffer', 'Intl'];

/** Timers are in every host that has a network, and WebAssembly is used once it has been probed. */
const FROM_THE_HOST = ['setTimeout', 'clearTimeout', 'WebAssembly'];

/** Each is read from `globalThis`, by code that copes with its absence. */
const OPTIONAL = [
  'crypto',
  'process',
  'TextEncoder',
  'TextDecoder',
  'MessageChannel',
  'ReadableStream',
  'WritableStream',
];

const oneOf = (names) => `/^(${[...new Set(names)].join('|')})$/`;

const REFUSED = {
  StaticBlock: "React Native's preset refuses a static block",
  'AwaitExpression:not(:function *), ForOfStatement[await=true]:not(:function *)':
    'CommonJS has no top-level await',
  'MetaProperty[meta.name="import"], ImportExpression': 'Hermes has no import.meta or import()',
  'Literal[regex.pattern=/\\(\\?<[=!]/], Literal[regex.flags=/d/]':
    'Safari 15 has no lookbehind, and Hermes no d flag',
  [`CallExpression > MemberExpression.callee[computed=false] > Identifier.property[name=${oneOf(NEW_METHODS)}]`]:
    'this method is newer than ES2020',
  [`MemberExpression[object.name="globalThis"][computed=false]:not([property.name=${oneOf(OPTIONAL)}])`]:
    'some hosts lack this global',
};

const linter = new Linter();

/** What `text` needs beyond that level. `extra` are the further globals of its host. */
export function findingsIn(text, { sourceType = 'module', extra = [] } = {}) {
  const config = {
    linterOptions: { noInlineConfig: true },
    languageOptions: {
      ecmaVersion: 2022,
      sourceType,
      globals: Object.fromEntries([
        ...Object.keys(globals.es2022).map((name) => [
          name,
          name in globals.es2020 ? false : 'off',
        ]),
        ...WITHHELD.map((name) => [name, 'off']),
        ...[...FROM_THE_HOST, ...extra].map((name) => [name, false]),
      ]),
    },
    rules: {
      'no-undef': 'error',
      'no-restricted-syntax': [
        'error',
        ...Object.entries(REFUSED).map(([selector, message]) => ({ selector, message })),
      ],
    },
  };
  const lines = text.split('\n');
  return linter
    .verify(text, config)
    .filter(({ severity }) => severity === 2)
    .map(({ line, column, message }) => {
      return `${line}: ${message}: ${lines[line - 1].slice(column - 1, column + 39)}`;
    });
}
