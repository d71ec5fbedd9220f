/** A server's key, kept in the current folder. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { xwing } from 'ringkex';
import { exportPrivateKey, exportPublicKey, importPrivateKey } from 'ringkex/keys';

/**
 * Reads NAME.key.pem, which the first run makes, and writes NAME.pub.pem for the clients.
 * @type {(name: string) => import('ringkex').PrivateKey}
 */
export function loadKey(name) {
  const path = `${name}.key.pem`;
  if (!existsSync(path)) {
    const pem = exportPrivateKey(xwing.generateKeyPair().privateKey, 'pem');
    writeFileSync(path, pem, { mode: 0o600, flag: 'wx' });
  }
  const key = importPrivateKey(readFileSync(path));
  writeFileSync(`${name}.pub.pem`, exportPublicKey(key.publicKey, 'pem'));
  return key;
}
