/** Key exchanges from the research literature. Neither is a standard: use `xwing` or ML-KEM. */
export { newhope } from './newhope.js';
export { nttru } from './nttru.js';
