import { FNS, GRAINS, type Plan, SHOWS } from "@/lib/plan/plan";

export const AMOUNT = 'net "amount"';
const count = [{ fn: "count" as const }];
const amount = { fn: "sum" as const, column: AMOUNT };
const byDepartment = [{ column: "department" }];
const byMonth = [{ column: "hired", grain: "month" as const }];
const where = (...filters: NonNullable<Plan["filters"]>): Plan => ({ filters, measures: [...count, amount] });
const listed = (column: string, desc = false): Plan => ({
  select: ["id", column],
  sort: [{ column, desc }, { column: "id" }],
});
const computed = (formula: string): Plan => ({
  calculated: [{ name: "x", formula }],
  measures: (["sum", "avg", "max"] as const).map((fn) => ({ fn, column: "x" })),
});
const plainFns = FNS.filter((fn) => !["median", "percentile", "rate", "metric", "formula"].includes(fn));

export const PLANS: Record<string, Plan> = {
  "every column": { sort: [{ column: "id" }] },
  ...Object.fromEntries(
    ["salary", AMOUNT, "score"].map((column) => [
      `aggregates of ${column}`,
      { groupBy: byDepartment, measures: plainFns.map((fn) => ({ fn, column })) },
    ]),
  ),
  "aggregates of text, dates and booleans": {
    measures: [
      ...["name", "hired", "seen"].flatMap((column) => (["min", "max"] as const).map((fn) => ({ fn, column }))),
      { fn: "range", column: "seen" },
      { fn: "avg", column: "remote" },
      { fn: "sum", column: "remote" },
    ],
  },
  ...Object.fromEntries(GRAINS.map((grain) => [`times by ${grain}`, { groupBy: [{ column: "seen", grain }] }])),
  "dates by week": { groupBy: [{ column: "hired", grain: "week" }], measures: [amount] },
  ...Object.fromEntries(SHOWS.map((show) => [show, { groupBy: byMonth, measures: [{ ...amount, show }] }])),
  "change within groups": { groupBy: [...byMonth, ...byDepartment], measures: [{ fn: "count", show: "change_pct" }] },
  "weekly change on last year": {
    groupBy: [{ column: "hired", grain: "week" }],
    measures: [{ ...amount, show: "yoy" }],
  },
  "a share of counts": { groupBy: [{ column: "remote" }], measures: [{ fn: "count", show: "share" }] },
  "change in a period": {
    filters: [{ column: "hired", op: "period", value: "2024-Q1" }],
    measures: [{ ...amount, show: "yoy_pct" }],
  },
  "a rate": { groupBy: byDepartment, measures: [{ fn: "rate", filters: [{ column: "age", op: "gt", value: 40 }] }] },
  "a ratio of integers": { measures: [{ fn: "sum", column: "age", per: "experience" }] },
  "a monthly average": { groupBy: byDepartment, measures: [{ ...amount, per: "hired", perFn: "month" }] },
  "integer division, by zero too": computed("age / experience"),
  "a product past 32 bits": computed("salary * salary"),
  "a product past 16 bits": computed("age * age * age"),
  "decimals in a formula": computed('"net ""amount""" * 1.07 - 0.1'),
  "days between": computed("seen - hired"),
  bins: { groupBy: [{ column: "salary", bins: 8 }] },
  "fractional bins": { groupBy: [{ column: AMOUNT, binWidth: 2.5 }] },
  "a histogram": { select: ["score"], chart: { kind: "histogram" } },
  "letter case": where({ column: "department", op: "eq", value: " SALES" }),
  "letter case past ASCII": where({ column: "name", op: "starts_with", value: "éMI" }),
  "a negation with blanks": where({ column: "department", op: "not_in", values: ["it", "研发"] }),
  blanks: where({ column: "department", op: "blank", or: 1 }, { column: "salary", op: "blank", or: 1 }),
  "a quote and a percent sign": where({ column: "name", op: "contains", value: "'neil 5%" }),
  "a backslash": where({ column: "name", op: "contains", value: "a\\b" }),
  "an underscore": where({ column: "name", op: "not_contains", value: "_" }),
  "text compared by order": where({ column: "name", op: "gt", value: "a" }),
  "a decimal's equality": where({ column: AMOUNT, op: "eq", value: 5.37 }),
  "a fraction against integers": where({ column: "age", op: "between", values: [30.5, 40] }),
  "a boolean": where({ column: "remote", op: "ne", value: true }),
  "a leap month": where({ column: "seen", op: "eq", value: "2024-02" }),
  "a symbolic period": where({ column: "hired", op: "period", value: "last_3_months" }),
  "above the average": where({ column: "salary", op: "gt", aggregate: "avg" }),
  "another column": where({ column: "experience", op: "gt", otherColumn: "score" }),
  "no rows": where({ column: "age", op: "gt", value: 200 }),
  "text in order": listed("name"),
  "blanks last, rising": listed("salary"),
  "blanks last, falling": listed("hired", true),
  "distinct values": { select: ["department"], distinct: true, sort: [{ column: "department" }] },
  "a ranking with ties": {
    groupBy: [{ column: "age" }],
    measures: count,
    sort: [{ measure: 0, desc: true }],
    limit: 2,
  },
  "the top of each group": {
    select: ["department", "name", "score"],
    sort: [{ column: "score", desc: true }],
    limit: 2,
    limitPer: "department",
  },
  having: { groupBy: byDepartment, measures: [amount], having: [{ op: "gt", value: 1000 }] },
  "a pivot": {
    groupBy: [{ column: "hired", grain: "year" }, ...byDepartment],
    measures: [amount],
    pivot: "department",
  },
  "a yes or no": { measures: [{ fn: "avg", column: "age" }], test: { op: "gt", value: 35 } },
  "names past 63 bytes": {
    measures: ["甲", "乙"].map((end, at) => ({ fn: at ? "min" : "max", column: "age", as: "长".repeat(25) + end })),
    groupBy: byDepartment,
    sort: [{ measure: 1 }],
  },
};

export const TOOL_CALLS: [tool: string, args: object][] = [
  ["analyze_by_department", {}],
  ["find_employees_by_criteria", { min_salary: 109_720, max_age: 61 }],
  ["analyze_experience_salary_correlation", {}],
  ["correlate", { x: "age", y: AMOUNT }],
  ["correlate", { x: "age", y: "salary", method: "spearman" }],
  ["correlate", {}],
  ["compare_groups", { column: "score", by: "department" }],
  ["compare_groups", { column: "remote", by: "department" }],
  ["compare_groups", { column: "salary", by: "remote", control: ["age", "department"] }],
  ["explain_change", { measure: amount, time: "hired", from: "2023", to: "2024", by: "department" }],
  ["explain_change", { measure: { fn: "avg", column: "salary" }, time: "seen", from: "2024-Q1", to: "2024-Q2" }],
  ["forecast", { measure: amount, time: "hired", grain: "month", periods: 3 }],
  ["profile", {}],
  ["profile", { column: "department" }],
  ["profile", { column: "hired" }],
  ["outliers", { column: "bonus" }],
  ["key_drivers", { column: "score" }],
  ["key_drivers", { column: "remote" }],
  ["highlights", {}],
];

/** Calls that show a percentile, which Trino estimates. */
export const PERCENTILE_CALLS: [tool: string, args: object][] = [
  ["query", { measures: [{ fn: "percentile", column: "salary", p: 90 }] }],
  ["calculate_salary_statistics", {}],
  ["profile", { column: "salary" }],
];
