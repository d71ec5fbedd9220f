/** The ways in which a list can be read as two polynomials. Each gives a sentence, or nothing. */
import type { Unwrapped } from './list-wrapping.js';
import { quoted } from './typed-text.js';

type Doubt = (list: Unwrapped) => string | undefined;

/** What stands between separators. After a comma, a sign may stand apart from its number. */
export const entriesOf = (text: string): string[] =>
  text
    .replace(/(?<=[,;] *[+-]) +(?=\w+ *(?:[,;]|$))|(?<=^[+-]) +(?=\w+ *[,;])/g, '')
    .split(/[\s,;]+/)
    .filter(Boolean);

const brackets: Doubt = ({ body }) => {
  const number = /(?<![\w)])\([\d.]+(,\d{3})*\)(?!\s*\[)/.exec(body)?.[0];
  if (number) {
    return `${quoted(number)} may be a negative number, as in accounts. Use a minus sign, or drop the brackets.`;
  }
  const [opened, closed] = [/[([{]/, /[)\]}]/].map((bracket) => body.split(bracket).length - 1);
  if (opened !== closed) return 'A bracket has no partner, so the list may have been cut short.';
  if (!opened) return undefined;
  return 'This is a nested list, or has more in it than one list. Give one flat list, such as [3, -1, 4].';
};

/** 1,234,567, or India's 12,34,567. */
const COMMA_THOUSANDS = /^[+-]?(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d*)?$/;

const commas: Doubt = ({ body, bracketed }) => {
  const runs = body.split(/,?[\s;]+|,$/).filter(Boolean);
  // This is how JSON writes a list.
  if (bracketed && runs.length === 1) return undefined;
  const thousands = runs.find((run) => COMMA_THOUSANDS.test(run));
  if (thousands) {
    return `${quoted(thousands)} may be one number or several. Drop its commas, or put a space after each.`;
  }
  const decimal = runs.find((run) => /^[+-]?\d+,\d+$/.test(run));
  if (!decimal || runs.length === 1 || /,\s/.test(body)) return undefined;
  return `${quoted(decimal)} may be a decimal, two coefficients, or an index and a value. Give the values alone, with a space after each comma.`;
};

const spaces: Doubt = ({ body }) => {
  const groups = body.match(/(?<![\w.])[1-9]\d{0,2}(?:[ \u00a0\u2009\u202f]\d{3})+(?!\w)/g);
  // Where plain spaces are the only separator, they are taken for one, unless 1 000 gives it away.
  const separated = /[,;\t]/.test(body.trim());
  const group = groups?.find((digits) => separated || /[^\d ]| 0/.test(digits));
  return group && `${quoted(group)} may be one number or several. Drop its spaces, or use commas.`;
};

const emptyCell: Doubt = ({ body }) => {
  const cells = body.trimEnd();
  const gaps = [/^\s*[,;]|[,;]\s*[,;]/];
  // A spreadsheet puts tabs between the cells of a row, and line breaks between those of a column.
  if (!/[,;]/.test(cells)) gaps.push(/^ *\t|\S *\t *\t/, /\n[ \t]*\n|^ *\n(?=.*\n)/);
  const gap = gaps.map((pattern) => pattern.exec(cells)).find(Boolean);
  if (!gap) return undefined;
  const position = entriesOf(cells.slice(0, gap.index + 1)).length + 1;
  return `Entry ${position} is empty. Write 0 there, or close the gap.`;
};

const table: Doubt = ({ body, bracketed }) => {
  const rowsBy = (separator: RegExp) =>
    body
      .split(separator)
      .map(entriesOf)
      .filter((row) => row.length > 0);
  const isTable = (rows: string[][]) => rows.length > 1 && rows.some((row) => row.length > 1);
  const rows = rowsBy(/[\n;]/);
  if (!isTable(rows)) return undefined;
  const counts = (from: number) => rows.every((row, i) => parseInt(row[0]!) === from + i);
  if (rows.every((row) => row.length === 2) && (counts(0) || counts(1))) {
    return 'The first column looks like an index. Give the column of values alone.';
  }
  const wrapped = bracketed || !/[^,\s][ \t]*\n/.test(body.trim());
  if (wrapped && !isTable(rowsBy(/;/))) return undefined;
  return `This is a table of ${rows.length} rows. Give one row or one column, or if it is one list, put commas between all its entries.`;
};

/** The first doubt about a list, if there is any. */
export function doubtAbout(list: Unwrapped): string | undefined {
  for (const check of [brackets, commas, spaces, emptyCell, table]) {
    const doubt = check(list);
    if (doubt) return doubt;
  }
  return undefined;
}
