import { element } from './dom.js';

export interface Bar {
  name: string;
  /** Absent while there is nothing to draw; `label` then says why. */
  value?: number;
  label: string;
  highlighted: boolean;
}

/** A bar chart as a list, so that it reads as text too. The longest bar fills its track. */
export function drawBars(list: Element, bars: Bar[]): void {
  const longest = Math.max(...bars.map(({ value = 0 }) => value));
  const rows = bars.map(({ name, value, label, highlighted }) => {
    const fill = element('span', {});
    fill.style.width = `${value ? (100 * value) / longest : 0}%`;
    return element(
      'li',
      { className: highlighted ? 'highlighted' : '' },
      element('span', { className: 'name' }, name),
      element('span', { className: 'track' }, fill),
      element('span', { className: 'value' }, label),
    );
  });
  list.replaceChildren(...rows);
}
