/**
 * Not an entry point: the names that several of them export. Node's ES modules take these from one
 * file, so that a user's `export *` from two entry points does not find them ambiguous and drop them.
 */
export { backend, init } from './select.js';
export { RingkexError } from '../check/errors.js';
