/** The chat over WebSockets, and its page. It needs `npm install ws`, and keeps its key in the current folder. */
import { serveSite } from '../common/site.mjs';
import { join, key } from './room.mjs';

serveSite(new URL('.', import.meta.url), key.publicKey, join);
