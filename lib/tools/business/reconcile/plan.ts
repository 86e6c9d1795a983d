import type { DatasetSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { inFormula } from "@/lib/plan/formula";
import type { Calculated, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { localeOfText } from "@/lib/present/locale";
import { msg, render } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import { quoteText } from "@/lib/sql/quote";
import { formula } from "../breakdown";
import { dateOf } from "../columns";
import { type Pairing, rightFilters, STATUSES, type Status } from "./pairing";

export const STATUS = "match status";
const COPY = "copy of entry";

/** A status is a cell, and so is in the language of the tables. A reader is shown their own. */
export function statusText({ table, right, keys }: Pairing, status: Status): string {
  return render(msg("reconcile-status", { status, left: table, right }), localeOfText(table + keys.join()));
}

export function statusesShown({ show }: Pairing): Status[] {
  return STATUSES.filter(
    (status) => show === "all" || (show === "unmatched" ? status !== "matched" : status.startsWith(show)),
  );
}

function sideOf(
  settled: Pairing,
  schema: DatasetSchema,
  side: "left" | "right",
): Plan & { table: string; keys: string[]; amount?: string } {
  const [table, keys, amount] =
    side === "left"
      ? [settled.table, settled.keys, settled.amount]
      : [settled.right, settled.rightKeys, settled.rightAmount];
  const same = [...keys, ...(amount ? [amount] : [])].map(inFormula).join(", ");
  const order = inFormula(dateOf(findTable(schema, table)) ?? String(keys[0]));
  const keyed = keys.map((key) => `${inFormula(key)} is not null`).join(" and ");
  // The lines of an invoice that each carry its total are no copies.
  const hasLines = rowFacts(schema, table).repeats.some(({ column }) => column === amount);
  // The two sides number their copies apart, so that copies never match each other.
  const copy = `case when ${keyed} and row_number() over (partition by ${same} order by ${order}) > 1 then ${side === "left" ? 1 : 2} else 0 end`;
  return {
    table,
    keys,
    amount,
    calculated: [{ name: COPY, formula: hasLines ? "0" : copy }],
    filters: side === "left" ? settled.filters : rightFilters(settled, schema),
  };
}

/** A line for each key of a table, and another for the rows that repeat both a key and its amount. */
function summed(settled: Pairing, schema: DatasetSchema, side: "left" | "right"): PlanStep {
  const { keys, amount, calculated = [], ...rows } = sideOf(settled, schema, side);
  const renamed = settled.keys.flatMap((name, at): Calculated[] =>
    name === keys[at] ? [] : [{ name, formula: inFormula(String(keys[at])) }],
  );
  return {
    name: `${side} entries`,
    ...rows,
    calculated: [...calculated, ...renamed],
    groupBy: [...settled.keys, COPY].map((column) => ({ column })),
    measures: [
      { fn: "count", as: `${side} rows` },
      ...(amount ? [{ fn: "sum" as const, column: amount, as: `${side} amount` }] : []),
    ],
  };
}

/** A key whose totals agree is matched, however many rows make them up: two equal instalments are no duplicate. */
function compared(settled: Pairing, schema: DatasetSchema): PlanStep[] {
  const { keys: key, amount, tolerance } = settled;
  const [left, right] = [summed(settled, schema, "left"), summed(settled, schema, "right")];
  const figure = amount ? "amount" : "rows";
  const difference = `coalesce("left ${figure}", 0) - coalesce("right ${figure}", 0)`;
  const agrees = (gap: string): string => `round(abs(${gap}), 6) <= ${amount ? tolerance : 0}`;
  const ofKey = `over (partition by ${key.map(inFormula).join(", ")})`;
  const cases: [string, Status][] = [
    [`"${COPY}" = 0 and "right rows" is null`, "only_left"],
    [`"${COPY}" = 0 and "left rows" is null`, "only_right"],
    [
      `count("left rows") ${ofKey} > 0 and count("right rows") ${ofKey} > 0 and ${agrees(`sum(${difference}) ${ofKey}`)}`,
      "matched",
    ],
    [`"${COPY}" = 1`, "duplicated_left"],
    [`"${COPY}" = 2`, "duplicated_right"],
    [agrees(difference), "matched"],
  ];
  const text = (status: Status): string => quoteText(statusText(settled, status));
  const status = `case ${cases.map(([test, then]) => `when ${test} then ${text(then)}`).join(" ")} else ${text("different")} end`;
  // A row with no key is an entry of its own.
  const blank = key.map((name) => `${inFormula(name)} is null`).join(" or ");
  const entries = `case when "${COPY}" > 0 and "${STATUS}" = ${text("matched")} then 0 when "${COPY}" > 0 or ${blank} then coalesce("left rows", "right rows") else 1 end`;
  const lines: PlanStep = {
    name: "compared entries",
    table: left.name,
    join: [{ table: right.name, kind: "full", on: [...key, COPY].map((name) => ({ left: name, right: name })) }],
    calculated: [
      { name: STATUS, formula: status },
      { name: "entries counted", formula: entries },
    ],
    select: [
      ...key,
      STATUS,
      "entries counted",
      "left rows",
      "right rows",
      ...(amount ? ["left amount", "right amount"] : []),
    ],
  };
  return [left, right, lines];
}

function figures({ amount }: Pairing): Measure[] {
  const sides = (figure: string): Measure[] =>
    ["left", "right"].map((side) => formula(`${side}_${figure}`, `coalesce(sum("${side} ${figure}"), 0)`));
  return amount
    ? [...sides("amount"), formula("difference", '"left_amount" - "right_amount"'), ...sides("rows")]
    : sides("rows");
}

function ofStatuses(settled: Pairing, schema: DatasetSchema): Plan {
  const values = statusesShown(settled).map((status) => statusText(settled, status));
  return {
    steps: compared(settled, schema),
    filters: settled.show === "all" ? [] : [{ column: STATUS, op: "in", values }],
  };
}

/** A row for each status. */
export function summaryPlan(settled: Pairing, schema: DatasetSchema): Plan {
  const measures = [{ fn: "sum" as const, column: "entries counted", as: "entries" }, ...figures(settled)];
  return {
    ...ofStatuses(settled, schema),
    groupBy: [{ column: STATUS }],
    measures,
    totals: statusesShown(settled).length > 1,
  };
}

export function reconcilePlan(settled: Pairing, schema: DatasetSchema): Plan {
  const { show, view, keys: key } = settled;
  if (view === "totals") return summaryPlan(settled, schema);
  if (show !== "only_left" && show !== "only_right") {
    const groupBy = [...key, STATUS].map((column) => ({ column }));
    return { ...ofStatuses(settled, schema), groupBy, measures: figures(settled), sort: groupBy.toReversed() };
  }
  // What only one table has is best seen as that table has it.
  const {
    keys,
    amount: _amount,
    filters = [],
    ...rows
  } = sideOf(settled, schema, show === "only_left" ? "left" : "right");
  const other = summed(settled, schema, show === "only_left" ? "right" : "left");
  return {
    steps: [other],
    ...rows,
    join: [{ table: other.name, kind: "anti", on: keys.map((left, at) => ({ left, right: String(key[at]) })) }],
    filters: [...filters, { column: COPY, op: "eq", value: 0 }],
    select: findTable(schema, rows.table).columns.map(({ name }) => name),
  };
}
