/** Checks the options of `createHandshake` against what its pattern needs. */
import { describe } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { expectOneOf, expectOptions } from '../check/options.js';
import { EMPTY } from '../concat.js';
import { schemeOf } from '../kem/kem.js';
import { expectPrivateKey, expectPublicKey } from '../kem/key-objects.js';
import { aesGcm } from './aes.js';
import { chaChaPoly } from './core.js';
import { type Setup, noiseNameOf } from './handshake-state.js';
import { type Pattern, pqIK, pqKK, pqNK, pqNN, pqXK, pqXX, writerOf } from './patterns.js';
import { MAX_PROLOGUE_BYTES, expectAtMost } from './limits.js';
import type { HandshakeOptions, Role } from './types.js';

const NAMES = [
  'pattern',
  'role',
  'kem',
  'cipher',
  'prologue',
  'key',
  'peerKey',
  'acceptPeer',
] as const;

function expectNamed<T extends { name: string }>(what: string, value: unknown, list: T[]): T {
  const names = list.map(({ name }) => name);
  return list[names.indexOf(expectOneOf(what, value, names))]!;
}

const sendsKey = ({ messages }: Pattern, role: Role): boolean =>
  messages.some((tokens, step) => writerOf(step) === role && tokens.includes('s'));

export function readOptions(options: unknown): Setup & Pick<HandshakeOptions, 'acceptPeer'> {
  const given = expectOptions('createHandshake', options, NAMES);
  const pattern = expectNamed('pattern', given.pattern, [pqNN, pqNK, pqKK, pqIK, pqXK, pqXX]);
  const role = expectOneOf<Role>('role', given.role, ['initiator', 'responder']);
  const peer = role === 'initiator' ? 'responder' : 'initiator';
  const { kem, key, peerKey, acceptPeer } = given as HandshakeOptions;
  const { cipher = chaChaPoly.name, prologue = EMPTY } = given;
  const scheme = schemeOf(kem);
  noiseNameOf(kem);

  function expectIf(needed: boolean, name: string, value: unknown): boolean {
    if (needed === (value !== undefined)) return needed;
    const fault = needed ? `needs the option ${name}` : `would ignore ${name} (another pattern?)`;
    throw new RingkexError('INVALID_PARAMETER', `the ${role} of ${pattern.name} ${fault}`);
  }
  if (expectIf(pattern.known.includes(role) || sendsKey(pattern, role), 'key', key)) {
    expectPrivateKey(key, scheme);
  }
  if (expectIf(pattern.known.includes(peer), 'peerKey', peerKey)) expectPublicKey(peerKey, scheme);
  if (
    expectIf(sendsKey(pattern, peer), 'acceptPeer', acceptPeer) &&
    typeof acceptPeer !== 'function'
  ) {
    throw new RingkexError(
      'INVALID_TYPE',
      `acceptPeer must be a function, got ${describe(acceptPeer)}`,
    );
  }
  return {
    pattern,
    role,
    kem,
    cipher: expectNamed('cipher', cipher, [chaChaPoly, aesGcm]),
    prologue: expectAtMost('prologue', prologue, MAX_PROLOGUE_BYTES),
    key,
    peerKey,
    acceptPeer,
  };
}
