import type { Show } from "@/lib/plan/plan";
import { type Column, call, choose, type Expr, exactly, isSame, type Term, windowed } from "@/lib/tree/expr";
import { periodIndex } from "@/lib/tree/time";
import { axisOf } from "../bind/group";
import { USUAL_WINDOW } from "../bind/layout";
import type { BoundPlan } from "../bind/plan";
import type { ResolvedMeasure } from "../resolve/measure";
import { inLabelOrder } from "./selection";

// What a measure shows, as an expression over the groups. A key is missing where totals have left its group out.

type Keys = (Column | undefined)[];

const SO_FAR = { unit: "rows", from: null, to: 0 } as const;

/** With no time to follow, a running total follows the order of the rows. */
function runningInOrder({ sort, groups }: BoundPlan, keys: Column[], value: Column): Expr {
  const byKey = (index: number, desc?: boolean): Term[] =>
    inLabelOrder({ by: keys[index] as Column, desc }, groups[index]?.field.labels);
  const sorted = sort.flatMap(({ by, index, desc }) => (by === "key" ? byKey(index, desc) : { by: value, desc }));
  const ranked = sorted.length === 0 && keys[0]?.type === "text" && !groups[0]?.field.labels;
  const largestFirst = ranked ? [{ by: value, desc: true }] : [];
  return windowed(call("sum", value), {
    order: [...sorted, ...largestFirst, ...keys.flatMap((_, at) => byKey(at))],
    frame: SO_FAR,
  });
}

function alongAxis(bound: BoundPlan, { measure }: ResolvedMeasure, keys: Keys, value: Column): Expr | undefined {
  const axis = axisOf(bound.groups);
  if (!axis) return keys.every((key) => key !== undefined) ? runningInOrder(bound, keys, value) : undefined;
  const along = keys[axis.index];
  if (!along) return undefined;
  const runs = measure.show === "running_total";
  // A coarser period of the same column restarts a running total (year to date), but not an average.
  const partition = keys.flatMap((key, at) =>
    key && key !== along && (runs || !isSame(bound.groups[at]?.field, axis.field)) ? key : [],
  );
  if (runs) return windowed(call("sum", value), { partition, order: [{ by: along }], frame: SO_FAR });
  const [place, reach] = [periodIndex(along, axis.step.grain), (measure.window ?? USUAL_WINDOW) - 1];
  const full = call("gte", call("subtract", place, reach), windowed(call("min", place), { partition }));
  return choose([
    [
      full,
      windowed(call("avg", value), {
        partition,
        order: [{ by: place }],
        frame: { unit: "range", from: -reach, to: 0 },
      }),
    ],
  ]);
}

/** `base` is what the value is compared with, where the rows don't say. Nothing, if these keys can't show it. */
export function shown(
  bound: BoundPlan,
  measure: ResolvedMeasure,
  show: Show,
  keys: Keys,
  value: Column,
  base?: Expr,
): Expr | undefined {
  if (show === "share") return call("divide", value, base ?? windowed(call("sum", value)));
  if (show === "running_total" || show === "moving_avg") return alongAxis(bound, measure, keys, value);
  const change = base && call("subtract", value, base);
  return change && (show.endsWith("_pct") ? call("divide", change, call("abs", base)) : exactly(change));
}
