/** Reads x64 machine code with objdump. */
import { capture } from '../../../tools/lib/project.mjs';

/**
 * Resolves to a binary's instructions. `text` is in AT&T syntax, with no names of symbols, and `symbol` is the function.
 * @type {(path: string) => Promise<{ address: number, bytes: string, text: string, symbol: string }[]>}
 */
export async function disassemble(path) {
  const instructions = [];
  let symbol = '';
  for (const line of (await capture('objdump', ['-d', '--insn-width=15', path])).split('\n')) {
    symbol = /^[0-9a-f]+ <(.*)>:$/.exec(line)?.[1] ?? symbol;
    const [address, bytes, text] = line.replace(/ *[#<].*/, '').split('\t');
    if (text) instructions.push({ address: parseInt(address, 16), bytes, text, symbol });
  }
  return instructions;
}
