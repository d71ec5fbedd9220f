/** How much of an addon's file the system's loader maps. Signing or stripping changes only the rest. */

/** The offsets are those of Elf64_Ehdr and Elf64_Phdr. @type {(file: Buffer) => number[]} */
const elfSegmentEnds = (file) =>
  Array.from({ length: file.readUInt16LE(0x38) }, (_, i) => {
    const header = file.readUInt32LE(0x20) + 56 * i;
    return file.readUInt32LE(header + 8) + file.readUInt32LE(header + 32);
  });

/** The offsets are those of IMAGE_NT_HEADERS and IMAGE_SECTION_HEADER. @type {(file: Buffer) => number[]} */
function peSectionEnds(file) {
  const header = file.readUInt32LE(0x3c);
  const table = header + 24 + file.readUInt16LE(header + 20);
  return Array.from(
    { length: file.readUInt16LE(header + 6) },
    (_, i) => file.readUInt32LE(table + 40 * i + 20) + file.readUInt32LE(table + 40 * i + 16),
  );
}

/** @type {(file: Buffer) => number} */
export const loadedLength = (file) =>
  Math.max(...(file.toString('latin1', 0, 2) === 'MZ' ? peSectionEnds : elfSegmentEnds)(file));
