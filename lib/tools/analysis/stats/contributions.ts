import { sumOf } from "@/lib/base/lists";

/** A segment in one period. A sum has only an `amount`; an average, a rate or a ratio is `amount` over `base`. */
export type Part = { amount: number; base: number };
export type Segment = { before: Part; after: Part };

export type Split = { before: number | null; after: number | null; contribution: number; mix: number; rate: number };

export function totalOf(segments: Segment[]): Segment {
  const total = (period: keyof Segment): Part => ({
    amount: sumOf(segments, (segment) => segment[period].amount),
    base: sumOf(segments, (segment) => segment[period].base),
  });
  return { before: total("before"), after: total("after") };
}

function ratioOf({ amount, base }: Part): number | null {
  return base === 0 ? null : amount / base;
}

/**
 * A segment's part in the change of a ratio. `rate` is its own change, at its mean weight. `mix` is its change of
 * weight, times how far it lies from the overall ratio, so that a growing segment below the average counts as a fall.
 * Over all segments the two add up to the change.
 */
export function splitRatio({ before, after }: Segment, total: Segment): Split {
  const [weightBefore, weightAfter] = [before.base / total.before.base, after.base / total.after.base];
  const overall = (total.before.amount / total.before.base + total.after.amount / total.after.base) / 2;
  const contribution =
    after.amount / total.after.base - before.amount / total.before.base - (weightAfter - weightBefore) * overall;
  const [was, is] = [ratioOf(before), ratioOf(after)];
  if (was === null || is === null) return { before: was, after: is, contribution, mix: contribution, rate: 0 };
  const rate = ((weightBefore + weightAfter) / 2) * (is - was);
  const mix = (weightAfter - weightBefore) * ((was + is) / 2 - overall) + 0;
  return { before: was, after: is, contribution: mix + rate, mix, rate };
}

/**
 * How much a breakdown tells: the squared distance of its contributions from the change shared out by size. Noise
 * scores the same however finely it is cut, and a change that sits in one small segment scores highest.
 */
export function surprise(parts: { contribution: number; size: number }[]): number {
  const change = sumOf(parts, (part) => part.contribution);
  const size = sumOf(parts, (part) => part.size) || 1;
  return sumOf(parts, (part) => (part.contribution - (change * part.size) / size) ** 2);
}
