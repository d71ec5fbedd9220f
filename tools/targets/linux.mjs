/** How an addon for Linux is compiled and linked. */
import { link } from '../compile/compile.mjs';

/** @type {import('./addon.mjs').System} */
export default {
  flags: ['-fPIC', '-fvisibility=hidden'],
  anyCompiler: true,
  // Binding a symbol at its first call would save registers on the stack, deeper than it is wiped.
  link: (cc, objects, flags) =>
    link(cc, objects, [...flags, '-shared', '-Wl,-z,noexecstack,-z,relro,-z,now'], '.node'),
};
