import { mlkem512, mlkem768, mlkem1024, xwing } from 'ringkex';
import { createHandshake } from 'ringkex/noise';

export const KEMS = { XWing: xwing, MLKEM512: mlkem512, MLKEM768: mlkem768, MLKEM1024: mlkem1024 };
export const PATTERNS = ['pqNN', 'pqNK', 'pqKK', 'pqIK', 'pqXK', 'pqXX'];

/** The options of both roles. A pattern's last two letters say what becomes of each one's key. */
export function optionsFor(pattern, kem, common = {}, keys = []) {
  const letters = [...pattern.slice(2)];
  const own = letters.map((letter, i) =>
    letter === 'N' ? undefined : (keys[i] ?? kem.generateKeyPair().privateKey),
  );
  return ['initiator', 'responder'].map((role, i) => ({
    pattern,
    role,
    kem,
    key: own[i],
    peerKey: letters[1 - i] === 'K' ? own[1 - i].publicKey : undefined,
    acceptPeer: /[IX]/.test(letters[1 - i]) ? (key) => key.equals(own[1 - i].publicKey) : undefined,
    ...common,
  }));
}

/** Runs both sides to the end, and gives their transports. `carry` may change each message. */
export function complete(options, carry = (message) => message) {
  const sides = options.map(createHandshake);
  for (let step = 0; !sides[0].done; step++) {
    sides[1 - (step % 2)].read(carry(sides[step % 2].write(), step));
  }
  return sides.map((side) => side.finish());
}
