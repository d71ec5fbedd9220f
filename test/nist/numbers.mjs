import { fromHex, toHex } from '../../support/data.mjs';

/** Big-endian, at the length of the curve's scalars and coordinates. */
export const bytesOf = ({ bits }, value) => fromHex(value.toString(16).padStart(bits / 4, '0'));

export const numberOf = (bytes) => BigInt(`0x${toHex(bytes)}`);
