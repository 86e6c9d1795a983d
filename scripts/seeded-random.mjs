/** Draws that are the same on every run: a number from 0 to 1, and a key by its weight. */
export function randomFrom(first) {
  let seed = first;
  function random() {
    seed = (seed * 48271) % 2147483647;
    return seed / 2147483647;
  }

  function pick(weights) {
    const entries = Object.entries(weights);
    let left = random() * entries.reduce((sum, [, weight]) => sum + weight, 0);
    for (const [value, weight] of entries) {
      left -= weight;
      if (left <= 0) return value;
    }
  }

  return { random, pick };
}
