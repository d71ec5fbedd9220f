/** The public handshake: a `HandshakeState` behind the checks of arguments and turns. */
import { describe, expectBytes, viewOf } from '../check/bytes.js';
import { RingkexError } from '../check/errors.js';
import { refuseSurplus } from '../check/options.js';
import { EMPTY, type OwnBytes, wipeAfter } from '../concat.js';
import { NOISE_MAX_MESSAGE_BYTES } from '../generated/noise.facts.js';
import { dispose } from '../kem/key-objects.js';
import { HandshakeState, type KemSource } from './handshake-state.js';
import { expectAtMost } from './limits.js';
import { readOptions } from './options.js';
import { overheadOf, writerOf } from './patterns.js';
import { transportOf } from './transport.js';
import type { Handshake } from './types.js';

type Call = 'write' | 'read' | 'finish';

function expectLength({ length }: Uint8Array, least: number): void {
  if (length >= least && length <= NOISE_MAX_MESSAGE_BYTES) return;
  throw new RingkexError(
    'HANDSHAKE_FAILED',
    `this handshake message must be ${least} to ${NOISE_MAX_MESSAGE_BYTES} bytes, got ${length} (another pattern or KEM?)`,
  );
}

export function startHandshake(options: unknown, source: KemSource): Handshake {
  const setup = readOptions(options);
  const { pattern, role, kem, acceptPeer } = setup;
  /** Absent once the handshake has failed, finished or been destroyed. */
  let state: HandshakeState | undefined = new HandshakeState({ ...setup, kem: source(kem) });
  let done = false;
  /** Set during a call, when `acceptPeer` could make another. */
  let busy = false;

  function live(): HandshakeState {
    if (state) return state;
    throw new RingkexError('DESTROYED', 'this handshake has failed, finished or been destroyed');
  }

  function expectTurn(call: Call): HandshakeState {
    const current = live();
    const next = done ? 'finish' : writerOf(current.step) === role ? 'write' : 'read';
    if (call === next && !busy) return current;
    const reason = busy ? 'from inside acceptPeer' : `now: ${next}() comes next`;
    throw new RingkexError('INVALID_PARAMETER', `the ${role} cannot call ${call}() ${reason}`);
  }

  function destroy(): void {
    state?.destroy();
    state = undefined;
  }

  /** A step that fails ends the handshake for good. */
  function advance<T>(step: () => T): T {
    busy = true;
    try {
      const result = step();
      done = live().step === pattern.messages.length;
      return result;
    } catch (error) {
      destroy();
      throw error;
    } finally {
      busy = false;
    }
  }

  function approve(): void {
    const answer: unknown = acceptPeer!(live().peerKey!);
    // The function may have destroyed the handshake.
    live();
    if (answer === true) return;
    const got = answer === false ? 'false' : `${describe(answer)}, not true (is it async?)`;
    throw new RingkexError('REFUSED', `the peer's key is refused: acceptPeer returned ${got}`);
  }

  return Object.freeze<Handshake>({
    get done() {
      return done;
    },
    write(payload = EMPTY) {
      refuseSurplus('write', arguments, 1);
      const current = expectTurn('write');
      const room = NOISE_MAX_MESSAGE_BYTES - overheadOf(pattern, kem, current.step);
      const bytes = viewOf(expectAtMost("this message's payload", payload, room));
      // An unencrypted payload is read twice. Copy it, as another thread could change it in between.
      return advance(() => wipeAfter(bytes.slice(), (copy) => current.write(copy)));
    },
    read(message) {
      const current = expectTurn('read');
      const bytes = viewOf(expectBytes('a handshake message', message));
      const hasKey = pattern.messages[current.step]!.includes('s');
      return advance(() => {
        expectLength(bytes, overheadOf(pattern, kem, current.step));
        // Each field is read twice. Copy the message, as another thread could change it in between.
        const payload = current.read(bytes.slice(), hasKey ? approve : undefined) as OwnBytes;
        // An unencrypted payload is a view of the message, and needs a buffer of its own.
        return payload.byteOffset > 0 ? payload.slice() : payload;
      });
    },
    finish() {
      const current = expectTurn('finish');
      const session = advance(() => current.finish());
      state = undefined;
      return transportOf(session);
    },
    destroy,
    [dispose]: destroy,
  });
}
