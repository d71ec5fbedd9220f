/** The race panel: one chart for each heat. */
import { drawBars } from '../ui/bars.js';
import { byId, element, onPress, setEnabled } from '../ui/dom.js';
import { count } from '../ui/format.js';
import { type Heat, HEATS } from './heats.js';
import { startJob } from '../workers/jobs.js';
import type { RaceReport } from './race-worker.js';

const RACING = 'Racing…';

/** ringkex against the fastest rival, whichever way it falls. */
function compare(times: Map<string, number>): string {
  const [ours, ...rivals] = times;
  const [best] = rivals.sort(([, x], [, y]) => x - y);
  if (!ours || !best) return '';
  const ratio = best[1] / ours[1];
  return ratio >= 1
    ? `${ratio.toFixed(1)}× as fast as ${best[0]}`
    : `${best[0]} is ${(1 / ratio).toFixed(1)}× as fast`;
}

function createHeat({ name: title, research }: Heat) {
  const libraries = research ? ['ringkex'] : ['ringkex', 'WebCrypto', 'noble'];
  const summary = element('span', {});
  const list = element('ul', { className: 'bars' });
  const node = element('div', { className: 'heat' }, element('h3', {}, title, ' ', summary), list);

  function show(times?: Map<string, number>): void {
    summary.textContent = research ? 'not a standard; no rival' : times ? compare(times) : '';
    const bars = libraries.map((name) => {
      const time = times?.get(name);
      const value = time && 1000 / time;
      const label = value ? `${count(value)} /s` : times ? 'not offered' : '–';
      return { name, value, label, highlighted: name === 'ringkex' };
    });
    drawBars(list, bars);
  }

  show();
  return { node, show };
}

export function startRace(): void {
  const heats = new Map(HEATS.map((heat) => [heat.name, createHeat(heat)]));
  byId('heats').append(...Array.from(heats.values(), ({ node }) => node));
  const status = byId('race-status');
  const bar = byId<HTMLProgressElement>('race-progress');
  let stopJob: (() => void) | undefined;

  function setRunning(running: boolean, text: string): void {
    setEnabled('race-start', !running);
    setEnabled('race-stop', running);
    status.textContent = text;
  }

  function show({ heat, times, progress }: RaceReport): void {
    heats.get(heat)?.show(times);
    bar.value = progress;
    if (status.textContent !== RACING) status.textContent = RACING;
  }

  onPress('race-start', () => {
    for (const heat of heats.values()) heat.show();
    bar.value = 0;
    setRunning(true, 'Warming up…');
    stopJob = startJob('race-worker.js', null, show, (problem) =>
      setRunning(false, problem ?? 'Finished.'),
    );
  });
  onPress('race-stop', () => {
    stopJob?.();
    setRunning(false, 'Stopped.');
  });
}
