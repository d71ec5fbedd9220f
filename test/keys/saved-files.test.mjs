/** Key files as people save them: the same key, or an error that names the cause. */
import { generateKeyPairSync } from 'node:crypto';
import { rootCertificates } from 'node:tls';
import { runInNewContext } from 'node:vm';
import { mlkem768, xwing } from 'ringkex';
import { exportPrivateKey, exportPublicKey, importPrivateKey, importPublicKey } from 'ringkex/keys';
import { expect, test, vi } from 'vitest';
import { toHex } from '../../support/data.mjs';
import { KEMS, der, pairFor, pem, refuses } from '../lib/keys.mjs';

const [certificate] = rootCertificates;
const unarmoured = (text) => Buffer.from(text.replaceAll(/-----.*?-----/g, ''), 'base64');
const rewrap = (width) => (text) => pem(/BEGIN (.*?)-/.exec(text)[1], unarmoured(text), width);
const escaped = (text) => JSON.stringify(text).slice(1, -1);
const crlf = (text) => text.replaceAll('\n', '\r\n');

const ANY_TEXT = {
  CRLF: crlf,
  'CR alone': (text) => text.replaceAll('\n', '\r'),
  'a BOM': (text) => `\ufeff${text}`,
  'blank lines': (text) => `\n\n${text.replaceAll('\n', '\n\n')}`,
  indentation: (text) => text.replaceAll(/^/gm, '  \t'),
  'trailing spaces': (text) => text.replaceAll('\n', '  \n'),
  'line breaks turned into spaces': (text) => text.replaceAll('\n', ' '),
  'no line breaks': (text) => text.replaceAll('\n', ''),
};

const PEM_ONLY = {
  'text above and below': (text) => `Bag Attributes\n  friendlyName: clé 鍵\n${text}-- \nsent\n`,
  'a line that starts like DER': (text) => `0000 key\n${text}`,
  'a ruled line above': (text) => `${'-'.repeat(40)}\n${text}`,
  'width 1': rewrap(1),
  'width 76': rewrap(76),
  'one long line': rewrap(9999),
  'no padding': (text) => text.replaceAll('=', ''),
  'no-break spaces': (text) => text.replaceAll(/^/gm, '\u00a0\u00a0'),
  '\\n typed out': escaped,
  '\\r\\n typed out': (text) => escaped(crlf(text)),
  '\\n escaped twice': (text) => escaped(escaped(text)),
  'a whole .env line': (text) => `KEY="${escaped(text)}"\n`,
  'a JSON string with escaped slashes': (text) => JSON.stringify(text).replaceAll('/', '\\/'),
  'continued lines': (text) => text.replaceAll('\n', '\\\n'),
  'a certificate on each side': (text) => `${certificate}\n${text}${certificate}`,
};

