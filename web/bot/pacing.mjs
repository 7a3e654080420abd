// Runs long work, which is written as a generator: all at once, or in slices between which a page can paint.

const SLICE_MS = 25;

export function atOnce(work) {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}

/** Whatever the work yields, other than nothing, is an answer so far. */
export async function inSlices(work, { signal, onUpdate }) {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve));
    for (const until = performance.now() + SLICE_MS; performance.now() < until;) {
      signal?.throwIfAborted();
      const { done, value } = work.next();
      if (done) return value;
      if (value) onUpdate?.(value);
    }
  }
}
