import { expect, test } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { newBoard, TOTAL } from "@/test/boards";
import { datasetFromText } from "@/test/datasets";

const SALES = `Day,Region,Amount
2024-01-01,East,10
2024-03-05,East,100
2024-03-25,West,60
2024-04-05,East,150
2024-04-10,West,30
`;
const sales = await datasetFromText("sales.csv", SALES);
const during = (value) => ({ ...TOTAL, filters: [{ column: "Day", op: "period", value }] });

async function trendOf(plan, filter = {}, dataset = sales, headers = {}) {
  const board = await newBoard();
  await board.change({ filter });
  return (await board.tile(await board.pin(dataset, plan), headers)).trends?.[0];
}

test("an unfinished month is compared with the same days of the last, and a month with no rows is a gap", async () => {
  const { change, points } = await trendOf(during("latest_month"));
  expect(change).toEqual({ sign: 1, text: "Apr 2024: +80% on the same days of Mar 2024" });
  expect(points.slice(-5)).toEqual([null, 10, null, 160, 180]);
});

test("the board's filter sets the period and narrows the history", async () => {
  const filter = { period: "2024-04", categories: [{ column: "Region", values: ["East"] }] };
  expect((await trendOf(TOTAL, filter)).change.text).toBe("Apr 2024: +50% on Mar 2024");
  expect((await trendOf(TOTAL, filter, sales, { "accept-language": "zh" })).change.text).toBe(
    "2024年4月较2024年3月 +50%",
  );
});

test("a figure of all time says which month's change it gives", async () => {
  expect((await trendOf(TOTAL)).change.text).toBe("Apr 2024: 180, +80% on the same days of Mar 2024");
});

test("there is no change on a period that the data lacks or hardly covers", async () => {
  expect(await trendOf(during("2024-03"))).toEqual({
    column: expect.any(String),
    points: expect.any(Array),
    period: "Mar 2024",
  });
  expect((await trendOf(during("last_3_months"))).change).toBeUndefined();
});

test("a share changes by points", async () => {
  const measures = [{ fn: "rate", filters: [{ column: "Region", op: "eq", value: "East" }] }];
  expect((await trendOf({ ...during("2024-04"), measures })).change.text).toContain("-50.0 points");
});

test("people's pay has no history along their hire dates", async () => {
  const staff = await datasetFromText("staff.csv", "Name,Hire Date,Salary\nAnn,2024-01-01,5\nBo,2024-02-01,7\n");
  expect(await trendOf({ measures: [{ fn: "avg", column: "Salary" }] }, {}, staff)).toBeUndefined();
});

test("a fiscal quarter is the dataset's, and is compared with the one before", async () => {
  const { id } = await datasetFromText("sales.csv", `${SALES}2023-11-02,East,70\n2024-04-30,East,60\n`);
  const fiscal = await updateMeanings(id, () => ({ fiscalYearStart: 2 }));
  for (const period of ["FY2024/25-Q1", "latest_fiscal_quarter"])
    expect((await trendOf(TOTAL, { period }, fiscal)).change.text).toBe("Q1 FY2024/25: +400% on Q4 FY2023/24");
});
