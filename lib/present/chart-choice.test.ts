import { expect, test } from "vitest";
import { asBoxPlot, withoutBox } from "@/lib/plan/edits";
import { chooseChart, unmetWish } from "./chart-choice";
import { findPlace, placesOf } from "./places/places";

const key = (name, more = {}) => ({ name, type: "text", group: 0, ...more });
const figure = (name, fn = "sum", more = {}) => ({ name, type: "number", fn, measure: 0, source: name, ...more });
const MONTH = key("Month", { type: "date", grain: "month" });
const MONTHS = ["2025-01-01", "2025-02-01", "2025-03-01"];
const PERCENT = { format: { style: "percent" } };
const shapeOf = (columns, rows, more = {}) => ({ columns, rows, rowCount: rows.length, ...more });
const named = (names) => names.map((name, at) => [name, 100 - at]);
const crossed = ["a", "b"].flatMap((x) => ["p", "q"].map((color) => [x, color, 1]));

test.each([
  figure("Pay", "avg"),
  figure("Pay", "median"),
  figure("Margin", "ratio"),
  figure("Discount", "sum", PERCENT),
  { ...figure("average pay"), fn: undefined },
])("$fn of $name is no slice, stack, step or running share", (measure) => {
  for (const kind of ["pie", "pareto", "waterfall", "funnel"])
    expect(chooseChart(shapeOf([key("Team"), measure], named(["a", "b"])), { kind }).kind).toBe("bar");
  for (const wish of [{ stacked: true }, { percent: true }, { kind: "area" }]) {
    const chart = chooseChart(shapeOf([key("Team"), key("Site", { group: 1 }), measure], crossed), wish);
    expect([chart.stacked, chart.percent]).toEqual([false, undefined]);
  }
});

test("a ranking has shares only where its whole is known", () => {
  const top = (measure) =>
    shapeOf([key("State"), measure], named(["a", "b"]), { sorted: { by: measure, desc: true, cut: true } });
  for (const kind of ["pie", "pareto", "waterfall"]) {
    expect(unmetWish(chooseChart(top(figure("Sales")), { kind }), { kind })).toBe(kind);
    expect(chooseChart(top(figure("Sales", "sum", { whole: 900 })), { kind }).kind).toBe(kind);
  }
});

test("a measure named as a goal is drawn as one, unless the wish says otherwise", () => {
  const shape = shapeOf(
    [key("部门"), figure("预算"), figure("实际")],
    [
      ["a", 5, 6],
      ["b", 7, 2],
    ],
  );
  expect(chooseChart(shape)).toMatchObject({ y: ["实际"], layers: [{ mark: "target", y: "预算" }] });
  expect(chooseChart(shape, { target: false }).y).toEqual(["预算", "实际"]);
  expect(chooseChart(shape, { line: "average", target: 9 }).layers.map(({ value }) => value)).toEqual([
    undefined,
    9,
    4,
  ]);
});

const five = ["min", "p25", "median", "p75", "max"].map((name) =>
  figure(name, /\d/.test(name) ? "percentile" : name, { source: "Pay" }),
);
const since = key("Months since", { type: "integer", group: 1 });
const triangle = MONTHS.flatMap((month, at) => MONTHS.slice(at).map((_, elapsed) => [month, elapsed, 9]));
const coordinates = ["Lat", "Lng"].map((name) => ({ name, type: "number" }));
const first = (atlas, name) =>
  named(
    placesOf(atlas)
      .slice(0, 20)
      .map((place) => place[name]),
  );

test.each([
  [
    { kind: "box", y: five.map(({ name }) => name) },
    [key("Team"), ...five],
    ["a", "b"].map((team) => [team, 1, 2, 3, 4, 5]),
  ],
  [{ kind: "cohort", x: "Months since", color: "Month" }, [MONTH, since, figure("Users")], triangle],
  [
    { kind: "combo", layers: [{ mark: "line", y: "Margin", right: true }] },
    [MONTH, figure("Sales"), figure("Margin", "ratio", PERCENT)],
    MONTHS.map((month) => [month, 5, 0.2]),
  ],
  [{ kind: "funnel" }, [key("Step"), figure("Users", "count_distinct")], named(["a", "b", "c"])],
  [{ kind: "bar" }, [key("Stage"), figure("Deals", "count")], named(["a", "b", "c"])],
  [{ kind: "map", map: "us" }, [key("State"), figure("Sales")], first("us", "code")],
  [{ kind: "map", map: "world" }, [key("市场"), figure("Sales")], first("world", "zh")],
  [{ kind: "map", map: "china" }, [key("Area"), figure("Sales")], first("china", "en")],
  [{ kind: "bar" }, [key("Country"), figure("Sales")], named(["France", "Spain", "Italy"])],
  [
    { kind: "map", at: ["Lng", "Lat"] },
    coordinates,
    [
      [40, -74],
      [51, 0],
    ],
  ],
])("with no wish: %j", (chart, columns, rows) => {
  expect(chooseChart(shapeOf(columns, rows))).toMatchObject(chart);
});

test("codes that are both countries and states follow the column's name", () => {
  const mapOf = (name) =>
    chooseChart(shapeOf([key(name), figure("Sales")], named(["CA", "DE", "IN"])), { kind: "map" }).map;
  expect(["Country", "Ship State"].map(mapOf)).toEqual(["world", "us"]);
});

test.each([
  ["world", "840", ["U.S.", "usa", " United States ", "美国"]],
  ["world", "384", ["Côte d’Ivoire", "Cote d'Ivoire", "Ivory Coast", "CIV"]],
  ["world", undefined, ["N/A", "EMEA", "", null]],
  ["us", "06", ["CA", "US-CA", "加州", "加利福尼亚州"]],
  ["us", "11", ["Washington, D.C.", "DC"]],
  ["china", "GX", ["广西壮族自治区", "Guangxi Zhuang Autonomous Region", "广西"]],
  ["china", "NM", ["内蒙古自治区", "Inner Mongolia Autonomous Region"]],
  ["china", "GZ", ["贵州", "贵州省", "Guizhou Province"]],
])("%s has %s under each of its names", (atlas, id, names) => {
  expect(names.map((name) => findPlace(atlas, name))).toEqual(names.map(() => id));
});

test("a box plot takes the five figures of a plan's number, and leaves its median", () => {
  const plan = {
    groupBy: [{ column: "Team" }],
    measures: [{ fn: "avg", column: "Pay" }],
    sort: [{ measure: 0, desc: true }],
  };
  expect(asBoxPlot(plan).measures.map(({ fn, p }) => p ?? fn)).toEqual(["min", 25, "median", 75, "max"]);
  expect(withoutBox(asBoxPlot(plan))).toEqual({ ...plan, measures: [{ fn: "median", column: "Pay" }] });
  expect([asBoxPlot({ ...plan, limit: 3 }), asBoxPlot({ ...plan, measures: [{ fn: "count" }] })]).toEqual([
    undefined,
    undefined,
  ]);
});
