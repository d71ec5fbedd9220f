export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(values.length - 1) >> 1] + sorted[values.length >> 1]) / 2;
}

/** Two standard errors of the mean. */
export function margin(values) {
  const centre = mean(values);
  return 2 * Math.sqrt(mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1));
}

/** Two standard errors of mean(top) / mean(bottom), for samples paired by round. */
export function ratioMargin(top, bottom) {
  const ratio = mean(top) / mean(bottom);
  return margin(top.map((value, round) => value - ratio * bottom[round])) / mean(bottom);
}
