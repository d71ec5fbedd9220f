/** `ring.plan`, as a table. */
import type { Ring } from 'ringkex/poly';
import { byId, element, setText } from '../ui/dom.js';
import { count } from '../ui/format.js';

function factsOf({ plan, root }: Ring): [name: string, value: string | number | bigint][] {
  const { forward, inverse } = plan.reductions;
  return [
    ['Method', plan.method],
    ['Rounds of splitting', plan.rounds],
    ['Transform size', count(plan.transformSize)],
    ['Primes', plan.primes],
    ['Lanes', `${plan.lanes} × ${plan.laneBits} bits`],
    ['Extra reductions', `${forward.length} forward, ${inverse.length} inverse`],
    ['Tables', `${count(plan.tableBytes)} bytes`],
    ['Root of unity for ring.ntt', root ?? 'none, so ring.ntt is not offered'],
  ];
}

export function showPlan(ring?: Ring): void {
  setText('plan-summary', ring ? `${ring.plan.summary}.` : 'There is no ring to plan.');
  const facts = ring ? factsOf(ring) : [];
  byId('plan').replaceChildren(
    ...facts.flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, `${value}`)]),
  );
}
