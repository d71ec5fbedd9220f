/** A field for a message. It states its limit, and never cuts what is typed or pasted. */
import { utf8 } from '../../protocol/bytes.mjs';
import { MAX_MESSAGE_BYTES } from '../../protocol/text.mjs';
import { byId, setText } from './dom.js';
import { codePoint, count } from './format.js';

/** With the u flag, a whole pair is one character outside this range. */
const LONE_SURROGATE = /[\ud800-\udfff]/u;

/** Why the text cannot be sent, if it cannot. */
function problemWith(text: string, bytes: number): string | undefined {
  if (bytes > MAX_MESSAGE_BYTES) return 'too long to send';
  const half = LONE_SURROGATE.exec(text);
  if (!half) return undefined;
  const position = count([...text.slice(0, half.index)].length + 1);
  return `cannot be sent, as character ${position} is only half of one (${codePoint(half[0])})`;
}

/** Returns a function that gives the text, or undefined after pointing out what is wrong with it. */
export function startMessageField(id: string): () => string | undefined {
  const field = byId<HTMLTextAreaElement>(id);

  function measure(): boolean {
    const { length } = utf8(field.value);
    const problem = problemWith(field.value, length);
    const used = `${count(length)} of ${count(MAX_MESSAGE_BYTES)} bytes`;
    setText(`${id}-size`, problem ? `${used}: ${problem}` : used);
    field.ariaInvalid = `${Boolean(problem)}`;
    return !problem;
  }

  field.addEventListener('input', measure);
  measure();
  return () => {
    if (measure()) return field.value;
    field.focus();
    return undefined;
  };
}
