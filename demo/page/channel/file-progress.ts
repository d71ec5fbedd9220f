/** The bar and the figures of an upload. */
import { byId, setText } from '../ui/dom.js';
import { amount } from '../ui/format.js';

/** The rate is of about this long, so that it follows the switch for slow reading. */
const RATE_MS = 1000;

export function startProgress(name: string, size: number) {
  const bar = byId<HTMLProgressElement>('file-progress');
  const start = { time: performance.now(), read: 0 };
  const samples = [start];

  function showRate(since: typeof start, read: number, note = ''): void {
    // A coarse clock may not have moved.
    const seconds = Math.max(performance.now() - since.time, 1) / 1000;
    setText('file-rate', `${amount((read - since.read) / seconds)}/s${note}`);
  }

  function update(sent: number, read: number): void {
    const time = performance.now();
    while (samples[1] && time - samples[1].time >= RATE_MS) samples.shift();
    showRate(samples[0]!, read);
    samples.push({ time, read });
    setText('file-sent', amount(sent));
    setText('file-read', amount(read));
    // Only a matching checksum fills the bar.
    bar.value = size && (0.99 * read) / size;
  }

  function end(complete: boolean): void {
    bar.value = complete ? 1 : 0;
    if (complete) showRate(start, size, ' on average');
    else setText('file-rate', '');
  }

  setText('file-name', `${name}, ${amount(size)}`);
  update(0, 0);
  return { update, end };
}
