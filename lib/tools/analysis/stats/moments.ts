import { sumOf } from "@/lib/base/lists";

/** One variable over some rows. `squares` is the sum of its squared distances from the mean. */
export type Spread = { n: number; mean: number; squares: number };

/** Several variables over the same rows. `products` holds the sums of products of distances from the means. */
export type Moments = { n: number; means: number[]; products: number[][] };

export function spreadOf({ n, means, products }: Moments, variable = 0): Spread {
  return { n, mean: means[variable] ?? Number.NaN, squares: products[variable]?.[variable] ?? 0 };
}

export function variance({ n, squares }: Spread): number {
  return squares / (n - 1);
}

/** The groups taken together. */
export function pool(groups: Spread[]): Spread {
  const n = sumOf(groups, (group) => group.n);
  const mean = sumOf(groups, (group) => group.n * group.mean) / n;
  return { n, mean, squares: sumOf(groups, (group) => group.squares + group.n * (group.mean - mean) ** 2) };
}
