/** The server's long-term key, in a PEM file. */
import { randomUUID } from 'node:crypto';
import { link, lstat, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { xwing } from 'ringkex';
import { exportPrivateKey, importPrivateKey } from 'ringkex/keys';

/** @type {(code: string) => (error: NodeJS.ErrnoException) => undefined} */
const ignore = (code) => (error) => {
  if (error.code !== code) throw error;
};

/**
 * Writes the whole file under another name, then links it into place. A crash leaves no half key,
 * and a link, unlike a rename, never replaces: of two servers starting at once, the first wins.
 * @param {string} path
 */
async function createKeyFile(path) {
  const { privateKey } = xwing.generateKeyPair();
  const temporary = `${path}.${randomUUID()}`;
  try {
    const pem = exportPrivateKey(privateKey, 'pem');
    await writeFile(temporary, pem, { mode: 0o600, flag: 'wx', flush: true });
    await link(temporary, path).catch(ignore('EEXIST'));
  } finally {
    privateKey.destroy();
    await rm(temporary, { force: true });
  }
}

/**
 * Makes a key only where there is no file at all. A file that cannot be read may be the only copy
 * of the key that clients have sealed to, so it is reported and left alone.
 * @param {string} path
 */
export async function loadOrCreateKey(path) {
  try {
    if (!(await lstat(path).catch(ignore('ENOENT')))) await createKeyFile(path);
    const privateKey = importPrivateKey(await readFile(path), { kem: xwing });
    if (process.platform !== 'win32' && (await stat(path)).mode & 0o077) {
      console.warn(`Other users have access to ${path}. Restrict it with chmod 600.`);
    }
    return privateKey;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw new Error(`Cannot use the key file ${path}, which is left as it was: ${reason}`, {
      cause,
    });
  }
}
