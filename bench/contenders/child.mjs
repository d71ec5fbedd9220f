import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { findProgram } from '../../tools/lib/project.mjs';

/** A program that answers each line with one line. */
function converse(program, args) {
  const child = spawn(program, args.map(String), { stdio: ['pipe', 'pipe', 'inherit'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return {
    pid: child.pid,
    async ask(...words) {
      child.stdin.write(`${words.join(' ')}\n`);
      const { value, done } = await lines.next();
      if (done) throw new Error(`${program} stopped at the request "${words[0]}"`);
      return value;
    },
    close: () => child.stdin.end(),
  };
}

/**
 * The core that this thread last ran on. It is field 39 of its stat file, where the name is field
 * 2.
 */
const thisCore = () =>
  readFileSync('/proc/thread-self/stat', 'utf8').split(') ').at(-1).split(' ')[36];

/**
 * One core can be much slower than another for seconds at a time, so the child is pinned to the
 * core that this process runs on. A long-lived shell does the pinning, because each fork from this
 * process would cause page faults in the contenders that are timed here.
 */
function follower(pid) {
  if (process.platform !== 'linux' || !findProgram('taskset')) return undefined;
  const script = `while read -r core; do taskset -pc "$core" ${pid} >/dev/null; echo; done`;
  const { ask, close } = converse('sh', ['-c', script]);
  let core;
  return { follow: () => core === thisCore() || ask((core = thisCore())), close };
}

/** A native contender, which times its own batches. */
export function startChild(program, args) {
  const child = converse(program, args);
  const mover = follower(child.pid);
  return {
    ask: child.ask,
    timer: (work) => async (count) => {
      await mover?.follow();
      return Number(await child.ask('time', work, count));
    },
    close() {
      mover?.close();
      child.close();
    },
  };
}
