import { unlessItFails } from "@/lib/base/errors";
import { renamed } from "@/lib/plan/edits";
import { namesIn } from "@/lib/plan/formula";
import { isTemporal } from "@/lib/present/column-kind";
import type { BoundPlan } from "@/lib/query/bind/plan";
import { fieldOf, hasField } from "@/lib/query/bind/scope";
import type { Part } from "./figure-parts";
import { isNear, type Tracing } from "./tracing";

/** Where a plan sets tables side by side, a part of its figure is of one of them. Any other part is left as it is. */
export async function onItsSide<Some extends Part>(
  { scope, plan }: BoundPlan,
  part: Some,
  { ask }: Tracing,
): Promise<Some[]> {
  const { stacked, spellings = [] } = scope.base.derived ?? {};
  if (!stacked) return [part];
  const { measure, rows } = part;
  const { filters = [], calculated: all = [] } = rows;
  const used = new Set([
    measure?.column,
    measure?.per,
    ...filters.flatMap(({ column, otherColumn, among }) => [column, otherColumn, ...(among?.also ?? [])]),
  ]);
  const calculated = all
    .toReversed()
    .filter(({ name, formula }) => {
      if (used.has(name)) for (const one of namesIn(formula, (text) => hasField(scope, text))) used.add(one.name);
      return used.has(name);
    })
    .toReversed();
  const read = [...used].flatMap((name) =>
    name && !all.some((one) => one.name === name) && hasField(scope, name) ? fieldOf(scope, name).name : [],
  );
  const side = spellings.findIndex((names) => read.every((name) => names.has(name)));
  if (side < 0) return [];
  const own = [...(spellings[side] ?? [])].reduce((so, [from, to]) => renamed(so, from, to), {
    filters,
    calculated,
    measure,
  });
  const alone = { ...rows, table: stacked[side], filters: own.filters, calculated: own.calculated };
  // "The latest month" of the other table need not be that of the first.
  const isRelative = filters.some(
    ({ column, key, value, values }) =>
      !key &&
      hasField(scope, column) &&
      isTemporal(fieldOf(scope, column)) &&
      /^\D/.test(String(value ?? values?.[0] ?? 0)),
  );
  if (side > 0 && isRelative) {
    const [both, one] = await Promise.all([
      unlessItFails(
        ask({
          ...rows,
          measures: [...(plan.measures ?? []).map(({ show: _show, ...each }) => each), measure ?? { fn: "count" }],
        }),
      ),
      ask({ ...alone, measures: [own.measure ?? { fn: "count" }] }),
    ]);
    if (!both || !isNear(both[0]?.[plan.measures?.length ?? 0], one[0]?.[0])) return [];
  }
  return [{ ...part, rows: alone, measure: own.measure }];
}
