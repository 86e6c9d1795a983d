import { twoSidedP } from "./distributions";
import { type Moments, spreadOf } from "./moments";

export type Correlation = { r: number; p: number; n: number; slope: number; intercept: number };

/** Of two variables, x then y. There is none with under three rows, or where either never varies. */
export function correlation(moments: Moments): Correlation | undefined {
  const { n } = moments;
  const [x, y] = [spreadOf(moments, 0), spreadOf(moments, 1)];
  if (n < 3 || !(x.squares > 0 && y.squares > 0)) return undefined;
  const together = moments.products[0]?.[1] ?? 0;
  const r = Math.max(-1, Math.min(1, together / Math.sqrt(x.squares) / Math.sqrt(y.squares)));
  const slope = together / x.squares;
  const p = twoSidedP(r * Math.sqrt((n - 2) / (1 - r * r)), n - 2);
  return { r, p, n, slope, intercept: y.mean - slope * x.mean };
}
