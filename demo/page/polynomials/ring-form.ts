/** The fields that choose a ring. */
import { createRing, type Method } from 'ringkex/poly';
import { byId, element, setText } from '../ui/dom.js';
import { plural, reasonOf } from '../ui/format.js';
import { parseParameter } from './parse-parameter.js';
import {
  MAX_N_BITS,
  MAX_Q_BITS,
  METHODS,
  METHODS_WITH_ROUNDS,
  PRESETS,
  type RingShape,
} from './rings.js';

const field = (id: string) => byId<HTMLInputElement | HTMLSelectElement>(id);

function readShape(): RingShape {
  const n = parseParameter('n', field('n').value, MAX_N_BITS);
  const q = parseParameter('q', field('q').value, MAX_Q_BITS);
  const modulo = field('modulo').value as RingShape['modulo'];
  return { n: Number(n), q: q <= 2n ** 32n ? Number(q) : q, modulo };
}

function ringOf(shape: RingShape) {
  const ringBy = (method: { method: Method; rounds?: number }) => ({
    shape,
    method,
    ring: createRing({ ...shape, ...method }),
  });
  // Each step adds one choice to a ring that works, so a refusal is about that choice.
  let chosen = ringBy({ method: 'auto' });
  const method = field('method').value as Method;
  const rounds = field('rounds').disabled ? 0 : Number(field('rounds').value);
  try {
    chosen = ringBy({ method });
  } catch (error) {
    const instead = `${method} cannot work in this ring, so auto is used`;
    setText('ring-error', `${instead}: ${reasonOf(error)}.`);
    return chosen;
  }
  try {
    return rounds ? ringBy({ method, rounds }) : chosen;
  } catch {
    const instead = `so ${method} uses ${plural(chosen.ring.plan.rounds, 'round')}`;
    setText('ring-error', `${plural(rounds, 'round')} cannot work in this ring, ${instead}.`);
    return chosen;
  }
}

/** The ring that the fields describe, if any. Says below them how they were read, or what is wrong. */
export function readRing() {
  setText('ring-error', '');
  setText('ring-read', '');
  try {
    const chosen = ringOf(readShape());
    const { n, q, modulo } = chosen.shape;
    const sign = modulo === 'x^n+1' ? '+' : '−';
    setText('ring-read', `Polynomials modulo x^${n} ${sign} 1, with coefficients modulo ${q}.`);
    return chosen;
  } catch (error) {
    setText('ring-error', reasonOf(error));
    return undefined;
  }
}

export function startRingForm(changed: () => void): void {
  const preset = field('preset');
  const shapeFields = ['n', 'q', 'modulo'].map(field);
  const option = (name: string) => element('option', {}, name);
  preset.append(...PRESETS.map(([name]) => option(name)), option('Custom'));
  field('method').append(...METHODS.map(option));

  function applyPreset(): void {
    const [, ...values] = PRESETS.find(([name]) => name === preset.value) ?? [];
    values.forEach((value, i) => (shapeFields[i]!.value = value));
  }

  // A visitor can type before the script has loaded.
  if (field('n').value || field('q').value) preset.value = 'Custom';
  applyPreset();
  // Waiting for a field to be left would keep an old product, and move the page under a click.
  byId('ring-form').addEventListener('input', ({ target }) => {
    if (target === preset) applyPreset();
    if (shapeFields.some((input) => input === target)) preset.value = 'Custom';
    field('rounds').disabled = !METHODS_WITH_ROUNDS.includes(field('method').value);
    changed();
  });
}