const CARRIERS = [
  (text) => text,
  (text) => Buffer.from(text),
  (text) => Buffer.from(`...${text}`).subarray(3),
  (text) => runInNewContext('Uint8Array').from(Buffer.from(text)),
  (text) => new Uint8Array(Buffer.from(text)).buffer,
  (text) => new DataView(new Uint8Array(Buffer.from(text)).buffer),
  (text) => Buffer.from(text, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
];

function expectSameKeys(format, change) {
  for (const { publicKey, privateKey } of [pairFor(xwing), pairFor(mlkem768)]) {
    const save = (file) => change(format === 'jwk' ? JSON.stringify(file, null, 2) : file);
    for (const carry of CARRIERS) {
      const privateFile = carry(save(exportPrivateKey(privateKey, format)));
      const publicFile = carry(save(exportPublicKey(publicKey, format)));
      expect(toHex(importPrivateKey(privateFile).toBytes())).toBe(toHex(privateKey.toBytes()));
      expect(toHex(importPublicKey(publicFile).toBytes())).toBe(toHex(publicKey.toBytes()));
    }
  }
}

test.for(Object.entries({ ...ANY_TEXT, ...PEM_ONLY }))('PEM with %s', ([, change]) =>
  expectSameKeys('pem', change),
);

test.for(Object.entries(ANY_TEXT))('a JWK with %s', ([, change]) => expectSameKeys('jwk', change));

const { publicKey, privateKey } = pairFor(xwing);
const privatePem = exportPrivateKey(privateKey, 'pem');
const publicPem = exportPublicKey(publicKey, 'pem');
const jwk = exportPrivateKey(privateKey, 'jwk');

test('one file may hold both keys', () => {
  expect(importPrivateKey(publicPem + privatePem).toBytes()).toEqual(privateKey.toBytes());
  expect(importPublicKey(privatePem + publicPem).toBytes()).toEqual(publicKey.toBytes());
});

test('a file that is as long as a raw key is still a file', () => {
  for (const text of [privatePem, JSON.stringify(jwk)]) {
    expect(importPrivateKey(Buffer.from(text.padEnd(2400))).toBytes()).toEqual(
      privateKey.toBytes(),
    );
  }
});

test('the seed in JWK text does not reach the JSON parser, unless it is written with escapes', () => {
  const text = JSON.stringify(jwk);
  const parse = vi.spyOn(JSON, 'parse');
  importPrivateKey(text);
  const [[parsed]] = parse.mock.calls;
  parse.mockRestore();
  expect(parsed).toBe(text.replace(jwk.priv, 'A'.repeat(43)));

  const escape = `\\u00${jwk.priv.charCodeAt(0).toString(16)}${jwk.priv.slice(1)}`;
  expect(importPrivateKey(text.replace(jwk.priv, escape)).toBytes()).toEqual(privateKey.toBytes());
});

test.for([
  ['rsa', { modulusLength: 1024 }, /RSA/, 'pkcs1'],
  ['ec', { namedCurve: 'P-256' }, /\bEC\b/, 'sec1'],
  ['ed25519', {}, /Ed25519/],
  ['x25519', {}, /X25519/],
])('an %s key is named as such', ([name, options, message, legacy]) => {
  const pair = generateKeyPairSync(name, options);
  for (const format of ['pem', 'der', 'jwk']) {
    for (const type of legacy ? ['pkcs8', legacy] : ['pkcs8']) {
      const file = pair.privateKey.export({ type, format });
      refuses(() => importPrivateKey(file), 'WRONG_ALGORITHM', message);
    }
    const file = pair.publicKey.export({ type: 'spki', format });
    refuses(() => importPublicKey(file), 'WRONG_ALGORITHM', message);
  }
});

test.for(['pem', 'der'])('an encrypted key is named as such, in %s', (format) => {
  const options = { type: 'pkcs8', format, cipher: 'aes-256-cbc', passphrase: 'secret' };
  const file = generateKeyPairSync('x25519').privateKey.export(options);
  refuses(() => importPrivateKey(file), 'INVALID_KEY', /encrypted/);
});

test.for(KEMS)('raw $name bytes are named as such, whatever they start with', (kem) => {
  const pair = pairFor(kem);
  const raws = [pair.publicKey.toBytes(), pair.privateKey.toBytes()];
  if (kem !== xwing) raws.push(exportPrivateKey(pair.privateKey, 'expanded'));
  for (const raw of raws) {
    for (const first of [raw[0], 0x00, 0x2d, 0x30, 0x7b, 0xff]) {
      raw[0] = first;
      refuses(() => importPrivateKey(raw), 'INVALID_KEY', /raw (ML-KEM|X-Wing)/);
      refuses(() => importPublicKey(raw, { kem }), 'INVALID_KEY', /raw (ML-KEM|X-Wing)/);
    }
  }
});

const lines = privatePem.split('\n');
const privateDer = Buffer.from(exportPrivateKey(privateKey, 'der'));

test.for([
  ['a certificate', certificate, /certificate/],
  ['a DER certificate', unarmoured(certificate), /certificate/],
  ['a PKCS#12 archive', der(0x30, der(0x02, [3]), der(0x30)), /PKCS#12/],
  ['legacy encryption', privatePem.replace('\n', '\nProc-Type: 4,ENCRYPTED\n'), /encrypted/],
  ['another label', pem('X509 CRL', privateDer), /'X509 CRL'/],
  ['two keys', privatePem + privatePem, /got 2/],
  ['the first line alone', lines[0], /END PRIVATE KEY----- is missing/],
  ['an END line for another label', privatePem.replace('END PRIVATE', 'END PUBLIC'), /missing/],
  ['a lost BEGIN line', lines.slice(1).join('\n'), /BEGIN line is missing/],
  [
    'dashes from a word processor',
    privatePem.replaceAll('--', '\u2014'),
    /BEGIN line is .* damaged/,
  ],
  ['a lost line', lines.toSpliced(2, 1).join('\n'), /cut short/],
  ['an empty block', lines.toSpliced(1, 2).join('\n'), /empty/],
  ['a quoted email', privatePem.replaceAll(/^/gm, '> '), /line 2/],
  ['a letter outside ASCII', privatePem.replace('\nM', '\n\u014d'), /line 2/],
  ['an unknown escape', privatePem.replace('\nM', '\\M'), /line 1/],
  ['padding inside', privatePem.replace('\nM', '\n=M'), /line 2/],
  ['bare base64', privateDer.toString('base64'), /bare base64/],
  ['hex', privateDer.toString('hex'), /hex/],
  ['DER read as UTF-8', privateDer.toString(), /decoded as text/],
  ['a file name', './keys/server.pem', /file name/],
  ...[privatePem, JSON.stringify(jwk)].flatMap((text) =>
    [text, `\ufeff${text}`].flatMap((marked) => [
      ['UTF-16LE read as UTF-8', Buffer.from(marked, 'utf16le').toString(), /UTF-16/],
      ['UTF-16BE read as UTF-8', Buffer.from(marked, 'utf16le').swap16().toString(), /UTF-16/],
    ]),
  ),
  ['an empty file', Buffer.from('\n'), /nothing/],
  ['an empty string', '', /nothing/],
  ['a zip archive', Buffer.from('PK\x03\x04\x14\0\0\0'), /binary/],
  ['a JWK Set', { keys: [jwk] }, /JWK Set/],
  ['the text of a JWK Set', JSON.stringify({ keys: [jwk, jwk] }), /JWK Set/],
  ['a JWK cut short', JSON.stringify(jwk).slice(0, -9), /not valid JSON/],
  ['a JWK encoded twice', JSON.stringify(JSON.stringify(jwk)), /JWK alone/],
  ['other JSON', '{"name": "x"}', /kty/],
])('%s is refused with its cause', ([, data, message]) =>
  refuses(() => importPrivateKey(data), 'INVALID_KEY', message),
);

test('an SSH key is named as such', () => {
  refuses(() => importPublicKey('ssh-ed25519 AAAAC3Nza me@host'), 'WRONG_ALGORITHM', /SSH/);
  const file = pem('OPENSSH PRIVATE KEY', privateDer);
  refuses(() => importPrivateKey(file), 'WRONG_ALGORITHM', /SSH/);
});

test('what is not key data at all is INVALID_TYPE', () => {
  for (const data of [undefined, null, 7, [], {}, new Uint16Array(4)]) {
    refuses(() => importPrivateKey(data), 'INVALID_TYPE');
  }
  refuses(() => importPrivateKey(Promise.resolve(privatePem)), 'INVALID_TYPE', /await/);
  refuses(() => importPrivateKey(privateKey), 'INVALID_TYPE', /key object/);
  refuses(() => importPrivateKey(new URL('file:///key.pem')), 'INVALID_TYPE');
});

test('1 MiB is read, and more is refused', () => {
  const full = privatePem.padStart(2 ** 20, 'some text\n');
  expect(importPrivateKey(full).toBytes()).toEqual(privateKey.toBytes());
  for (const data of [` ${full}`, new Uint8Array(2 ** 20 + 1), { ...jwk, pub: ` ${full}` }]) {
    refuses(() => importPrivateKey(data), 'LIMIT_EXCEEDED');
  }
});

test.for(['A', '-', '\\', ' ', '"', '=', '[', '"priv":"', '-----BEGIN PRIVATE KEY-----'])(
  'a megabyte of %s is refused',
  (filler) => {
    const bulk = filler.repeat((2 ** 20 - 100) / filler.length);
    for (const text of [bulk, `{"priv":${bulk}`, `${lines[0]}${bulk}${lines[3]}`]) {
      refuses(() => importPrivateKey(text), 'INVALID_KEY');
    }
  },
);
