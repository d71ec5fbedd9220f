import { init } from 'ringkex';

/** Compiles the library. Only a browser without WASM SIMD downloads the plain JavaScript backend. */
export async function loadLibrary(): Promise<void> {
  try {
    await init();
  } catch {
    await Promise.all([
      import('ringkex/fallback'),
      import('ringkex/poly/fallback'),
      import('ringkex/research/fallback'),
    ]);
    await init();
  }
}
