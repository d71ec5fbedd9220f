/** The text boxes that hold the factors and the product. */
import { byId, setText } from '../ui/dom.js';
import { count, plural, reasonOf } from '../ui/format.js';
import { parseList } from './parse-list.js';

export const list = (name: string) => byId<HTMLTextAreaElement>(`${name}-list`);

/** A box grows to show a text of up to this many characters whole. A longer one scrolls. */
const SHOWN_WHOLE = 500;

/** The styles size the box by an unseen copy of its text. */
function fit(box: HTMLTextAreaElement): void {
  box.parentElement!.dataset.text = box.value.length <= SHOWN_WHOLE ? box.value : '';
}

const coefficients = (length: number) => plural(length, 'coefficient');

/** Reads a factor, and shows beside it the coefficients that were read, or what is wrong. */
export function readFactor(name: string, n = Infinity): bigint[] | undefined {
  const box = list(name);
  fit(box);
  let values: bigint[] | undefined;
  let problem = '';
  try {
    values = parseList(box.value);
    if (values.length > n)
      problem = `There are ${coefficients(values.length)}, but n is ${count(n)}.`;
  } catch (error) {
    problem = reasonOf(error);
  }
  setText(`${name}-count`, values ? `${coefficients(values.length)} read` : 'Not read');
  byId<HTMLInputElement>(`${name}-read`).value = values?.join(', ') ?? '';
  setText(`${name}-error`, problem);
  box.ariaInvalid = `${Boolean(problem)}`;
  return problem ? undefined : values;
}

export function showProduct(values: bigint[]): void {
  list('product').value = values.join(', ');
  fit(list('product'));
  setText('product-count', values.length ? coefficients(values.length) : 'No product');
}
