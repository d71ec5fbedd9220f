/** The chart of the methods' times. */
import { drawBars } from '../ui/bars.js';
import { byId, element, setText } from '../ui/dom.js';
import { duration } from '../ui/format.js';
import { startJob } from '../workers/jobs.js';
import type { MethodsInput, MethodsReport } from './methods-worker.js';

/** Typing changes the ring at each key, and the page's first exchange is timed. Both go first. */
const DELAY_MILLISECONDS = 400;

let stop: (() => void) | undefined;

export function clearMethods(status = 'There is no ring to time.'): void {
  stop?.();
  byId('methods').replaceChildren();
  byId('refused').hidden = true;
  setText('methods-status', status);
}

export function timeMethods(shape: MethodsInput['shape'], chosen: MethodsInput['chosen']): void {
  clearMethods('Timing…');

  function show({ timed, refused }: MethodsReport): void {
    const bars = timed.map(({ method, milliseconds }) => ({
      name: method,
      value: milliseconds,
      label: duration(milliseconds),
      highlighted: method === chosen.method,
    }));
    drawBars(byId('methods'), bars);
    const details = byId('refused');
    const [summary, reasons] = details.children;
    details.hidden = refused.length === 0;
    summary!.textContent = `Not for this ring: ${refused.map(({ method }) => method).join(', ')}`;
    reasons!.replaceChildren(...refused.map(({ reason }) => element('li', {}, reason)));
  }

  const finish = (problem?: string) =>
    problem
      ? clearMethods(problem)
      : setText('methods-status', 'One product; shorter is faster. All gave the same answer.');
  const delay = setTimeout(() => {
    stop = startJob('methods-worker.js', { shape, chosen }, show, finish);
  }, DELAY_MILLISECONDS);
  stop = () => clearTimeout(delay);
}
