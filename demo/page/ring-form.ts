/** The fields that choose a ring. */
import type { Method } from 'ringkex/poly';
import { byId, element } from './dom.js';
import { count } from './format.js';
import { parseParameter } from './parse.js';
import { MAX_N, METHODS, METHODS_WITH_ROUNDS, PRESETS, type RingShape } from './rings.js';

const field = (id: string) => byId<HTMLInputElement | HTMLSelectElement>(id);

export function readShape(): RingShape {
  const n = parseParameter('n', field('n').value);
  const q = parseParameter('q', field('q').value);
  if (n < 1n || n > MAX_N) {
    throw new Error(`This page takes n from 1 to ${count(MAX_N)}. The library goes to 2^20.`);
  }
  const modulo = field('modulo').value as RingShape['modulo'];
  return { n: Number(n), q: q <= 2n ** 32n ? Number(q) : q, modulo };
}

export function readMethod(): { method: Method; rounds?: number } {
  const method = field('method').value as Method;
  const rounds = field('rounds');
  return rounds.disabled || !rounds.value ? { method } : { method, rounds: Number(rounds.value) };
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

  applyPreset();
  byId('ring-form').addEventListener('change', ({ target }) => {
    if (target === preset) applyPreset();
    if (shapeFields.some((input) => input === target)) preset.value = 'Custom';
    field('rounds').disabled = !METHODS_WITH_ROUNDS.includes(field('method').value);
    changed();
  });
}
