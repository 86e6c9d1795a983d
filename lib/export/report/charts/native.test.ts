import { expect, test } from "vitest";
import { tableOf } from "../table";
import { nativeChart } from "./native";

const amount = (name, more = {}) => ({ name, type: "number", fn: "sum", ...more });
const COLUMNS = [{ name: "x", type: "text", group: 0 }, amount("a"), amount("b")];
const ROWS = [
  ["P", 50, 40],
  ["Q", 30, 45],
  ["R", 20, null],
];
const resultOf = (chart, rows = ROWS, columns = COLUMNS) => ({
  chart: { x: "x", y: ["a"], ...chart },
  rows,
  columns,
  rowCount: rows.length,
});
const drawn = (...args) => nativeChart(resultOf(...args), "en", { size: 12, room: 70 })?.panels;
const values = (...args) => drawn(...args)[0].series.map((series) => series.values ?? series.points);

test.each([
  [
    { kind: "bar", y: ["a", "b"], percent: true },
    [
      [50, 30, 20],
      [40, 45, null],
    ],
  ],
  [{ kind: "area" }, [[50, 30, 20]]],
  [
    {
      kind: "line",
      layers: [
        { mark: "target", y: "b" },
        { mark: "rule", value: 33 },
      ],
    },
    [
      [50, 30, 20],
      [40, 45, null],
      [33, 33, 33],
    ],
  ],
  [
    { kind: "bar", layers: [{ mark: "target", y: "b" }] },
    [
      [50, 30, 20],
      [40, 45, null],
    ],
  ],
  [
    { kind: "combo", layers: [{ mark: "line", y: "b", right: true }] },
    [
      [50, 30, 20],
      [40, 45, null],
    ],
  ],
  [
    { kind: "pareto" },
    [
      [50, 30, 20],
      [0.5, 0.8, 1],
    ],
  ],
  [{ kind: "funnel" }, [[50, 30, 20]]],
  [{ kind: "map", map: "us" }, [[50, 30, 20]]],
  [
    { kind: "scatter", x: "a", y: ["b"], fit: { slope: 2, intercept: 1 } },
    [
      [
        { x: 50, y: 40 },
        { x: 30, y: 45 },
      ],
      [
        { x: 20, y: 41 },
        { x: 50, y: 101 },
      ],
    ],
  ],
])("%j is drawn from the result's figures", (chart, expected) => {
  expect(values(chart)).toEqual(expected);
});

test("a pie of the top few keeps the rest of the whole", () => {
  expect(values({ kind: "pie" }, ROWS, [COLUMNS[0], amount("a", { whole: 400 })])).toEqual([[50, 30, 20, 300]]);
});

test("a waterfall's steps float, even through zero", () => {
  const totals = { start: { label: "From", value: 10 }, end: { label: "To", value: -8 } };
  const [foot, length, below] = values({ kind: "waterfall", totals }, [
    ["P", 5],
    ["Q", -20],
    ["R", -3],
  ]);
  expect([foot, length, below]).toEqual([
    [0, 10, 0, -5, 0],
    [10, 5, 15, -3, -8],
    [null, null, -5, null, null],
  ]);
});

test("a box stands on its lower quartile", () => {
  const y = [..."abcde"];
  const [{ series }] = drawn(
    { kind: "box", y },
    [
      ["P", 1, 3, 4, 8, 20],
      ["Q", 2, 2, 2, 2, 2],
    ],
    [COLUMNS[0], ...y.map((name) => amount(name))],
  );
  expect(series).toMatchObject([
    { values: [3, 2], errorBars: { minus: [2, 0] } },
    { values: [1, 0] },
    { values: [4, 0], errorBars: { plus: [12, 0] } },
  ]);
});

test("a missing month keeps its place, and small multiples share their scale", () => {
  const columns = [{ name: "x", type: "date", grain: "month" }, amount("a"), { name: "f", type: "text" }];
  const rows = [
    ["2024-01-01", 1, "P"],
    ["2024-03-01", 3, "P"],
    ["2024-01-01", 90, "Q"],
    ["2024-02-01", 70, "Q"],
  ];
  const [first, second] = drawn({ kind: "line", facet: "f" }, rows, columns);
  expect(first).toMatchObject({ categories: ["Jan 2024", "Feb 2024", "Mar 2024"], series: [{ values: [1, null, 3] }] });
  expect([first.valueAxis.maximum, second.valueAxis.maximum]).toEqual([100, 100]);
});

test("a grid of tiles is a shaded table, and totals close a table", () => {
  const columns = [COLUMNS[0], { name: "down", type: "text", group: 1 }, amount("a")];
  const rows = [
    ["P", "U", 1],
    ["P", "V", 5],
    ["Q", "U", 3],
  ];
  const heatmap = resultOf({ kind: "heatmap", color: "down" }, rows, columns);
  expect(nativeChart(heatmap, "en", { size: 12, room: 70 })).toBeUndefined();
  expect(tableOf(heatmap, "en").table.rows).toEqual([
    { cells: ["U", "1", "3"], shades: [null, 0, 0.5] },
    { cells: ["V", "5", ""], shades: [null, 1, null] },
  ]);
  const totalled = {
    ...resultOf({ kind: "table" }, rows, columns),
    totals: [null, null, 9],
    subtotals: [
      ["P", null, 6],
      ["Q", null, 3],
    ],
  };
  expect(tableOf(totalled, "en").table.rows.map(({ cells }) => cells.join())).toEqual([
    "P,U,1",
    "P,V,5",
    "P,Subtotal,6",
    "Q,U,3",
    "Q,Subtotal,3",
    "Total,,9",
  ]);
});
