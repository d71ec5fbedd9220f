/** Pictures of bytes and of coefficients, as SVG paths that take their colours from the styles. */

function path(className: string, outline: string): SVGPathElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  made.setAttribute('class', className);
  made.setAttribute('d', outline);
  return made;
}

const BYTES_A_ROW = 128;

/** One cell for each byte, in four shades by its top two bits. `marked` is a byte to circle. */
export function drawBytes(svg: Element, bytes: Uint8Array, marked?: number): void {
  const corner = (index: number) => `M${index % BYTES_A_ROW} ${Math.floor(index / BYTES_A_ROW)}`;
  const shades = ['', '', '', ''];
  bytes.forEach((byte, index) => (shades[byte >> 6] += `${corner(index)}h1v1h-1z`));
  svg.setAttribute('viewBox', `0 0 ${BYTES_A_ROW} ${Math.ceil(bytes.length / BYTES_A_ROW)}`);
  svg.setAttribute('preserveAspectRatio', 'xMinYMin');
  svg.replaceChildren(...shades.map((outline, shade) => path(`shade-${shade}`, outline)));
  if (marked === undefined) return;
  svg.append(path('marked', `${corner(marked)}m-1.5 .5a2 2 0 0 0 4 0a2 2 0 0 0-4 0`));
}

const MAX_COLUMNS = 512;

/** A bar for each value, up or down from zero. Past 512 values, a bar spans its group's extremes. */
export function drawCoefficients(svg: Element, values: number[]): void {
  const group = Math.ceil(values.length / MAX_COLUMNS) || 1;
  const columns = Math.ceil(values.length / group) || 1;
  const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
  const gap = columns <= 64 ? 0.15 : 0;
  // A lone coefficient among hundreds would be too thin to see.
  const sparse = values.filter(Boolean).length <= 16;
  const width = Math.max(1 - 2 * gap, sparse ? columns / 128 : 0);
  let outline = '';
  for (let column = 0; column < columns; column++) {
    const part = values.slice(column * group, (column + 1) * group);
    const [top, bottom] = [Math.max(0, ...part), Math.min(0, ...part)].map((value) =>
      (-value / largest).toFixed(3),
    );
    outline += `M${column + gap} ${top}h${width}V${bottom}h${-width}z`;
  }
  svg.setAttribute('viewBox', `0 -1.1 ${columns} 2.2`);
  svg.setAttribute('preserveAspectRatio', 'none');
  svg.replaceChildren(path('axis', `M0 0H${columns}`), path('values', outline));
}
