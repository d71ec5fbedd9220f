/** The exchange panel: the page makes a one-time key, and the server encapsulates to it. */
import { backend, type Kem, RingkexError, xwing } from 'ringkex';
import { newhope } from 'ringkex/research';
import { fingerprintAndWipe, RESEARCH_SCHEMES, STANDARD_SCHEMES } from '../protocol/exchange.mjs';
import { byId, element, onSubmit, setText } from './dom.js';
import { drawBytes } from './drawing.js';
import { BACKEND_NAMES, count, duration, reasonOf, size } from './format.js';
import type { Peer } from './peer.js';

type Result = Awaited<ReturnType<typeof exchange>>;

async function exchange(peer: Peer, kem: Kem, flippedBit?: number) {
  const start = performance.now();
  const { publicKey, privateKey } = kem.generateKeyPair();
  const sent = publicKey.toBytes();
  const sentAt = performance.now() - start;
  try {
    const answer = await peer.exchange(kem, sent);
    const arrivedAt = performance.now() - start;
    if (flippedBit !== undefined) answer.ciphertext[flippedBit >> 3]! ^= 1 << (flippedBit & 7);

    let secret;
    const before = performance.now();
    try {
      secret = kem.decapsulate(privateKey, answer.ciphertext);
    } catch (error) {
      if (!(error instanceof RingkexError && error.code === 'INVALID_CIPHERTEXT')) throw error;
    }
    const decapsulation = performance.now() - before;
    const fingerprint = secret && (await fingerprintAndWipe(secret));
    return { kem, flippedBit, sent, sentAt, answer, arrivedAt, decapsulation, fingerprint };
  } finally {
    privateKey.destroy();
  }
}

/** What happened, and why. It follows the fingerprints, not what the scheme ought to do. */
function judge({ kem, flippedBit, answer, fingerprint, sentAt, arrivedAt }: Result) {
  const flipped = flippedBit !== undefined;
  if (!fingerprint) {
    return [
      'bad',
      'Ciphertext rejected',
      `${kem.name} noticed, threw INVALID_CIPHERTEXT and released no secret.`,
    ] as const;
  }
  if (fingerprint === answer.fingerprint) {
    return flipped
      ? ([
          'warn',
          'Secrets still match',
          `${kem.name}’s last 256 bytes are rounding hints, which tolerate a small error.`,
        ] as const)
      : ([
          'good',
          'Secrets match',
          `One round trip of ${duration(arrivedAt - sentAt)}. The secret itself was never sent.`,
        ] as const);
  }
  const why =
    kem === newhope
      ? 'NewHope has no check, so it gives no error. Try a bit in its last 256 bytes.'
      : `By design, ${kem.name} gives no error, only an unrelated secret that decrypts nothing.`;
  return ['bad', 'Secrets differ', flipped ? why : 'The ciphertext changed on its way.'] as const;
}

function showVerdict(tone: string, title: string, detail: string): void {
  const verdict = byId('verdict');
  verdict.className = `verdict ${tone}`;
  verdict.replaceChildren(element('strong', {}, title), ' ', detail);
}

function show(result: Result): void {
  const { sent, answer, flippedBit, fingerprint } = result;
  const grouped = (text: string) => text.replace(/.{4}(?!$)/g, '$& ');
  setText('generate-time', duration(result.sentAt));
  setText('public-key-size', size(sent));
  setText('public-key-time', `sent at ${duration(result.sentAt)}`);
  drawBytes(byId('public-key-bytes'), sent);
  setText('encapsulate-time', duration(answer.milliseconds));
  setText('ciphertext-size', size(answer.ciphertext));
  setText('ciphertext-time', `back at ${duration(result.arrivedAt)}`);
  drawBytes(byId('ciphertext-bytes'), answer.ciphertext, flippedBit && flippedBit >> 3);
  setText('decapsulate-time', duration(result.decapsulation));
  setText('page-fingerprint', fingerprint ? grouped(fingerprint) : 'none');
  setText('server-fingerprint', grouped(answer.fingerprint));
  const [tone, title, detail] = judge(result);
  showVerdict(tone, title, detail);
}

export function startExchange(peer: Peer): Promise<void> {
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
    try {
      // A scheme's first use compiles its code, which is not what the times are meant to show.
      if (!warm.has(kem)) await exchange(peer, kem);
      warm.add(kem);
      const result = await exchange(peer, kem, flip.checked ? position : undefined);
      if (turn !== latest) return;
      show(result);
    } catch (error) {
      if (turn !== latest) return;
      for (const stale of flow.querySelectorAll('.step b, .wire [id], .secret code'))
        stale.replaceChildren();
      showVerdict('bad', 'No exchange', reasonOf(error));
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
  setText('page-backend', BACKEND_NAMES[backend()]);
  setText('server-backend', BACKEND_NAMES[peer.backend]);
  if (!peer.remote) setText('server-name', 'This page, as server');

  onSubmit('exchange-form', run);
  flip.addEventListener('change', run);
  bit.addEventListener('change', run);
  return run();
}
