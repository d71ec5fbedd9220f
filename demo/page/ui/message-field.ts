/** A field for a message. It states its limit, and never cuts what is typed or pasted. */
import { utf8 } from '../../protocol/bytes.mjs';
import { MAX_MESSAGE_BYTES } from '../../protocol/text.mjs';
import { byId, setText } from './dom.js';
import { count } from './format.js';

/** Returns a function that gives the text, or undefined after pointing out that it is too long. */
export function startMessageField(id: string): () => string | undefined {
  const field = byId<HTMLTextAreaElement>(id);

  function measure(): boolean {
    const { length } = utf8(field.value);
    const fits = length <= MAX_MESSAGE_BYTES;
    const used = `${count(length)} of ${count(MAX_MESSAGE_BYTES)} bytes`;
    setText(`${id}-size`, fits ? used : `${used}: too long to send`);
    field.ariaInvalid = `${!fits}`;
    return fits;
  }

  field.addEventListener('input', measure);
  measure();
  return () => {
    if (measure()) return field.value;
    field.focus();
    return undefined;
  };
}
