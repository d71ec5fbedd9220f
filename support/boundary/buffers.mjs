/** Typed arrays that are not what a careless reader would take them for. */

export function detach(array) {
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

function filled(buffer, like, ...range) {
  const array = new like.constructor(buffer, ...range);
  array.set(like);
  return array;
}

const resizable = (size) => new ArrayBuffer(size, { maxByteLength: 2 * size + 16 });

/** Shadows everything that describes or copies the array. */
function lying(array, length) {
  const unusable = () => {
    throw new Error('a method of the argument was called');
  };
  const lies = { length, byteLength: length, byteOffset: 1 << 20, buffer: new ArrayBuffer(8) };
  for (const name of ['set', 'subarray', 'slice', 'fill', 'constructor', Symbol.iterator]) {
    lies[name] = unusable;
  }
  for (const key of Reflect.ownKeys(lies)) Object.defineProperty(array, key, { value: lies[key] });
  return array;
}

/** Each holds exactly the elements of its argument, and must work as the argument does. */
export const UNUSUAL = {
  shared: (like) => filled(new SharedArrayBuffer(like.byteLength), like),
  'at an offset': (like) =>
    filled(new ArrayBuffer(like.byteLength + 64), like, like.BYTES_PER_ELEMENT, like.length),
  resizable: (like) => filled(resizable(like.byteLength), like),
  'resizable, and shrunk to fit': (like) => {
    const array = filled(resizable(like.byteLength + 8), like);
    array.buffer.resize(like.byteLength);
    return array;
  },
  'claiming to be longer': (like) => lying(like.slice(), 1 << 28),
  'claiming to be empty': (like) => lying(like.slice(), 0),
};

/** Each really holds fewer elements than its argument. */
export const SHORT = {
  detached: (like) => detach(like.slice()),
  'detached, and claiming its old length': (like) => lying(detach(like.slice()), like.length),
  'short, and claiming the right length': (like) => lying(like.slice(1), like.length),
  'shrunk while tracking its buffer': (like) => {
    const array = filled(resizable(like.byteLength), like);
    array.buffer.resize(like.byteLength - like.BYTES_PER_ELEMENT);
    return array;
  },
  'past the end of its shrunk buffer': (like) => {
    const array = filled(resizable(like.byteLength), like, 0, like.length);
    array.buffer.resize(like.BYTES_PER_ELEMENT - 1);
    return array;
  },
};

/** Each only looks like its argument. */
export const IMITATIONS = {
  'a proxy': (like) => new Proxy(like, {}),
  'an heir': (like) => Object.create(like),
  'a look-alike': (like) => ({
    [Symbol.toStringTag]: like[Symbol.toStringTag],
    ...{ length: like.length, byteLength: like.byteLength, byteOffset: 0, buffer: like.buffer },
  }),
  'a string': (like) => 'a'.repeat(like.length),
  'a number': (like) => like.length,
  null: () => null,
};
