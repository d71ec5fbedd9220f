import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';

/** A native program that answers each line with one line, and times its own batches. */
export function startChild(program, args) {
  const child = spawn(program, args.map(String), { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask(...words) {
    child.stdin.write(`${words.join(' ')}\n`);
    const { value, done } = await lines.next();
    if (done) throw new Error(`${program} stopped at the request "${words[0]}"`);
    return value;
  }
  return {
    ask,
    timer: (work) => async (count) => Number(await ask('time', work, count)),
    close: () => child.stdin.end(),
  };
}
