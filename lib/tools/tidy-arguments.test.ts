import { expect, test } from "vitest";
import { datasetFromText } from "@/test/datasets";
import { query } from "@/test/query/ask";

const pay = await datasetFromText("pay.csv", "Team,Pay,Day\na,$1,2024-01-05\nb,$5,2024-02-05\nb,$3,2024-02-06\n");
const total = { fn: "sum", column: "Pay" };
const byTeam = { groupBy: [{ column: "Team" }], measures: [total] };
const firstCells = async (plan) => (await query(pay, plan)).rows.map(([cell]) => cell);

test.each([
  [{ table: "", filters: null, limit: null, measures: [{ fn: "count", column: null }] }, [3]],
  [{ measures: { fn: "Mean", column: "Pay" } }, [3]],
  [{ measures: [{ fn: "count", column: "*" }], filters: [{ column: "Pay", op: ">=", value: "$3" }] }, [2]],
  [{ select: ["*"], filters: [{ column: "Pay", op: "between", value: ["1", 3] }] }, ["a", "b"]],
  [{ clean: { op: "rename", column: "Team", as: "Side" }, groupBy: "Side" }, ["b", "a"]],
  [{ groupBy: "Team", select: ["team"] }, ["b", "a"]],
  [{ ...byTeam, sort: [{ measure: "sum(Pay)" }] }, ["a", "b"]],
  [{ ...byTeam, sort: [{ column: 0 }] }, ["a", "b"]],
  [{ ...byTeam, sort: [{ column: "Team", direction: "DESC" }] }, ["b", "a"]],
  [{ ...byTeam, measures: [{ ...total, show: "share" }], sort: ["share_sum_Pay"] }, ["a", "b"]],
  [{ groupBy: [{ column: "Day", grain: "Month" }], sort: [{ column: "month", desc: true }], limit: 1 }, ["2024-02-01"]],
])("a slip with one reading is mended: %j", async (plan, cells) => {
  expect(await firstCells(plan)).toEqual(cells);
});

test.each([
  [{ group_by: ["Team"] }, /Unknown field group_by.*groupBy/],
  [{ ...byTeam, having: [{ field: "Pay", op: "gt", value: 1 }] }, /The fields are: measure, op, value/],
  [{ ...byTeam, sort: [{ column: "money" }] }, /not among: Team, sum_Pay/],
  [{ ...byTeam, sort: [{ column: "Team", order: "up" }] }, /The fields are: column, measure, desc/],
  [{ filters: [{ column: "Team", op: "eq", value: null }] }, /use the op "blank"/],
  [{ measures: [{ fn: "percentile", column: "Pay", p: 0.9 }] }, /write 90/],
  [{ measures: [{ fn: "sum", column: "*" }] }, /needs "column"/],
])("any other is told its fix: %j", async (plan, message) => {
  await expect(query(pay, plan)).rejects.toMatchObject({ status: 400, message: expect.stringMatching(message) });
});
