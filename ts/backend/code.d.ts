/** The type of `#code/<module>`, which the build writes in a form for each kind of host. */
import type { Code } from './registry.js';

declare const code: Code;
export default code;
