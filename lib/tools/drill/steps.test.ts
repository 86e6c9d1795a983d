import fc from "fast-check";
import { expect, test } from "vitest";
import { LOCAL_USER } from "@/lib/accounts/access";
import { toResult } from "@/lib/results/view";
import { datasetFromTables } from "@/test/datasets";
import { drill, follow, total } from "@/test/drill";
import { query } from "@/test/query/ask";
import { runTool } from "../run-tool";

const SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 25);

const orders = Array.from({ length: 160 }, (_, at) => [
  at + 1,
  at % 17 === 0 ? "" : `2024-0${1 + ((at * 7) % 5)}-${10 + (at % 18)}`,
  ["East", "West", "North", "", "Isles"][(at * at + (at >> 2)) % 5],
  `C${(at * 11) % 23}`,
  at % 3 === 0 ? "Web" : "Shop",
  at % 19 === 0 ? "" : ((at * 37) % 101) + 1,
]);
const goals = ["East", "West", "South", ""].flatMap((region, at) =>
  [1, 2, 3, 6].map((month) => [`2024-0${month}-01`, region, 100 * month + 13 * at]),
);
const csv = (heading, rows) => [heading, ...rows].join("\n");
const dataset = await datasetFromTables({
  "orders.csv": csv("Id,Day,Region,Customer,Channel,Amount", orders),
  "goals.csv": csv("Day,Region,Goal", goals),
});

const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const sum = (column, as, filters?) => ({ fn: "sum", column, as, filters });
const REGION = { column: "Region" };
const MONTH = { column: "Day", grain: "month" };
const WEB = [{ column: "Channel", op: "eq", value: "Web" }];

/** Each way for a step to add up some of `Amount`. */
const amounts = fc.constantFrom(
  sum("Amount", "sold"),
  sum("Amount", "sold", WEB),
  { fn: "formula", formula: "sum(case when Channel = 'Web' then Amount else 0 end)", as: "sold" },
  { fn: "formula", formula: "sum(Amount) filter (where Id % 2 = 0)", as: "sold" },
);

/** Orders summed by some keys, perhaps through a list with a window, joined to their goals, and shown or summed again. */
const plans = fc
  .record({
    keys: fc.constantFrom([REGION], [MONTH], [REGION, MONTH], [REGION, { column: "Customer" }]),
    amount: amounts,
    ranked: fc.boolean(),
    first: maybe(
      fc.constantFrom(
        [{ column: "Amount", op: "gt", aggregate: "avg" }],
        [{ column: "Region", op: "ne", value: "East" }],
      ),
    ),
    cut: maybe(
      fc.constantFrom({ having: [{ op: "gt", value: 120 }] }, { sort: [{ measure: 0, desc: true }], limit: 3 }),
    ),
    kind: maybe(fc.constantFrom("left", "inner", "full", "semi", "anti")),
    last: maybe(
      fc.constantFrom([{ column: "sold", op: "gt", value: 60 }], [{ column: "sold", op: "lt", aggregate: "max" }]),
    ),
    top: fc.constantFrom("list", "whole", "first key", "all keys"),
  })
  .map(({ keys, amount, ranked, first, cut, kind, last, top }) => {
    const shared = keys.filter(({ column }) => column !== "Customer");
    const listed = {
      name: "biggest",
      table: "orders",
      calculated: [{ name: "place", formula: "rank() over (partition by Customer order by Amount desc)" }],
      filters: [{ column: "place", op: "lte", value: 4 }],
    };
    const steps = [
      ...(ranked ? [listed] : []),
      {
        name: "actuals",
        table: ranked ? "biggest" : "orders",
        filters: first,
        groupBy: keys,
        measures: [amount],
        ...cut,
      },
      { name: "planned", table: "goals", groupBy: shared, measures: [sum("Goal", "goal")] },
    ];
    const join = kind && [
      { table: "planned", kind, on: shared.map(({ column }) => ({ left: column, right: column })) },
    ];
    const sided = ["left", "inner", "full"].includes(kind);
    const groupBy = keys.slice(0, { whole: 0, "first key": 1 }[top]).map(({ column }) => ({ column }));
    const measures = [sum("sold", "sold"), ...(sided ? [sum("goal", "goal")] : [])];
    return { steps, table: "actuals", join, filters: last, ...(top !== "list" && { groupBy, measures, totals: true }) };
  });

const SIDES = { sold: ["orders", "Amount"], goal: ["goals", "Goal"] };

test("the stored rows behind a figure, a subtotal or a total add up to it", async () => {
  let checked = 0;
  const holds = async (plan, pick) => {
    const result = await query(dataset, JSON.parse(JSON.stringify(plan)));
    const figures = [
      ...[0, 1].map((more) => ({ row: result.rows[(pick + more) % result.rows.length] })),
      { row: result.totals, keys: 0 },
      { row: result.subtotals?.[pick % result.subtotals.length], keys: 1 },
    ];
    for (const { row, keys } of figures.filter(({ row }) => row)) {
      for (const [name, [table, column]] of Object.entries(SIDES)) {
        const value = row[result.columns.findIndex((one) => one.name === name)];
        if (value === undefined) continue;
        const { rows } = await drill(dataset, result, row, name, { keys });
        const stored = rows.find(({ label }) => label === table);
        // Joined to several customers, a goal is counted several times, so no list of goals gives the figure.
        if (
          !stored &&
          name === "goal" &&
          plan.measures &&
          JSON.stringify(plan.steps.at(-2).groupBy).includes("Customer")
        )
          continue;
        expect(rows.map(({ label }) => label)).toContain(table);
        for (const { call } of rows) {
          const listed = await follow(dataset, call);
          const summed = [name, column].find((one) => listed.columns.some((other) => other.name === one));
          expect(total(listed, summed)).toBe(value ?? 0);
        }
        checked++;
      }
    }
  };
  await fc.assert(fc.asyncProperty(plans, fc.nat(), holds), { seed: SEED, numRuns: RUNS, endOnFailure: true });
  expect(checked).toBeGreaterThan(RUNS);
}, 600_000);

