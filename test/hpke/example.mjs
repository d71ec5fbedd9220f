import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fromRoot } from '../../tools/lib/project.mjs';

/** Makes the server's timer fire at each input, in place of each hour. */
const CLOCK = `data:text/javascript,globalThis.setInterval = (tick) =>
  process.stdin.on('data', () => { tick(); console.log('an hour has passed'); });`;

/** Starts the server of examples/request, for the length of a test. */
export async function startExample(context) {
  const args = ['--import', CLOCK, fromRoot('examples/request/server.mjs')];
  const env = { ...process.env, PORT: 0 };
  const child = spawn(process.execPath, args, { env, stdio: ['pipe', 'pipe', 'inherit'] });
  context.onTestFinished(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const [url] = (await lines.next()).value.match(/http.*/);
  async function passAnHour() {
    child.stdin.write('\n');
    await lines.next();
  }
  return { url, passAnHour };
}
