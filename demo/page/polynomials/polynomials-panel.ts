/** The polynomial panel: two factors, their transforms, and the product. */
import type { Polynomial, Ring } from 'ringkex/poly';
import { list, readFactor, showProduct } from './coefficient-lists.js';
import { byId, element, setText } from '../ui/dom.js';
import { drawCoefficients } from '../ui/drawing.js';
import { count, reasonOf } from '../ui/format.js';
import { clearMethods, timeMethods } from './methods.js';
import { showPlan } from './plan.js';
import { readRing, startRingForm } from './ring-form.js';
import { fill, type Shape, SHAPES } from './rings.js';

type Factor = 'a' | 'b';

const FACTORS = ['a', 'b'] as const;

const bigInts = (values: Iterable<number | bigint>) => Array.from(values, BigInt);

/** Draws a polynomial centred on zero, or with none, clears its plot. */
function plot(id: string, ring?: Ring, polynomial?: Polynomial): bigint[] {
  const values = ring && polynomial ? bigInts(ring.center(polynomial)) : [];
  const brief = (value: bigint) =>
    `${value}`.length > 9
      ? Number(value).toExponential(1).replace('+', '').replace('-', '−')
      : count(value);
  const range = values.length
    ? `${brief(values.reduce((x, y) => (x < y ? x : y)))} to ${brief(values.reduce((x, y) => (x > y ? x : y)))}`
    : '';
  const svg = byId(`${id}-plot`);
  drawCoefficients(svg, values.map(Number));
  svg.setAttribute('aria-label', range ? `${values.length} values, from ${range}` : 'No values');
  setText(`${id}-range`, range && `centred, ${range}`);
  return values;
}

/** Takes the long way round, by the public transforms, and says whether it met `multiply`. */
function showTransforms(ring: Ring, a: bigint[], b: bigint[], product: bigint[]): string {
  let aHat, bHat;
  try {
    [aHat, bHat] = [bigInts(ring.ntt(a)), bigInts(ring.ntt(b))];
  } catch (error) {
    return `The product is exact, but there is no full transform to show: ${reasonOf(error)}`;
  }
  const pointwise = aHat.map((value, i) => (value * bHat[i]!) % BigInt(ring.q));
  plot('a-ntt', ring, aHat);
  plot('b-ntt', ring, bHat);
  plot('product-ntt', ring, pointwise);
  byId('transforms').hidden = false;
  const back = bigInts(ring.center(ring.intt(pointwise)));
  return back.every((value, i) => value === product[i])
    ? 'Checked: the inverse transform of the point-by-point products equals a · b.'
    : 'The inverse transform does not equal a · b. This is a bug: please report it.';
}

export function startPolynomials(): void {
  /** A ready-made factor is remade for each new ring. A typed one has no shape, and is kept. */
  const shapes: Partial<Record<Factor, Shape>> = { a: 'Wave', b: 'Shift' };
  // A visitor can type before the script has loaded.
  for (const name of FACTORS) if (list(name).value) delete shapes[name];
  const centred = byId<HTMLInputElement>('centred');
  let ring: Ring | undefined;
  let filledFor = '';

  function refill(name: Factor): void {
    const shape = shapes[name];
    if (shape && ring) list(name).value = fill(shape, ring).join(', ');
  }

  function multiply(): void {
    const [a, b] = FACTORS.map((name) => readFactor(name, ring?.n));
    plot('a', ring, a);
    plot('b', ring, b);
    const residues = a && b && ring?.multiply(a, b);
    const product = plot('product', ring, residues);
    showProduct(centred.checked ? product : bigInts(residues ?? []));
    byId('transforms').hidden = true;
    setText('transform-note', ring && a && b ? showTransforms(ring, a, b, product) : '');
  }

  function changeRing(): void {
    const chosen = readRing();
    ring = chosen?.ring;
    if (chosen) {
      const { shape, method } = chosen;
      // Another method in the same ring keeps the factors, so that the products can be compared.
      if (filledFor !== `${shape.n} ${shape.q}`) FACTORS.forEach(refill);
      filledFor = `${shape.n} ${shape.q}`;
      timeMethods(shape, method);
    } else clearMethods();
    showPlan(ring);
    multiply();
  }

  for (const name of FACTORS) {
    const choose = (shape?: Shape) => {
      shapes[name] = shape;
      if (!ring) filledFor = '';
      refill(name);
      multiply();
    };
    const buttons = (Object.keys(SHAPES) as Shape[]).map((shape) =>
      element('button', { onclick: () => choose(shape) }, shape),
    );
    byId(`${name}-shapes`).append(...buttons);
    list(name).addEventListener('input', () => choose());
  }
  centred.addEventListener('change', multiply);
  startRingForm(changeRing);
  changeRing();
}
