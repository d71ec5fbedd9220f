/** What the machine code itself shows about AVX-512. */
import { readFileSync } from 'node:fs';
import { filesIn, fromRoot } from '../../../tools/lib/project.mjs';
import { disassemble } from '../native/disassembly.mjs';
import { compileFor, compileHost } from '../native/builds.mjs';
import { hasHiddenAddresses } from '../native/steps.mjs';

/** It has the EVEX prefix, perhaps after others, or it works on masks. */
export const isAvx512 = ({ bytes, text }) =>
  /^((2e|3e|6[457]) )*62 /.test(bytes) || /%k\d/.test(text);

/** These files and functions are called only where `cpu_has` is true of AVX-512. */
const OWN_FILE = /core-c\/at512\//;

function ownFunctions(sources) {
  const files = [...sources, ...filesIn(fromRoot('core-c')).map((file) => `core-c/${file}`)];
  const text = files.map((file) => readFileSync(fromRoot(file), 'utf8')).join('\n');
  const marked = [...text.matchAll(/^RK_USES_AVX512 [^(]*?(\w+)\(/gm)].map(([, name]) => name);
  return new Set([...marked, 'wipe_avx512_registers']);
}

/**
 * No other function may have such an instruction. Those functions may take no address from a vector
 * or a mask, because single steps would not see a secret there.
 */
export async function checkInstructions({ sources }, cc) {
  const all = ['native-node/call.c', ...sources];
  const objects = [...(await compileFor(cc, 'avx2', all)), ...(await compileHost(cc))];
  const findings = new Set();
  const own = ownFunctions(sources);
  let count = 0;
  for (const [i, object] of objects.entries()) {
    const source = all[i] ?? 'native-node';
    for (const instruction of await disassemble(object)) {
      const { text, symbol } = instruction;
      const place = `${symbol}, in ${source}`;
      const isOwn = OWN_FILE.test(source) || own.has(symbol.split('.')[0]);
      if (isOwn && hasHiddenAddresses(text)) {
        findings.add(`addresses from a vector or a mask: ${text.split(' ')[0]} in ${place}`);
      }
      if (!isAvx512(instruction)) continue;
      count++;
      if (!isOwn) findings.add(`AVX-512 in a function for any CPU: ${place}`);
    }
  }
  if (count === 0) findings.add('the core has no AVX-512 instruction');
  return { findings: [...findings], summary: `${count} AVX-512 instructions` };
}
