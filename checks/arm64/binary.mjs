/** Checks the addon's file for faults that running it under QEMU would not show. */
import { readFileSync } from 'node:fs';
import { MAY_DIVIDE } from '../../core-c/ops/sources.mjs';
import { among } from '../../tools/bindings/table.mjs';
import { compileCore } from './replays.mjs';

const [PT_LOAD, PT_GNU_STACK, PF_X, PF_W, SHF_EXECINSTR] = [1, 0x6474e551, 1, 2, 4];

/** Linux on arm64 has pages of up to 64 kB. */
const LARGEST_PAGE = 65536;

const wordAt = (bytes, at) => Number(bytes.readBigUInt64LE(at));

/** The entries of a table, from where an ELF header has its offset and its entries' size. */
function tableOf(file, offsetAt, sizeAt) {
  const [start, size] = [wordAt(file, offsetAt), file.readUInt16LE(sizeAt)];
  return Array.from({ length: file.readUInt16LE(sizeAt + 2) }, (_, i) =>
    file.subarray(start + i * size),
  );
}

export function checkSegments(path) {
  const segments = tableOf(readFileSync(path), 32, 54).map((entry) => {
    const [offset, address, size, alignment] = [8, 16, 40, 48].map((at) => wordAt(entry, at));
    const [type, flags] = [0, 4].map((at) => entry.readUInt32LE(at));
    return { type, flags, offset, address, size, alignment };
  });
  const loaded = segments.filter(({ type }) => type === PT_LOAD);
  const pageOf = (address) => Math.floor(address / LARGEST_PAGE);
  const findings = loaded.flatMap(({ flags, offset, address, alignment }, i) => {
    const before = loaded[i - 1];
    return [
      (alignment < LARGEST_PAGE || (address - offset) % LARGEST_PAGE) && 'is not aligned to 64 kB',
      before && pageOf(before.address + before.size - 1) === pageOf(address) && 'shares a page',
      flags & PF_X && flags & PF_W && 'is writable code',
    ].flatMap((fault) => (fault ? [`segment ${i} ${fault}`] : []));
  });
  if (!segments.some(({ type, flags }) => type === PT_GNU_STACK && !(flags & PF_X))) {
    findings.push('it asks for an executable stack');
  }
  return { findings, summary: `${loaded.length} segments` };
}

/** Masks and values: integer division; FDIV and FSQRT on one number, and on a vector. */
const DIVIDERS = [
  [0x7fe0f800, 0x1ac00800],
  [0xff20fc00, 0x1e201800],
  [0xff3ffc00, 0x1e21c000],
  [0xbfa0fc00, 0x2e20fc00],
  [0xbfbffc00, 0x2ea1f800],
];

function divisionsIn(path) {
  const file = readFileSync(path);
  let count = /__u?(div|mod|divmod)ti[34]|fmod/.test(file.toString('latin1')) ? 1 : 0;
  for (const section of tableOf(file, 40, 58)) {
    if (!(wordAt(section, 8) & SHF_EXECINSTR)) continue;
    const [start, size] = [wordAt(section, 24), wordAt(section, 32)];
    for (let at = start; at < start + size; at += 4) {
      const word = file.readUInt32LE(at);
      if (DIVIDERS.some(([mask, value]) => (word & mask) >>> 0 === value)) count++;
    }
  }
  return count;
}

/** A trace does not show that a division's time depends on its operands, so none is allowed. */
export async function checkDivisions({ sources }, cc) {
  const counts = (await compileCore(cc, sources)).map(divisionsIn);
  const isPlanner = among(MAY_DIVIDE);
  const dividing = sources.filter((source, i) => counts[i] && !isPlanner(source));
  return {
    findings: dividing.map((source) => `a division in ${source}`),
    summary: `${counts.reduce((sum, count) => sum + count)} divisions in all`,
  };
}
