/** The demo's server as a child process, and the client's side of its protocol. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { connect } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot } from '../../tools/lib/project.mjs';

export function temporaryFolder() {
  const path = mkdtempSync(join(tmpdir(), 'ringkex-demo-'));
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) };
}

/**
 * Starts the server with `{ option: value }`, on a free loopback port unless one is given.
 * Rejects, with what it printed, if it exits instead.
 */
export async function startServer(options, nodeFlags = [], variables = {}) {
  const args = Object.entries({ port: 0, ...options }).map(([name, value]) => `--${name}=${value}`);
  const child = spawn(process.execPath, [...nodeFlags, fromRoot('demo/server/main.mjs'), ...args], {
    stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    env: { ...process.env, ...variables },
  });
  let errors = '';
  child.stderr.on('data', (text) => (errors += text));
  const closed = once(child, 'close');
  const line = await new Promise((resolve, reject) => {
    child.stdout.once('data', resolve);
    void closed.then(([code]) => reject(new Error(`The server exited with ${code}: ${errors}`)));
  });
  const [url, port] = `${line}`.match(/http:\/\/127\.0\.0\.1:(\d+)/);
  return {
    url,
    port: Number(port),
    child,
    errors: () => errors,
    stop() {
      child.kill();
      return closed;
    },
  };
}

/** Writes `text` as it is, and resolves to all that comes back before the server closes. */
export function sendRaw(port, text, { hangUp = false } = {}) {
  return new Promise((resolve) => {
    let answer = '';
    const socket = connect(port, '127.0.0.1');
    socket.on('data', (data) => (answer += data));
    socket.on('error', (error) => (answer ||= error.code));
    socket.on('close', () => resolve(answer));
    socket[hangUp ? 'end' : 'write'](text);
  });
}

/** A request that promises 1,216 bytes and brings three. */
export const UNFINISHED_REQUEST =
  'POST /exchange/X-Wing HTTP/1.1\r\nhost: localhost\r\ncontent-length: 1216\r\n\r\nabc';
