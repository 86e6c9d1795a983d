import { expect, test } from "vitest";
import { parsePeriod, periodAround, timeOf } from "@/lib/plan/periods";
import { editable, withOp, withValues } from "./filter-drafts";

test.each([
  ["year", "2024-01-01"],
  ["quarter", "2024-10-01"],
  ["month", "2024-03-01"],
  ["week", "2024-12-30"],
  ["week", "2020-12-28"],
  ["day", "2024-02-29"],
  ["hour", "2024-02-29T07:00:00"],
])("a clicked %s from %s is edited as the same period", (grain, value) => {
  const filter = editable({ column: "Day", op: "eq", value, key: { grain } });
  expect(filter).toMatchObject({ op: "period", narrows: true });
  expect(parsePeriod(filter.value)).toEqual(periodAround(timeOf(value), grain));
});

test("a number typed over a clicked bin picks the bin that holds it", () => {
  expect(withValues({ column: "Score", op: "eq", value: 0, key: { binWidth: 0.1 } }, [0.37]).value).toBe(0.3);
});

test("a new condition keeps as much of the operand as it can use", () => {
  const two = withValues({ column: "Team", op: "eq", value: "IT" }, ["IT", "HR"]);
  expect(two).toEqual({ column: "Team", op: "in", values: ["IT", "HR"] });
  expect(withOp(two, "ne")).toEqual({ ...two, op: "not_in" });
  expect(withOp(two, "contains")).toEqual({ column: "Team", op: "contains", value: "IT" });
  expect(withOp(two, "blank")).toEqual({ column: "Team", op: "blank" });
  expect(withOp({ column: "Pay", op: "gt", aggregate: "avg" }, "lt")).toEqual({
    column: "Pay",
    op: "lt",
    aggregate: "avg",
  });
});
