import { isNumeric, namesIdentifier, spacedName } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { isTime, type Shape } from "@/lib/present/result-roles";
import { aggregateOf } from "@/lib/query/bind/aggregate";
import { resultColumn } from "@/lib/query/bind/field";
import type { RunContext } from "@/lib/query/context";
import type { Resolved } from "@/lib/query/resolve/plan";
import { lookUpRow } from "@/lib/query/run";
import { countRows, isSame } from "@/lib/tree/expr";
import { spoken, type Telling } from "./sentences/wording";

/** Up to here, a number's values are grades or ratings, and each is worth naming. */
const MOST_GRADES = 12;
const PAY = /\b(salary|wages?|pay|income|compensation)\b/;

/** For a count of rows by a number: where the middle half of them lie. The bins can't tell, so the rows are read again. */
export async function describeSpread(
  { bound, population, measures }: Resolved,
  shape: Shape,
  { things, setting }: Telling,
  context: RunContext,
): Promise<Message[] | undefined> {
  const [{ field, group } = {}, another] = bound.groups;
  const counts =
    measures.length === 1 && isSame(measures[0]?.value, countRows()) && !shape.partial && !shape.sorted?.asked;
  if (!field || another || !counts || !isNumeric(field) || isTime(field) || namesIdentifier(field.name))
    return undefined;
  if (field.style?.binWidth || (!group?.bins && !group?.binWidth && shape.rowCount <= MOST_GRADES)) return undefined;
  const quartiles = [25, 50, 75].map((p) => aggregateOf("percentile", field, undefined, p));
  const cells = await lookUpRow(context, population.rows(), quartiles);
  if (cells[0] === cells[2]) return undefined;
  const [low, median, high] = cells.map(spoken(shape, { ...resultColumn(field), type: "number", fn: "median" }, cells));
  if (!low || !median || !high) return undefined;
  const pay = things?.noun !== undefined && PAY.test(spacedName(field.name));
  return [
    msg("says-middle-half", {
      column: field.name,
      things,
      low,
      median,
      high,
      pay,
      setting: { ...setting, among: undefined },
    }),
  ];
}
