import { core } from '../library.mjs';
import { operations } from './calls.mjs';

/** An operation's binding on the current backend, made to take a `resident` input as bytes. */
export function rawOperation(name) {
  const { module, params } = operations.get(name);
  const { keep, [name]: run } = core(module.name);
  const i = params.findIndex(({ resident }) => resident);
  return (...args) => {
    if (!keep || !ArrayBuffer.isView(args[i])) return run(...args);
    const resident = keep(() => new Uint8Array(args[i]));
    try {
      return run(...args.with(i, resident));
    } finally {
      resident.release();
    }
  };
}
