/** How an addon for Linux is compiled and linked. */
import { link } from '../compile/compile.mjs';

/** @type {import('./addon.mjs').System} */
export default {
  flags: ['-fPIC', '-fvisibility=hidden'],
  anyCompiler: true,
  link: (cc, objects, flags) =>
    link(cc, objects, [...flags, '-shared', '-Wl,-z,noexecstack,-z,relro'], '.node'),
};
