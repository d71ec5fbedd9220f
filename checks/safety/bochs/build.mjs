/** Links a subject's objects into a program for the bare machine that Bochs emulates. */
import { compile, link } from '../../../tools/compile/compile.mjs';
import { readFileSync } from 'node:fs';
import { digest, fromRoot } from '../../../tools/lib/project.mjs';
import { compileFor, compileHost } from '../native/builds.mjs';

const RUNTIME = ['boot.S', 'machine.c', 'libc.c'].map((file) => `checks/safety/bochs/${file}`);
const SCRIPT = 'checks/safety/bochs/guest.ld';

/** A trap saves no vector register, so the code that handles one must use none. */
const FLAGS = [
  ...['-O1', '-mgeneral-regs-only', '-ffreestanding', '-D__NO_INLINE__'],
  ...['-fno-stack-protector', '-U_FORTIFY_SOURCE'],
];

/** `sources` are the C files of the program around the subject's `objects`. */
export async function linkGuest({ subject, cc, objects, sources }) {
  const harness = await compile(cc, [...RUNTIME, ...sources, subject.table], FLAGS);
  // A link is cached by its arguments, so one of them must change with the script.
  const version = `-Wl,--build-id=none,--defsym=script_${digest(readFileSync(fromRoot(SCRIPT)))}=0`;
  const flags = ['-static', '-nostdlib', '-T', SCRIPT, version];
  return link(cc, [...harness, ...(await compileHost(cc)), ...objects], flags);
}

/** The program that remote.mjs talks to, on the very objects that the addon is linked from. */
export async function linkServer(subject, cc) {
  const objects = await compileFor(cc, 'avx2', ['native-node/call.c', ...subject.sources]);
  return linkGuest({ subject, cc, objects, sources: ['checks/safety/bochs/serve.c'] });
}
