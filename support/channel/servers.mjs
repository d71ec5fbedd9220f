/** Servers that last as long as a test. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { LOOPBACK } from '../loopback.mjs';

/** Starts a program. `nextLine` resolves to the next line that it prints. */
export function start(context, program, args, options) {
  const child = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'], ...options });
  context.onTestFinished(() => child.kill('SIGKILL'));
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  return { child, exit: once(child, 'exit'), nextLine: async () => (await lines.next()).value };
}

/** A WebSocket server in this process. `results` has what `onSocket` returned for each client. */
export async function listen(context, onSocket) {
  const results = [];
  const { port, close } = await LOOPBACK.ws.listen((socket) => results.push(onSocket(socket)));
  context.onTestFinished(close);
  return { port, url: `ws://127.0.0.1:${port}`, results };
}
