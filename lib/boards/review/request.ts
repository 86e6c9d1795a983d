import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { parsePeriod, parseSymbolicPeriod } from "@/lib/plan/periods";
import { filterSchema } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { bindScope } from "@/lib/query/bind/bind-scope";
import { requireNumber } from "@/lib/query/bind/field";
import { fieldOf } from "@/lib/query/bind/scope";
import { REVIEW_GRAINS } from "@/lib/tools/review";

const name = z.string().min(1).max(500);

/** All of it may be left to the data. `amount` is the chief figure's column, and `by` the first breakdowns. */
const reviewRequest = z.object({
  table: name.optional(),
  period: z.coerce.string().max(40).optional(),
  amount: name.optional(),
  by: z.array(name).max(4).optional(),
  filters: z.array(filterSchema).max(20).optional(),
});
/** `about` is what the question called its subject. */
export type ReviewRequest = z.infer<typeof reviewRequest> & { about?: string };

const title = z.string().trim().min(1).max(200);

/** With no `tiles` it is a whole review. A tile with no `result` is a heading. */
export const boardInput = reviewRequest.extend({
  title: title.optional(),
  tiles: z
    .array(
      z.object({
        title,
        result: z
          .string()
          .regex(/^r\d+$/)
          .optional(),
      }),
    )
    .max(40)
    .optional(),
  extend: z.boolean().optional(),
});
export type BoardInput = z.infer<typeof boardInput> & ReviewRequest;

/** Checks a request against the schema alone, and gives the table that it points to, if it does. */
export function checkReview(request: ReviewRequest, schema: DatasetSchema): string | undefined {
  const { table, period, amount, by = [], filters = [] } = request;
  if (period !== undefined) {
    const { step } = parsePeriod(period) ?? parseSymbolicPeriod(period)?.(0) ?? {};
    const isOne =
      step?.count === 1 &&
      REVIEW_GRAINS.some((grain) => grain === step.grain) &&
      !/to.date|td$|^fy|fiscal/i.test(period);
    if (!isOne) throw badInput(msg("review-period", { period }));
  }
  if (!table && !amount && by.length + filters.length === 0) return undefined;
  const scope = bindScope(schema, { table, filters }, [amount, ...by]);
  for (const column of by) fieldOf(scope, column);
  if (amount) requireNumber(fieldOf(scope, amount), "amount");
  return scope.table.name;
}
