import { ml_kem512, ml_kem768, ml_kem1024 } from '@noble/post-quantum/ml-kem.js';
import { mlkem512, mlkem768, mlkem1024 } from 'ringkex';

export const SETS = [
  { name: 'ML-KEM-512', k: 2, kem: mlkem512, noble: ml_kem512 },
  { name: 'ML-KEM-768', k: 3, kem: mlkem768, noble: ml_kem768 },
  { name: 'ML-KEM-1024', k: 4, kem: mlkem1024, noble: ml_kem1024 },
];