const perCustomer = {
  name: "customers",
  table: "orders",
  groupBy: [{ column: "Customer" }],
  measures: [sum("Amount", "spent")],
};

test("a count of a step's rows leads to those, and on to the stored rows that made them", async () => {
  const result = await query(dataset, {
    steps: [perCustomer],
    filters: [{ column: "spent", op: "gt", value: 380 }],
    measures: [{ fn: "count" }],
  });
  const { rows } = await drill(dataset, result, result.rows[0], 0);
  expect(rows.map(({ label }) => label)).toEqual(["customers", "orders"]);
  const [customers, theirs] = await Promise.all(rows.map(({ call }) => follow(dataset, call)));
  expect([customers.rowCount, total(theirs, "Amount")]).toEqual([result.rows[0][0], total(customers, "spent")]);

  const [further] = (await drill(dataset, customers, customers.rows[0], "spent")).rows;
  expect(total(await follow(dataset, further.call), "Amount")).toBe(customers.rows[0][1]);
});

const variance = {
  steps: [
    { name: "actuals", table: "orders", groupBy: [REGION], measures: [sum("Amount", "sold")] },
    { name: "planned", table: "goals", groupBy: [REGION], measures: [sum("Goal", "goal")] },
  ],
  table: "actuals",
  join: [{ table: "planned", kind: "full", on: [{ left: "Region", right: "Region" }] }],
  calculated: [
    { name: "gap", formula: "sold - goal" },
    { name: "so far", formula: "sum(sold) over (order by Region)" },
  ],
};

async function expectBothSides(result) {
  const row = result.rows.find(([region]) => region === "West");
  const { rows, where } = await drill(dataset, result, row, "gap");
  expect([where, ...rows.map(({ label }) => label)]).toEqual(["Region is West", "orders", "goals"]);
  const [sold, planned] = await Promise.all(rows.map(({ call }) => follow(dataset, call)));
  expect(total(sold, "Amount") - total(planned, "Goal")).toBe(row[3]);
  return sold;
}

test("a difference offers both sides under plain filters, and a running total neither", async () => {
  const result = await query(dataset, variance);
  const { plan } = await expectBothSides(result);
  expect([plan.steps, plan.filters]).toMatchObject([undefined, [{ column: "Region", value: "West" }]]);
  expect((await drill(dataset, result, result.rows[1], "so far")).rows).toEqual([]);
});

async function onBoard(tool, args) {
  const within = { period: "2024-Q1", categories: [{ column: "Channel", values: ["Shop"] }] };
  const tile = { ownerId: LOCAL_USER.id, within, sources: {} };
  return toResult(await runTool(dataset, { tool, args }, { user: LOCAL_USER, tile }), 1, "en");
}

test("the rows behind a tile's figure are under the board's filter", async () => {
  const sold = await expectBothSides(await onBoard("query", variance));
  const kept = orders.filter(
    ([, day, region, , channel]) => day && day < "2024-04" && region === "West" && channel === "Shop",
  );
  expect(sold.rowCount).toBe(kept.length);

  const join = [
    {
      table: "orders",
      kind: "semi",
      on: [
        { left: "Region", right: "Region" },
        { left: "Goal % 3", right: "Id % 2" },
      ],
    },
  ];
  for (const [tool, args, column] of [
    ["run_sql", { sql: "select Region, sum(Amount) as sold from orders group by 1 order by 1" }, "Amount"],
    ["query", { table: "goals", join, groupBy: [REGION], measures: [sum("Goal", "goal")] }, "Goal"],
  ]) {
    const result = await onBoard(tool, args);
    const [{ call }] = (await drill(dataset, result, result.rows[0], 1)).rows;
    expect(total(await follow(dataset, call), column)).toBe(result.rows[0][1]);
  }
});

test("a statistical tile's rows are under the board's filter too", async () => {
  const result = await onBoard("profile", { table: "orders", column: "Region" });
  const [row] = (result.chartData ?? result).rows;
  const [{ call }] = (await drill(dataset, result, row, 1, { identity: [0] })).rows;
  expect((await follow(dataset, call)).rowCount).toBe(row[1]);
});

test("measures of two tables in one plan lead each to its own, on a board too", async () => {
  const gap = { fn: "formula", formula: "sum(Amount) - sum(Goal)", as: "gap" };
  const plan = { table: "orders", groupBy: [REGION, MONTH], measures: [gap] };
  const tile = {
    ownerId: LOCAL_USER.id,
    within: { period: "2024-Q1", categories: [{ column: "Region", values: ["West"] }] },
    sources: {},
  };
  const whole = { tool: "query", args: { ...plan, groupBy: [] } };
  for (const result of [
    await query(dataset, plan),
    toResult(await runTool(dataset, whole, { user: LOCAL_USER, tile }), 1, "en"),
  ]) {
    const row = result.rows.find((cells) => cells.at(-1) !== null);
    const { rows } = await drill(dataset, result, row, "gap");
    const [sold, planned] = await Promise.all(rows.map(({ call }) => follow(dataset, call)));
    expect(total(sold, "Amount") - total(planned, "Goal")).toBe(row.at(-1));
  }
});
