/** Runs on Node 26, and prints the comparisons with its WebCrypto and its node:crypto. */
import * as node from 'node:crypto';
import * as ringkex from 'ringkex';
import { exportPrivateKey, exportPublicKey, importPrivateKey, importPublicKey } from 'ringkex/keys';
import { hex, withWebCrypto } from './webcrypto-peer.mjs';

const shown = (file) => {
  if (typeof file === 'string') return file;
  return file.kty ? [file.kty, file.alg, file.pub, file.priv].join() : hex(file);
};

function withNodeCrypto(kem) {
  const results = [];
  function compare(what, format, ours, theirs) {
    const sent = kem.encapsulate(ours.publicKey);
    const { ciphertext, sharedKey } = node.encapsulate(theirs.publicKey);
    const received = node.decapsulate(theirs.privateKey, sent.ciphertext);
    results.push(
      [`${what}, we encapsulate`, hex(sent.sharedSecret), hex(received)],
      [
        `${what}, they encapsulate`,
        hex(kem.decapsulate(ours.privateKey, ciphertext)),
        hex(sharedKey),
      ],
      [
        `${what}, the public file`,
        shown(exportPublicKey(ours.publicKey, format)),
        shown(theirs.publicKey.export({ type: 'spki', format })),
      ],
      [
        `${what}, the private file`,
        shown(exportPrivateKey(ours.privateKey, format)),
        shown(theirs.privateKey.export({ type: 'pkcs8', format })),
      ],
    );
  }
  function send(what, format, privateKey) {
    const { publicKey } = privateKey;
    const pub = { key: exportPublicKey(publicKey, format), format, type: 'spki' };
    const priv = { key: exportPrivateKey(privateKey, format), format, type: 'pkcs8' };
    const theirs = {
      publicKey: node.createPublicKey(pub),
      privateKey: node.createPrivateKey(priv),
    };
    compare(what, format, { publicKey, privateKey }, theirs);
  }

  for (const format of ['pem', 'der', 'jwk']) {
    send(`our ${format} key`, format, kem.generateKeyPair().privateKey);
    const theirs = node.generateKeyPairSync(kem.name.toLowerCase());
    const imported = {
      publicKey: importPublicKey(theirs.publicKey.export({ type: 'spki', format })),
      privateKey: importPrivateKey(theirs.privateKey.export({ type: 'pkcs8', format })),
    };
    compare(`their ${format} key`, format, imported, theirs);
  }
  const expanded = exportPrivateKey(kem.generateKeyPair().privateKey, 'expanded');
  send('our seedless key', 'pem', kem.importPrivateKey(expanded));
  return results;
}

const report = { backend: ringkex.backend(), WebCrypto: {}, 'node:crypto': {} };
for (const name of ['mlkem512', 'mlkem768', 'mlkem1024', 'xwing']) {
  report.WebCrypto[name] = await withWebCrypto(name);
  if (name !== 'xwing') report['node:crypto'][name] = withNodeCrypto(ringkex[name]);
}
for (const name of ['mlkem768p256', 'mlkem1024p384']) {
  report.WebCrypto[name] = await withWebCrypto(name);
}
console.log(JSON.stringify(report));
