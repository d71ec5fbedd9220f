/**
 * The table that `v16_append_below` takes: for each mask, the byte shuffle that moves to the front
 * those of eight lanes whose bit is set.
 * @type {number[][]}
 */
export const GATHER = Array.from({ length: 256 }, (_, mask) => {
  const lanes = [0, 1, 2, 3, 4, 5, 6, 7];
  const kept = lanes.filter((i) => (mask >> i) & 1);
  return lanes.map((i) => kept[i] ?? 0).flatMap((lane) => [2 * lane, 2 * lane + 1]);
});
