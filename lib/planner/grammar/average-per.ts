import type { Measure } from "@/lib/plan/plan";
import type { Token } from "../read/token";
import { COUNT, countOf } from "./measure-rules";
import { ABSENT, as, CHARTED, type Context, is } from "./rewrite";
import { timeField } from "./time-rules";

/** With no more values than this, "average sales per region" asks for an average in each. */
export const MOST_GROUPS = 50;

/** The total whose average a phrase asks for, by an "average" of its own or by one that stands `apart` from it. */
function totalOf({ kind, measures: [measure, another], fields }: Token, apart: boolean): Measure | undefined {
  if (another || measure?.per || !(apart || measure?.fn === "avg")) return undefined;
  if (kind === "rows" || measure?.fn === "count") return COUNT;
  const adds = fields.length === 1 && fields[0]?.additive && /^(avg|sum)$/.test(measure?.fn ?? "sum");
  return adds && !fields[0]?.measure ? { fn: "sum", column: fields[0]?.name } : undefined;
}

/** "Average monthly sales", 日均订单数 and "average orders per customer" divide a total by its periods or customers. */
export function averagedPer(words: Token[], context: Context): Token[] {
  const average = words.find((word) => is(word, "fn:avg"));
  const unit = words.find((word, i) => {
    if (is(word, "every")) return is(words[i + 1] ?? ABSENT, "measure|rank|rows|quantity|fn:avg");
    if (!is(word, "grain:day|grain:week|grain:month|grain:quarter|grain:year|key|category")) return false;
    const many = is(word, "grain") || Number(word.fields[0]?.column.profile.distinct) > MOST_GROUPS;
    return word.by === "per" ? many || average : word.by === "each" && average && words[i - 1] === average;
  });
  const named = words.filter((word) => is(word, "measure|rank|quantity") && !word.by);
  const figures = named[0] ? named : words.filter((word) => is(word, "rows"));
  const totals = figures.flatMap((word) => totalOf(word, average !== undefined) ?? []);
  if (!unit || !totals[0] || totals.length < figures.length || words.some((word) => is(word, CHARTED))) return words;

  const time = is(unit, "column") ? undefined : timeField(context, words, unit);
  const per = time?.name ?? countOf(unit).column;
  const perFn = !time || (time.role === "year" && unit.arg === "year") ? "count_distinct" : (unit.arg as "day");
  return words.flatMap((word) => {
    const total = totals[figures.indexOf(word)];
    if (total) return as(is(word, "rank") ? "rank" : "measure", word, { measures: [{ ...total, per, perFn }] });
    return word === unit || word === average ? [] : word;
  });
}
