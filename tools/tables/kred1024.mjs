/** node tools/tables/kred1024.mjs > core-c/research/newhope/kred1024_tables.h */

const [N, Q, ROOT] = [1024, 12289, 7];

/** A negative exponent inverts. @type {(base: number, exponent: number) => number} */
function power(base, exponent) {
  let result = 1;
  for (let i = 0; i < (exponent + Q - 1) % (Q - 1); i++) result = (result * base) % Q;
  return result;
}

/** The centred residue of w / 9. @type {(w: number) => number} */
const twiddle = (w) => ((w * power(9, -1) + (Q - 1) / 2) % Q) - (Q - 1) / 2;

/** @type {(declaration: string, values: number[]) => string} */
function array(declaration, values) {
  const cells = values.map((value) => `${value},`.padStart(7));
  const rows = cells.flatMap((_, i) => (i % 14 ? [] : cells.slice(i, i + 14).join('')));
  return `static const ${declaration}[${values.length}] = {\n${rows.join('\n')}\n};`;
}

const reversed = Array.from({ length: N }, (_, i) =>
  parseInt([...i.toString(2).padStart(10, '0')].reverse().join(''), 2),
);
const last = (power(N, -1) * power(81, -1)) % Q;

console.log(`/* Written by tools/tables/kred1024.mjs. Twiddles are divided by 9 and centred modulo 12289. */
/* clang-format off */

/* br(i), reversing ten bits */
${array('uint16_t KRED1024_REVERSED', reversed)}

/* 7^br(i) */
${array(
  'int32_t KRED1024_FORWARD',
  reversed.map((i) => twiddle(power(ROOT, i))),
)}

/* 7^-br(i) */
${array(
  'int32_t KRED1024_INVERSE',
  reversed.map((i) => twiddle(power(ROOT, -i))),
)}

/* 1/81, for the input's factor 27 and the final K-RED's 3; then 1/(81 n) and 7^-512/(81 n) */
enum { KRED1024_UNSCALE = ${power(81, -1)} };
${array('int32_t KRED1024_LAST', [last, (last * power(ROOT, -N / 2)) % Q].map(twiddle))}`);
