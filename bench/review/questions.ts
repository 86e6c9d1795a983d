import type { TableName } from "./tables";

// peers/review.py asks the same, under the same names.

export type Call = [tool: string, args: object];

const filters = [{ column: "Units", op: "gte", value: 3 }];
const ofAmount = (fn: string): object => ({ fn, column: "Amount" });
const total = { ...ofAmount("sum"), as: "total" };
const by = (...columns: string[]): object[] => columns.map((column) => ({ column }));
const months = [{ column: "Day", grain: "month" }];
const topTen = { sort: [{ measure: 0, desc: true }], limit: 10 };
const plan = (parts: object): Call => ["query", { table: "orders", filters, measures: [total], ...parts }];
const onStep = (column: string, measure: object, parts: object): Call => [
  "query",
  { steps: [{ name: "each", table: "orders", filters, groupBy: by(column), measures: [measure] }], ...parts },
];
const firstDay = { fn: "min", column: "Day", as: "first" };

/** No two share a grouping, so none can start from another's. */
export const FIRST: Record<string, Call> = {
  "Median, mean and extremes": plan({ measures: ["median", "avg", "min", "max"].map(ofAmount) }),
  "12 groups": plan({ groupBy: by("Region"), measures: [total, ofAmount("avg")] }),
  "Top 10 of 900 groups": plan({ groupBy: by("Product"), ...topTen }),
  "A sum under two filters": plan({ filters: [...filters, { column: "Region", op: "eq", value: "East" }] }),
  "Monthly trend": plan({ groupBy: months }),
  Correlation: ["correlate", { table: "orders", filters, x: "Units", y: "Amount" }],
  "Steps: median order value": onStep("Order ID", total, { measures: [{ fn: "median", column: "total" }] }),
  "Steps: customers by first year": onStep("Customer", firstDay, { groupBy: [{ column: "first", grain: "year" }] }),
  "SQL: by region and year": [
    "run_sql",
    { sql: "select Region, year(Day) as Year, sum(Amount) as total from orders where Units >= 4 group by all" },
  ],
};

export const EDITS: Record<string, Call> = {
  "Bottom 10 in place of top 10": plan({ groupBy: by("Product"), sort: [{ measure: 0 }], limit: 10 }),
  "The trend's change on last year": plan({ groupBy: months, measures: [{ ...total, show: "yoy" }] }),
  "Mean in place of median order value": onStep("Order ID", total, { measures: [{ fn: "avg", column: "total" }] }),
};

export const BOARD = {
  filter: { period: "2024-Q4", categories: [{ column: "Region", values: ["East", "West"] }] },
  tiles: [[], by("Region"), by("Product"), months].flatMap((groupBy) =>
    [total, ofAmount("avg"), { fn: "sum", column: "Units" }].map((one) =>
      plan({ filters: [], groupBy, measures: [one] }),
    ),
  ),
};

const in2024 = [{ column: "Day", op: "period", value: "2024" }];
const withTargets: TableName[] = ["orders", "targets"];

/** Each on a dataset of its `tables`. */
export const ANALYSES: Record<string, { tables: TableName[]; call: Call }> = {
  Targets: {
    tables: withTargets,
    call: [
      "against_target",
      {
        table: "orders",
        actual: "Amount",
        targetTable: "targets",
        target: "Target",
        groupBy: by("Region"),
        filters: in2024,
      },
    ],
  },
  Cohorts: { tables: withTargets, call: ["customers", { table: "orders", show: "cohorts", grain: "year" }] },
  Pareto: {
    tables: withTargets,
    call: ["pareto", { table: "orders", by: ["Customer"], measure: ofAmount("sum"), view: "count" }],
  },
  Baskets: {
    tables: withTargets,
    call: ["baskets", { table: "orders", item: "Product", basket: "Order ID", limit: 5 }],
  },
  Reconcile: {
    tables: ["ledger", "bank"],
    call: ["reconcile", { table: "ledger", right: "bank", keys: ["Reference"] }],
  },
  Spans: { tables: ["staff"], call: ["spans", { show: "active", grain: "month", period: "2024" }] },
};
