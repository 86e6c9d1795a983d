import { badInput } from "@/lib/base/errors";
import type { FunctionName } from "@/lib/plan/functions";
import { msg } from "@/lib/present/messages";
import {
  allOf,
  call,
  type Expr,
  keyOf,
  literal,
  mapParts,
  notBlank,
  type Over,
  onlyIf,
  windowed,
} from "@/lib/tree/expr";
import { type Def, define, demandOf, derive, join, mapRel, type Rel, select } from "@/lib/tree/rel";

// What an engine lacks, said with what every engine has. Each gives the same figures as the real thing.

export type Feature =
  "full join" | "percentile" | "percentile over a window" | "distinct over a window" | "covariance" | "translate";

type Call = Extract<Expr, { kind: "call" }>;
type Group = {
  /** A window function over the rows of the call's group or partition, computed beforehand. */
  before(fn: Expr, more?: Partial<Over>): Expr;
  /** An aggregate over the same rows as the call. */
  total(fn: FunctionName, value: Expr): Expr;
};

function percentile({ args: [value = literal(null), fraction = literal(0.5)] }: Call, { before, total }: Group): Expr {
  const place = call("subtract", before(call("row_number"), { order: [{ by: value }] }), 1);
  const wanted = call("multiply", call("subtract", before(call("count", value)), 1), fraction);
  const at = (round: "floor" | "ceil"): Expr => total("max", onlyIf(call("eq", place, call(round, wanted)), value));
  const part = total("max", call("subtract", wanted, call("floor", wanted)));
  return call("add", at("floor"), call("multiply", call("subtract", at("ceil"), at("floor")), part));
}

function countDistinct({ args: [value = literal(null)], over }: Call, { before, total }: Group): Expr {
  const place = before(call("row_number"), { partition: [value], order: over?.order });
  return total("count", onlyIf(call("eq", place, 1), value));
}

function covariance({ fn, args }: Call, { before, total }: Group): Expr {
  // Measured from their means, so that large values with a small spread lose no digits.
  const paired = args.map((arg) => onlyIf(allOf(args.map(notBlank)), arg));
  const [x, y] = paired.map((one) => call("subtract", one, before(call("avg", one)))) as [Call, Call];
  const means = call("multiply", total("avg", x), total("avg", y));
  const shared = call("subtract", total("avg", call("multiply", x, y)), means);
  if (fn === "covar_pop") return shared;
  return call("divide", shared, call("multiply", total("stddev_pop", x), total("stddev_pop", y)));
}

const PRIVATE_USE = 0xf0000;

/** By way of unused characters, so that none is replaced twice. */
function translate({ args: [text = literal(null), ...lists] }: Call): Expr {
  const [from, to] = lists.map((list) => (list.kind === "literal" ? [...String(list.value)] : undefined));
  if (!from || !to) throw badInput(msg("warehouse-needs-fixed-text", { fn: "translate" }));
  const direct = from.map((letter, at) => [letter, to[at] ?? ""]);
  const standIn = (at: number): string => String.fromCodePoint(PRIVATE_USE + at);
  const swaps = to.some((letter) => from.includes(letter))
    ? [...from.map((letter, at) => [letter, standIn(at)]), ...from.map((_, at) => [standIn(at), to[at] ?? ""])]
    : direct;
  return swaps.reduce<Expr>((sofar, swap) => call("replace", sofar, ...swap.map((letter) => literal(letter))), text);
}

/** How to say a call otherwise, if the engine needs that. */
function emulationOf({ fn, over }: Call, lacks: Feature[]): ((made: Call, group: Group) => Expr) | undefined {
  const from = over?.frame?.from ?? null;
  const isWhole = over?.frame ? from === null && over.frame.to === null : !over?.order.length;
  const refuse = (): never => {
    throw badInput(msg("warehouse-no-moving-window", { fn }));
  };
  if ((fn === "median" || fn === "percentile") && lacks.includes(over ? "percentile over a window" : "percentile")) {
    return isWhole ? percentile : refuse;
  }
  if (fn === "count_distinct" && over && lacks.includes("distinct over a window")) {
    return from === null ? countDistinct : refuse;
  }
  if ((fn === "corr" || fn === "covar_pop") && lacks.includes("covariance")) return covariance;
  return fn === "translate" && lacks.includes(fn) ? translate : undefined;
}

/** The rows of a left join, and then those of the right side that it misses. */
function fullJoin({ left, right, on, columns }: Extract<Rel, { kind: "join" }>, wanted?: Set<number>): Rel {
  const kept = columns.filter(({ id }, at) => at === 0 || wanted?.has(id));
  const missed = kept.map((one) => (left.columns.some(({ id }) => id === one.id) ? literal(null, one.type) : one));
  const inputs = [select(join(left, "left", right, on), kept), select(join(right, "anti", left, on), missed)];
  return { kind: "union", inputs, columns: kept };
}

export function emulate(root: Rel, lacks: Feature[]): Rel {
  if (lacks.length === 0) return root;
  const demand = demandOf(root).columns;
  const done = new Map<Rel, Rel>();

  function lowered(rel: Rel): Rel {
    const helpers = new Map<string, Def>();
    const keys = rel.kind === "aggregate" ? rel.keys.map(({ expr }) => expr) : [];
    function onExpr(expr: Expr): Expr {
      const made = mapParts(expr, onExpr);
      if (made.kind === "in" || made.kind === "scalar") return { ...made, rel: onRel(made.rel) };
      const emulation = made.kind === "call" && emulationOf(made, lacks);
      if (!emulation) return made;
      return emulation(made, {
        before(fn, { partition = [], order } = {}) {
          const window = windowed(fn, { partition: [...(made.over?.partition ?? keys), ...partition], order });
          const helper = helpers.get(keyOf(window)) ?? define(window, "helper");
          helpers.set(keyOf(window), helper);
          return helper.column;
        },
        total: (fn, value) => ({ ...call(fn, value), over: made.over }),
      });
    }
    const made = mapRel(rel, onRel, onExpr);
    if (made.kind === "join" && made.how === "full" && lacks.includes("full join"))
      return fullJoin(made, demand.get(rel));
    return "input" in made ? { ...made, input: derive(made.input, [...helpers.values()]) } : made;
  }

  function onRel(rel: Rel): Rel {
    if (!done.has(rel)) done.set(rel, lowered(rel));
    return done.get(rel) ?? rel;
  }
  return onRel(root);
}
