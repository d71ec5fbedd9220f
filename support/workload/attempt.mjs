/** Runs a call that may be refused. */
export function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error.name !== 'RingkexError') throw error;
  }
}
