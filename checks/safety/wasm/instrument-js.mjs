/**
 * What instrument.mjs does for a WASM module, this does for a js module. Every
 * condition, index, address and operand of a division is reported, and is otherwise left as it is.
 */
import ts from 'typescript';

const { SyntaxKind: Kind } = ts;

const SHORT_CIRCUITS = ['&&', '||', '??', '&&=', '||=', '??='];
const DIVISIONS = ['/', '%', '/=', '%='];
const VIEWS = Object.getOwnPropertyNames(globalThis).filter((name) =>
  /\dArray$|^DataView$/.test(name),
);

/** The parts of a node that must not depend on a secret, by kind. */
function watchedIn(node) {
  if (ts.isIfStatement(node) || ts.isWhileStatement(node) || ts.isDoStatement(node)) {
    return { branch: [node.expression] };
  }
  if (ts.isConditionalExpression(node) || ts.isForStatement(node)) {
    return { branch: [node.condition] };
  }
  if (ts.isSwitchStatement(node)) return { case: [node.expression] };
  if (ts.isElementAccessExpression(node)) return { address: [node.argumentExpression] };
  if (ts.isBinaryExpression(node)) {
    const operator = ts.tokenToString(node.operatorToken.kind);
    if (SHORT_CIRCUITS.includes(operator)) return { branch: [node.left] };
    if (DIVISIONS.includes(operator)) return { division: [node.left, node.right] };
  }
  const method = methodOf(node);
  if (/^[gs]et(Int|Uint|Float)\d+$/.test(method)) return { address: [node.arguments[0]] };
  if (method === 'copyWithin') return { address: node.arguments };
  if (method === 'fill') return { address: node.arguments.slice(1) };
  return {};
}

const methodOf = (node) =>
  ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)
    ? node.expression.name.text
    : '';

/** The functions that the copy calls. Each that reports a value returns it. */
function hooksFor({ see, stored }) {
  const bits = new DataView(new ArrayBuffer(8));
  const whole = (site, value) => (see(site, value), value);
  return {
    branch: (site, value) => (see(site, value ? 1 : 0), value),
    case: whole,
    address: whole,
    division(site, value) {
      bits.setFloat64(0, value);
      see(site, bits.getInt32(0));
      see(site, bits.getInt32(4));
      return value;
    },
    // A 64-bit word is stored in halves, and the tracer looks for whole ones.
    stored: (address) => stored(address & ~7, 8),
  };
}

/** Returns the copy, as a Tracer takes it. */
export function instrumentJs(text) {
  const file = ts.createSourceFile('module.js', text, ts.ScriptTarget.Latest);
  const sites = [];

  const probed = (kind, node) => {
    const { line, character } = file.getLineAndCharacterOfPosition(node.getStart(file));
    const place = `at line ${line + 1}, column ${character + 1}`;
    const site = sites.push({ kind: kind === 'case' ? 'branch' : kind, place }) - 1;
    return ` $hooks.${kind}(${site}, (${visit(node)}))`;
  };

  function visit(node) {
    if (node.kind === Kind.ExportDeclaration) {
      return `;return ${node.exportClause.elements[0].propertyName.text};`;
    }
    const [[kind, watched = []] = []] = Object.entries(watchedIn(node));
    if (/^set(Int|Uint|Float)\d+$/.test(methodOf(node))) {
      const [address, ...rest] = node.arguments;
      const call = `${visit(node.expression)}($open[$depth++] = ${probed(kind, address)}, ${rest.map(visit)})`;
      return ` $hooks.stored((${call}, $open[--$depth]))`;
    }
    let result = '';
    let done = node.pos;
    ts.forEachChild(node, (child) => {
      result += text.slice(done, child.pos);
      result += watched.includes(child) ? probed(kind, child) : visit(child);
      done = child.end;
    });
    return result + text.slice(done, node.end);
  }

  // $open holds the addresses of the stores whose values are still being computed.
  const body = `const $open = []; let $depth = 0;\n${visit(file)}`;
  const load = new Function('$hooks', ...VIEWS, body);
  return {
    sites,
    start(probe) {
      const buffers = new Set();
      const noting = (name) =>
        function (...args) {
          const view = new globalThis[name](...args);
          buffers.add(view.buffer);
          return view;
        };
      const { exports, stack } = load(hooksFor(probe), ...VIEWS.map(noting))();
      buffers.delete(exports.memory.buffer);
      return { exports, stack, otherBuffers: [...buffers] };
    },
  };
}
