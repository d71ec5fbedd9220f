/** Promises that a peer can reject. One that nobody awaits must not end the process. */

export const RESOLVED: Promise<void> = /* @__PURE__ */ Promise.resolve();

export function ignore(): void {}

export function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(ignore);
  return promise;
}

/** A promise with the means to settle it. Its rejection is never an unhandled one. */
export class Deferred<T = void> {
  readonly promise: Promise<T>;
  resolve!: (value: T | PromiseLike<T>) => void;
  #reject!: (error: unknown) => void;

  constructor() {
    this.promise = new Promise((resolve, reject) => {
      this.resolve = resolve;
      this.#reject = reject;
    });
  }

  reject(error: unknown): void {
    void handled(this.promise);
    this.#reject(error);
  }
}
