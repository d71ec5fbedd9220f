/** Rewrites the expressions that wasm2js writes. */

/** @typedef {import('typescript').Node} Node */

const ACCESSORS = new Map([
  ['HEAP16', 'Int16'],
  ['HEAPU16', 'Uint16'],
  ['HEAP32', 'Int32'],
  ['HEAPU32', 'Uint32'],
  ['HEAPF32', 'Float32'],
  ['HEAPF64', 'Float64'],
]);

/**
 * Turns each access wider than a byte, such as `HEAP32[p >> 2]`, into one through a DataView.
 * That works at any alignment and, as WASM does, throws outside the memory: a typed array would
 * let an overflowing stack pass in silence. A constant address is aligned and inside, so an
 * integer's access to one stays as it is.
 * @type {(text: string) => Promise<string>}
 */
export async function rewrite(text) {
  const { default: ts } = await import('typescript');
  const file = ts.createSourceFile('module.js', text, ts.ScriptTarget.Latest);

  /** @type {(index: Node, size: number) => string} */
  const addressOf = (index, size) => {
    if (ts.isNumericLiteral(index)) return String(Number(index.text) * size);
    const shifted =
      ts.isBinaryExpression(index) &&
      index.operatorToken.getText(file) === '>>' &&
      2 ** Number(index.right.getText(file)) === size;
    if (!shifted) throw new Error(`wasm2js wrote an unexpected index: ${index.getText(file)}`);
    return ts.isIdentifier(index.left) ? index.left.text : `(${visit(index.left)}) | 0`;
  };

  /** @type {(node: Node) => string | undefined} */
  const throughDataView = (node) => {
    const stores =
      ts.isBinaryExpression(node) && node.operatorToken.kind === ts.SyntaxKind.EqualsToken;
    const place = stores ? node.left : node;
    if (!ts.isElementAccessExpression(place)) return undefined;
    const type = ACCESSORS.get(place.expression.getText(file));
    const index = place.argumentExpression;
    if (!type || (ts.isNumericLiteral(index) && !type.startsWith('Float'))) return undefined;
    const address = addressOf(index, Number(type.slice(-2)) / 8);
    return stores
      ? ` view.set${type}(${address}, ${visit(node.right)}, true)`
      : ` view.get${type}(${address}, true)`;
  };

  /**
   * Drops a mask that clears only bits which the shift after it loses. wasm2js puts one on each
   * half of a rotation, and an engine then does not see that one instruction would do.
   * @type {(node: Node) => string | undefined}
   */
  const withoutIdleMask = (node) => {
    if (!ts.isBinaryExpression(node) || !ts.isParenthesizedExpression(node.left)) return undefined;
    const masked = node.left.expression;
    if (!ts.isBinaryExpression(masked) || masked.operatorToken.getText(file) !== '&')
      return undefined;
    const shift = node.operatorToken.getText(file);
    const [mask, bits] = [Number(masked.right.getText(file)), Number(node.right.getText(file))];
    const idle = shift === '<<' ? ~mask << bits === 0 : shift === '>>>' && ~mask >>> bits === 0;
    return idle && Number.isInteger(mask + bits)
      ? ` (${visit(masked.left)}) ${shift} ${bits}`
      : undefined;
  };

  /**
   * wasm2js carries between the halves of a 64-bit sum with `a < b ? x + 1 | 0 : x`, which is a
   * branch on the operands. This adds the comparison instead.
   * @type {(node: Node) => string | undefined}
   */
  const carryWithoutBranch = (node) => {
    if (!ts.isConditionalExpression(node)) return undefined;
    const { condition, whenTrue, whenFalse } = node;
    const compares =
      ts.isBinaryExpression(condition) && /^[<>]=?$/.test(condition.operatorToken.getText(file));
    if (!compares || !ts.isIdentifier(whenFalse)) return undefined;
    if (whenTrue.getText(file) !== `${whenFalse.text} + 1 | 0`) return undefined;
    return ` ${whenFalse.text} + ((${visit(condition)}) | 0) | 0`;
  };

  /** @type {(node: Node) => string} */
  const visit = (node) => {
    const replacement = throughDataView(node) ?? withoutIdleMask(node) ?? carryWithoutBranch(node);
    if (replacement) return replacement;
    let result = '';
    let done = node.pos;
    ts.forEachChild(node, (child) => {
      result += text.slice(done, child.pos) + visit(child);
      done = child.end;
    });
    return result + text.slice(done, node.end);
  };
  return visit(file);
}
