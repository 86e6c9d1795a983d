import type { Cell } from "@/lib/engines/engine";
import { call, choose, type Expr, literal, notBlank, onlyIf } from "@/lib/tree/expr";
import { type Aggregate, type Def, type Rel, select, summarise, where } from "@/lib/tree/rel";
import { sampled } from "./kept-tables";

// A percentile holds and orders every value. Given two values that enclose it, only those between them need ordering.

/** On each side of the percentile, in a sample. */
const MARGIN = 0.01;
/** A smaller sample would often miss, and stands for rows that are quick to order. */
const LEAST_SAMPLED = 15_000;

type Percentile = { def: Def; value: Expr; fraction: number };
/** `holds` says whether the rows of `rel` have their percentiles. One that was not enclosed is blank. */
type Attempt = { rel: Rel; holds(rows: Rel): Promise<boolean> };

function percentileOf(def: Def): Percentile[] {
  if (def.expr.kind !== "call" || !["median", "percentile"].includes(def.expr.fn)) return [];
  const [value, fraction = literal(0.5)] = def.expr.args;
  if (!value || fraction.kind !== "literal") return [];
  return [{ def, value: call("to_double", value), fraction: Number(fraction.value) }];
}

function enclosed({ value, fraction }: Percentile, [low, high]: [Expr, Expr]): Expr {
  const below = call("count_true", call("lt", value, low));
  const rank = call("multiply", call("subtract", call("count", value), 1), literal(fraction, "number"));
  const within = call("and", call("gte", value, low), call("lte", value, high));
  const at = (round: "floor" | "ceil"): Expr => {
    const place = call("subtract", call("to_integer", call(round, rank)), below);
    return call("nth_smallest", value, within, onlyIf(call("gte", place, 0), place));
  };
  const part = call("subtract", rank, call("floor", rank));
  const between = call("add", at("floor"), call("multiply", call("subtract", at("ceil"), at("floor")), part));
  return choose([[notBlank(at("ceil")), between]]);
}

/** The same figures of all rows by way of a sample, where there is a percentile among them. */
export async function bracketed(all: Aggregate, ask: (rel: Rel) => Promise<Cell[][]>): Promise<Attempt | undefined> {
  const wanted = all.keys.length === 0 ? all.values.flatMap(percentileOf) : [];
  if (wanted.length === 0 || wanted.some(({ fraction }) => Math.abs(fraction - 0.5) > 0.5 - MARGIN)) return undefined;
  const probes = wanted.flatMap(({ value, fraction }) => [
    call("count", value),
    ...[-MARGIN, MARGIN].map((margin) => call("percentile", value, literal(fraction + margin, "number"))),
  ]);
  const [found = []] = await ask(summarise(sampled(all.input), [], probes));
  if (wanted.some((_, at) => Number(found[3 * at]) < LEAST_SAMPLED)) return undefined;
  const values = all.values.map((def) => {
    const at = wanted.findIndex((one) => one.def === def);
    const end = (side: number): Expr => call("to_double", literal(found[3 * at + side] ?? null, "number"));
    return at < 0 ? def : { ...def, expr: enclosed(wanted[at] as Percentile, [end(1), end(2)]) };
  });
  const filled = wanted.map(({ def }) => notBlank(def.column));
  return {
    rel: { ...all, values },
    holds: async (rows) => (await ask(select(where(rows, ...filled), [literal(1)]))).length > 0,
  };
}
