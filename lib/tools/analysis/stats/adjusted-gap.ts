import { type AbstractMatrix, Matrix, SingularValueDecomposition } from "ml-matrix";
import { sumOf } from "@/lib/base/lists";
import { type Estimate, tInterval, twoSidedP } from "./distributions";
import type { Moments } from "./moments";

/** The rows of one group in one stratum. Their variables are the outcome, then any covariates. */
export type StratumPart = Moments & { inFirstGroup: boolean };

const TOLERANCE = 1e-9;

/** Sums of products about the stratum's own means, of the outcome, the covariates and, last, the group's indicator. */
function scatter(parts: StratumPart[], size: number): AbstractMatrix {
  const n = sumOf(parts, (part) => part.n);
  const meansOf = (part: StratumPart): Matrix => Matrix.columnVector([...part.means, Number(part.inFirstGroup)]);
  const centre = parts.reduce((sum, part) => sum.add(meansOf(part).mul(part.n / n)), Matrix.zeros(size, 1));
  return parts.reduce(
    (sum, part) => {
      const distance = meansOf(part).sub(centre);
      const own = Matrix.zeros(size, size).setSubMatrix(part.products, 0, 0);
      return sum.add(own).add(distance.mmul(distance.transpose()).mul(part.n));
    },
    Matrix.zeros(size, size),
  );
}

/** What is left of the products once the covariates are accounted for, and how many of those were independent. */
function withoutCovariates(products: AbstractMatrix): { rest: AbstractMatrix; rank: number } {
  const ends = [0, products.rows - 1];
  const covariates = [...Array(products.rows - 1).keys()].filter((at) => at > 0 && products.get(at, at) > 0);
  const rest = products.selection(ends, ends);
  if (covariates.length === 0) return { rest, rank: 0 };
  // Scaled first, so that one tolerance fits covariates in any unit.
  const scale = Matrix.diag(covariates.map((at) => products.get(at, at) ** -0.5));
  const { diagonal, leftSingularVectors } = new SingularValueDecomposition(
    scale.mmul(products.selection(covariates, covariates)).mmul(scale),
  );
  const along = products.selection(ends, covariates).mmul(scale).mmul(leftSingularVectors);
  const inverse = Matrix.diag(diagonal.map((value) => (value > TOLERANCE ? 1 / value : 0)));
  return {
    rest: rest.sub(along.mmul(inverse).mmul(along.transpose())),
    rank: diagonal.filter((value) => value > TOLERANCE).length,
  };
}

/**
 * The first group minus the second, by least squares with an intercept for each stratum. There is none where the
 * controls already tell the groups apart.
 */
export function adjustedGap(strata: StratumPart[][]): (Estimate & { p: number }) | undefined {
  const parts = strata.flat();
  const size = (parts[0]?.means.length ?? 0) + 1;
  const products = strata.reduce((sum, stratum) => sum.add(scatter(stratum, size)), Matrix.zeros(size, size));
  const { rest, rank } = withoutCovariates(products);
  const df = sumOf(parts, (part) => part.n) - strata.length - rank - 1;
  const ofGroup = rest.get(1, 1);
  if (df < 1 || ofGroup <= TOLERANCE * Math.max(1, products.get(size - 1, size - 1))) return undefined;
  const gap = rest.get(0, 1) / ofGroup;
  const error = Math.sqrt(Math.max(0, rest.get(0, 0) - gap * rest.get(0, 1)) / df / ofGroup);
  return { ...tInterval(gap, error, df), p: twoSidedP(gap / error, df) };
}
