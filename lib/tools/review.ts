import type { Filter, Measure } from "@/lib/plan/plan";
import type { Message } from "@/lib/present/messages";
import type { ReviewSection } from "@/lib/present/messages/review";
import type { Computed } from "@/lib/results/result";

export const REVIEW_GRAINS = ["month", "quarter", "year"] as const;
export type ReviewGrain = (typeof REVIEW_GRAINS)[number];

/** A period as a plan writes it, and as people do. */
export type Named = { period: string; name: Message };

/** The period under review, and the stretches of time that it is seen against. */
export type When = Named & {
  column: string;
  grain: ReviewGrain;
  previous: Named;
  /** The first and last day of its year so far, and of the stretch that a trend shows. */
  yearToDate: [string, string];
  recent: [string, string];
  /** The data reaches no further. */
  isLatest: boolean;
};

/** What a review is about. */
export type Subject = {
  table: string;
  filters: Filter[];
  /** None for a table without dates. */
  when?: When;
  /** Its figures, the chief one first. */
  figures: { measure: Measure; name: Message }[];
  /** Columns of a few values, the most telling first, and those of many, such as customers. */
  categories: string[];
  members: string[];
  /** Its rows last, as jobs do, so the sum of those that began in a period says little of it. */
  lasting: boolean;
};

/** A tile that a tool adds to a review. It is left out if the call fails or finds nothing, or if `keep` says so. */
export type Contribution = {
  section: ReviewSection;
  title: Message;
  args: object;
  wide?: boolean;
  keep?(result: Computed): boolean;
};

/** The subject's filters, narrowed to its period or to a stretch of days. */
export function filtersIn({ filters, when }: Subject, days?: [string, string]): Filter[] {
  if (!when) return filters;
  const { column, period } = when;
  return [...filters, days ? { column, op: "between", values: days } : { column, op: "period", value: period }];
}
