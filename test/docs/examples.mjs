/** The JavaScript examples of a Markdown page. */

const BLOCK = /(^<!-- not run\b.*-->\s*)?^( *)```(?:js|javascript)\n([^]*?)^ *```/gm;
const PRINTS = /^ *console\.log\(.*\); \/\/ (.*)$/gm;

/**
 * Each block, unless `<!-- not run: the reason -->` stands above it. A line that ends
 * `console.log(...); // text` promises to print that text.
 */
export function examplesOf(markdown) {
  const text = markdown.replaceAll('\r\n', '\n');
  return [...text.matchAll(BLOCK)]
    .filter(([, optedOut]) => !optedOut)
    .map(({ 3: code, index }) => ({
      line: text.slice(0, index).split('\n').length,
      code,
      promised: [...code.matchAll(PRINTS)].map(([, printed]) => printed),
    }));
}

/** The promised lines that are not in the output, in their order. */
export function unkept(promised, output) {
  const lines = output.split(/\r?\n/);
  let from = 0;
  return promised.filter((line) => {
    const at = lines.indexOf(line, from);
    if (at >= 0) from = at + 1;
    return at < 0;
  });
}
