/**
 * Import this before the package, with RINGKEX_GUEST naming a build of serve.c. Each operation that
 * can use AVX-512 then runs under Bochs, so the package behaves as it does on a CPU that has it.
 */
import { ADDON_PATH } from '../../../tools/targets/addon.mjs';
import { isWritten, operations, sizeFor, u32 } from '../../../support/workload/calls.mjs';
import { substituteAddon } from '../../../support/workload/intercept.mjs';
import { startMachine } from './machine.mjs';

/** Room for the `request` of serve.c. */
const HEADER_BYTES = 384;

/** The status with which the guest aborts. No operation has it. */
const ABORTED = 134;

const machine = startMachine(process.env.RINGKEX_GUEST);

function resume(message) {
  const { status } = machine.resume(message);
  if (status === ABORTED) throw new Error('the program under Bochs aborted');
  return status;
}

function call(operation, index, given) {
  const args = operation.params.map((param, i) => {
    if (param.kind === 'scratch') return { value: sizeFor(operation, param, given) };
    if (!ArrayBuffer.isView(given[i])) return { value: given[i] ?? 0 };
    const bytes = new Uint8Array(given[i].buffer, given[i].byteOffset, given[i].byteLength);
    return { value: bytes.length, bytes, written: isWritten(param) };
  });
  const buffers = args.filter(({ bytes }) => bytes);
  const outputs = buffers.filter(({ written }) => written);
  let length = HEADER_BYTES;
  const place = (list) => {
    for (const arg of list) [arg.offset, length] = [length, length + arg.value];
    return length;
  };
  const answerLength = place(outputs);
  const message = Buffer.alloc(place(buffers.filter(({ written }) => !written)));
  const header = args.flatMap(({ value, offset = 0 }) => [value, offset]);
  message.set(Buffer.concat([length, answerLength, index, ...header].map(u32)));
  for (const { bytes, offset } of buffers) message.set(bytes, offset);

  const status = resume(message);
  const answer = machine.answer(answerLength);
  for (const { bytes, offset, value } of outputs)
    bytes.set(answer.subarray(offset, offset + value));
  return status;
}

resume(u32(0));
substituteAddon(ADDON_PATH, (exports) => {
  exports.cpu.avx512 = true;
  [...operations.values()].forEach((operation, index) => {
    if (!operation.cpu?.includes('avx512')) return;
    exports[operation.name] = (...given) => call(operation, index, given);
  });
});
