/** The exchange panel. What it shows always belongs to the scheme, bit and server that it names. */
import { backend, type Kem, xwing } from 'ringkex';
import { RESEARCH_SCHEMES, STANDARD_SCHEMES } from '../../protocol/exchange.mjs';
import { backendName } from '../ui/backend-name.js';
import { byId, element, onSubmit, setText, showVerdict } from '../ui/dom.js';
import type { Verdict } from '../ui/dom.js';
import { drawBytes } from '../ui/drawing.js';
import { findPeer, onNewPeer } from '../peer/find-peer.js';
import { count, duration, inFours, reasonOf, size } from '../ui/format.js';
import { exchange, type Result } from './exchange-run.js';
import { judge } from './exchange-verdicts.js';

function clear(verdict: Verdict): void {
  const figures = '.step b, .wire [id], .secret code, #server-backend';
  for (const stale of byId('flow').querySelectorAll(figures)) stale.replaceChildren();
  showVerdict(byId('verdict'), verdict);
}

function show(result: Result): void {
  const { sent, answer, flippedBit, fingerprint } = result;
  setText('generate-time', duration(result.sentAt));
  setText('public-key-size', size(sent));
  setText('public-key-time', `sent at ${duration(result.sentAt)}`);
  drawBytes(byId('public-key-bytes'), sent);
  setText('encapsulate-time', duration(answer.milliseconds));
  setText('ciphertext-size', size(answer.ciphertext));
  setText('ciphertext-time', `back at ${duration(result.arrivedAt)}`);
  drawBytes(byId('ciphertext-bytes'), answer.ciphertext, flippedBit && flippedBit >> 3);
  setText('decapsulate-time', duration(result.decapsulation));
  setText('page-fingerprint', fingerprint ? inFours(fingerprint) : 'none');
  setText('server-fingerprint', inFours(answer.fingerprint));
  showVerdict(byId('verdict'), judge(result));
}

export function startExchange(): void {
  const flow = byId('flow');
  const flip = byId<HTMLInputElement>('flip');
  const bit = byId<HTMLInputElement>('bit');
  const warm = new Set<Kem>();
  let chosen = xwing;
  let latest = 0;

  async function run(): Promise<void> {
    const [turn, kem] = [++latest, chosen];
    bit.max = `${8 * kem.sizes.ciphertext - 1}`;
    bit.disabled = !flip.checked;
    const position = bit.valueAsNumber;
    setText('bit-name', `byte ${count(position >> 3)}, bit ${position & 7}`);
    flow.ariaBusy = 'true';
    clear(['idle', 'Waiting for the server…', '']);
    try {
      const peer = await findPeer();
      if (turn !== latest) return;
      // A scheme's first use compiles its code, which is not what the times are meant to show.
      if (!warm.has(kem)) await exchange(peer, kem);
      warm.add(kem);
      const result = await exchange(peer, kem, flip.checked ? position : undefined);
      if (turn !== latest) return;
      setText('server-backend', peer.backend);
      show(result);
    } catch (error) {
      if (turn !== latest) return;
      clear(['bad', 'No exchange', reasonOf(error)]);
    }
    flow.ariaBusy = 'false';
  }

  const choice = (kem: Kem) => {
    const onchange = () => {
      chosen = kem;
      void run();
    };
    const properties = { type: 'radio', name: 'scheme', value: kem.name, checked: kem === chosen };
    return element('label', {}, element('input', { ...properties, onchange }), kem.name);
  };
  byId('standard-schemes').append(...STANDARD_SCHEMES.map(choice));
  byId('research-schemes').append(...RESEARCH_SCHEMES.map(choice));
  setText('page-backend', backendName(backend()));

  onNewPeer((peer) => {
    warm.clear();
    if (!peer.remote) setText('server-name', 'This page, as server');
    // Another panel found the change, so the result here is of a server that has gone.
    if (flow.ariaBusy === 'false') void run();
  });
  onSubmit('exchange-form', run);
  flip.addEventListener('change', run);
  bit.addEventListener('input', run);
  void run();
}
