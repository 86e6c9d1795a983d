import { uniqueNamer } from "@/lib/base/free-name";
import type { Cell } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { cellWording, labelOf } from "@/lib/present/result-roles";
import type { ComputedColumn } from "@/lib/results/result";
import { asNumber, call, type Expr, isBlank, literal, onlyIf, type Term } from "@/lib/tree/expr";
import { columnsOf, define, join, type Rel, summarise } from "@/lib/tree/rel";
import { type BoundPlan, rankingOf } from "../bind/plan";
import { measureOutput, type Output } from "../bind/threshold";
import type { Selection } from "./selection";

type Rows = { rel: Rel; outputs: Output[] };

function figuresOf(outputs: Output[]): Output[] {
  return outputs.filter(
    ({ column: { measure, derived } }) => measure !== undefined && derived !== "matching" && derived !== "total",
  );
}

function keysOf({ pivot }: BoundPlan, outputs: Output[]): Output[] {
  return outputs.filter(({ column: { group } }) => group !== undefined && group !== pivot);
}

/** Turns `values` of the pivot's group into columns. `totals` are the same figures without that group. */
export function pivoted(bound: BoundPlan, long: Rows, values: Cell[], totals?: Rows): Selection {
  const { pivot = 0, plan, per, groups } = bound;
  const across = long.outputs[pivot] as Output;
  const { type, grain, fiscalStart, binWidth, tails } = across.column;
  const [keys, figures] = [keysOf(bound, long.outputs), figuresOf(long.outputs)];
  const unique = uniqueNamer(keys.map(({ column }) => column.name));
  const headed = (column: ComputedColumn, name: string, heading: ReturnType<typeof labelOf>): ComputedColumn => ({
    ...column,
    name: unique(figures.length === 1 ? name : `${name}_${column.name}`),
    label: figures.length === 1 ? heading : msg("pivot-label", { value: heading, of: labelOf(column) }),
  });
  const cells = values.flatMap((value) =>
    figures.map(({ expr, column }) => {
      const test = value === null ? isBlank(across.expr) : call("eq", across.expr, literal(value, type));
      const cell: Expr = call("max", onlyIf(test, asNumber(expr)));
      const name = String(value ?? "").replaceAll("\0", "") || "(blank)";
      return {
        def: define(
          column.fn?.startsWith("count") && !plan.having && per === undefined ? call("coalesce", cell, 0) : cell,
        ),
        column: {
          ...headed(column, name, cellWording(value, across.column)),
          pivot: { value, grain, fiscalStart, binWidth, tails },
        },
      };
    }),
  );

  // A pivot's limit counts its own rows, not their cells.
  const limit = per === undefined ? plan.limit : undefined;
  const sort = limit ? rankingOf({ ...bound, groups: groups.filter((_, at) => at !== pivot) }) : bound.sort;
  const keyDefs = keys.map(({ expr }) => define(expr));
  const ranks = sort.flatMap(({ by, index, desc }) => {
    if (by === "key") return keyDefs.filter((_, at) => keys[at]?.column.group === index).map((def) => ({ def, desc }));
    const { expr, column } = measureOutput(long.outputs, index);
    return { def: define(call(column.fn === "sum" || column.fn === "count" ? "sum" : "max", expr)), desc };
  });
  const extra = ranks.map(({ def }) => def).filter((def) => !keyDefs.includes(def));
  let rel = summarise(long.rel, keyDefs, [...cells.map(({ def }) => def), ...extra]);
  const outputs = [
    ...keys.map(({ column }, at) => ({ column, expr: columnsOf(keyDefs)[at] as Output["expr"] })),
    ...cells.map(({ column, def }) => ({ column, expr: def.column })),
  ];
  if (totals) {
    const same = keysOf(bound, totals.outputs).map(({ expr }, at) => call("same", expr, (outputs[at] as Output).expr));
    rel = join(rel, "left", totals.rel, ...same);
    for (const { expr, column } of figuresOf(totals.outputs)) {
      outputs.push({ expr, column: { ...headed(column, "total", msg("row-total-label")), rowTotal: true } });
    }
  }
  const rankBy = ranks.map(({ def, desc }): Term => ({ by: def.column, desc }));
  return { rel, outputs, rankBy, thenBy: columnsOf(keyDefs).map((by) => ({ by })), limit };
}
