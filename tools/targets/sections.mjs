/** Where each section of a 64-bit ELF or PE file lies in it. */

/** @typedef {{ name: string, start: number, size: number }} Section */

/** @type {(file: Buffer, start: number, limit: number) => string} */
const nameAt = (file, start, limit) =>
  file.toString('latin1', start, start + limit).replace(/\0.*/s, '');

/** Offsets are those of Elf64_Ehdr and Elf64_Shdr. @type {(file: Buffer) => Section[]} */
function elfSections(file) {
  const headerOf = (/** @type {number} */ i) => file.readUInt32LE(0x28) + 64 * i;
  const names = file.readUInt32LE(headerOf(file.readUInt16LE(0x3e)) + 24);
  return Array.from({ length: file.readUInt16LE(0x3c) }, (_, i) => ({
    name: nameAt(file, names + file.readUInt32LE(headerOf(i)), 64),
    start: file.readUInt32LE(headerOf(i) + 24),
    size: file.readUInt32LE(headerOf(i) + 32),
  }));
}

/** Offsets are those of IMAGE_NT_HEADERS and IMAGE_SECTION_HEADER. @type {(file: Buffer) => Section[]} */
function peSections(file) {
  const header = file.readUInt32LE(0x3c);
  const table = header + 24 + file.readUInt16LE(header + 20);
  return Array.from({ length: file.readUInt16LE(header + 6) }, (_, i) => ({
    name: nameAt(file, table + 40 * i, 8),
    start: file.readUInt32LE(table + 40 * i + 20),
    size: file.readUInt32LE(table + 40 * i + 16),
  }));
}

/** @type {(file: Buffer) => Section[]} */
export const sectionsOf = (file) => (nameAt(file, 0, 2) === 'MZ' ? peSections : elfSections)(file);
