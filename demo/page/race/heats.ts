/** The heats of the race, in order. */
import type { Kem } from 'ringkex';
import { RESEARCH_SCHEMES, STANDARD_SCHEMES } from '../../protocol/exchange.mjs';

export interface Heat {
  name: string;
  /** The scheme of an exchange. The sealed message has none. */
  kem?: Kem;
  research?: boolean;
}

export const HEATS: Heat[] = [
  ...STANDARD_SCHEMES.map((kem) => ({ name: kem.name, kem })),
  { name: 'Sealed message' },
  ...RESEARCH_SCHEMES.map((kem) => ({ name: kem.name, kem, research: true })),
];
