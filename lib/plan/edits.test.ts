import { expect, test } from "vitest";
import { afterEdit, fromClauses, toClauses, withGroup, withoutMeasure } from "./edits";

const MEASURES = [{ fn: "count" }, { fn: "sum", column: "Sales" }, { fn: "avg", column: "Sales" }];

test("what referred to later measures follows them when one is removed", () => {
  const plan = {
    measures: MEASURES,
    sort: [{ desc: true }, { measure: 2 }, { column: "Region" }],
    having: [{ measure: 1, op: "gt", value: 5 }],
    test: { measure: 1, op: "gt", otherMeasure: 2 },
  };
  expect(withoutMeasure(plan, 0)).toEqual({
    measures: MEASURES.slice(1),
    sort: [{ measure: 1 }, { column: "Region" }],
    having: [{ measure: 0, op: "gt", value: 5 }],
    test: { measure: 0, op: "gt", otherMeasure: 1 },
  });
  expect(withoutMeasure(plan, 1)).toMatchObject({ having: [], test: undefined });
  expect(withoutMeasure(plan, 2).test).toBeUndefined();
});

const GROUPED = {
  groupBy: [{ column: "Region" }, { column: "Date", grain: "month" }],
  measures: [{ fn: "sum", column: "Sales", show: "yoy" }],
  sort: [{ column: "Region", desc: true }],
  limit: 3,
  limitPer: "Region",
  pivot: "Region",
  chart: { kind: "area", color: "Region" },
};

test("changing a grouping's column changes it wherever it is named, and nothing else", () => {
  const renamed = JSON.parse(JSON.stringify(GROUPED).replaceAll("Region", "Channel"));
  expect(withGroup(GROUPED, 0, { column: "Channel" })).toEqual(renamed);
});

test("removing a grouping removes only what needed it", () => {
  const { groupBy, measures } = GROUPED;
  expect(withGroup(GROUPED, 0, undefined)).toEqual({ groupBy: [groupBy[1]], measures, sort: [], limit: 3, chart: {} });
  expect(withGroup(GROUPED, 1, undefined).measures).toEqual([{ fn: "sum", column: "Sales" }]);
});

test("a list that gains a grouping keeps its filters", () => {
  const filters = [{ column: "Age", op: "gt", value: 30 }];
  const list = { filters, select: ["Name"], sort: [{ column: "Name" }] };
  const groupBy = [{ column: "Team" }];
  expect(afterEdit(list, { ...list, groupBy })).toEqual({ filters, groupBy });
});

test("alternatives stay together, and apart from other alternatives", () => {
  const [a, b, c, d] = [..."abcd"].map((column) => ({ column, op: "blank" }));
  const clauses = toClauses([{ ...a, or: 7 }, b, { ...c, or: 7 }, { ...d, or: 1 }]);
  expect(fromClauses([...clauses, [a, b]]).map(({ column, or = "" }) => column + or)).toEqual([
    "a1",
    "c1",
    "b",
    "d",
    "a4",
    "b4",
  ]);
});
