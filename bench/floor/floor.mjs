/** A lower bound ("floor") for an ML-KEM exchange: the time of its Keccak permutations alone. */

/** k, eta1, du and dv (FIPS 203, Table 2). */
const PARAMETERS = { 512: [2, 3, 10, 4], 768: [3, 2, 10, 4], 1024: [4, 2, 11, 5] };

/** The count assumes that decapsulation reuses the matrix and H(ek) from key generation. */
export function permutationsPerExchange(size) {
  const [k, eta1, du, dv] = PARAMETERS[size];
  const absorb = (bytes) => Math.ceil((bytes + 1) / 136);
  const wideNoise = Math.ceil((64 * eta1) / 136);
  const hashG = 1;
  // Three SHAKE128 blocks fill 99% of matrix entries.
  const expandKey = 3 * k * k + absorb(384 * k + 32);
  const encrypt = hashG + k * wideNoise + k + 1;
  const generate = hashG + 2 * k * wideNoise + expandKey;
  const rejectionSecret = absorb(32 + 32 * (du * k + dv));
  return generate + (expandKey + encrypt) + (encrypt + rejectionSecret);
}

/**
 * One entrant for each lane width. `open(way)` resolves to `{ time, close }`, where `time(count)`
 * runs that many permutations.
 */
export const floors = (backend, open) =>
  ['singly', 'in_lanes'].map((way) => ({
    id: `floor-${backend}`,
    name: `Keccak floor, ${backend}, ${way.replace('_', ' ')}`,
    role: 'floor',
    async floor({ work, scheme }) {
      if (work !== 'exchange' || !scheme.size) return undefined;
      const { time, close } = await open(way);
      const permutations = permutationsPerExchange(scheme.size);
      return { timer: () => (count) => time(count * permutations), close };
    },
  }));

/** `load()` resolves to the bytes of permute.c as WASM. */
export const wasmFloors = (load) =>
  floors('wasm', async (way) => {
    const { instance } = await WebAssembly.instantiate(await load());
    return {
      time(count) {
        const start = performance.now();
        instance.exports[`permute_${way}`](count);
        return performance.now() - start;
      },
    };
  });
