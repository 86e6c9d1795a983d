import { beforeEach, expect, test } from "vitest";
import * as exportRoute from "@/app/api/boards/[id]/export/route";
import { callRoute } from "@/test/call-route";
import { ask, scriptedModel } from "@/test/chat";
import { datasetFromTables, datasetFromText } from "@/test/datasets";
import { openOffice } from "@/test/office";

// Each day of 2024 until April 10, East sells for 100 times the month's number, and West for 50.
const days = Array.from({ length: 101 }, (_, at) => new Date(Date.UTC(2024, 0, 1 + at)).toISOString().slice(0, 10));
const SALES = [
  "Day,Region,Sales,Profit",
  ...days.flatMap((day) => [`${day},East,${100 * Number(day[6])},10`, `${day},West,50,5`]),
].join("\n");
const shop = await datasetFromTables({
  "sales.csv": SALES,
  "targets.csv": [
    "Month,Region,Target",
    ...[1, 2, 3].flatMap((month) => [`2024-0${month},East,8000`, `2024-0${month},West,2000`]),
  ].join("\n"),
});

const model = await scriptedModel();
beforeEach(() => void model.disconnect());

const exported = ({ boards: [{ id }] }, format = "json") =>
  callRoute(exportRoute.GET, { path: `/?format=${format}`, params: { id } });
const partsOf = async (answer) => (await (await exported(answer)).json()).parts;
const titled = (parts, title) => parts.find((part) => part.title === title);

test("a review is of the last finished month, against the month before and the target", async () => {
  const answer = await ask(shop.id, "Build me a monthly review");
  expect([answer.status, answer.boards[0].title]).toEqual(["answered", "Monthly review of Sales: Mar 2024"]);
  const parts = await partsOf(answer);
  expect(parts.flatMap(({ kind, title }) => (kind === "heading" ? title : []))).toEqual([
    "At a glance",
    "Against target",
    "Trend",
    "Breakdown",
    "What changed, and why",
  ]);
  // 31 days of 350, against 29 of 250.
  expect(titled(parts, "Sales").figures).toMatchObject([{ value: "10,850", change: "Mar 2024: +49.7% on Feb 2024" }]);
  expect(titled(parts, "Actual against target, Mar 2024").result.rows[0].slice(0, 3)).toEqual([10850, 10000, 850]);
  expect(titled(parts, "Change in Sales by Region, Feb 2024 to Mar 2024").result.rows[0]).toEqual([
    "East",
    5800,
    9300,
    3500,
  ]);

  const { pages, charts } = openOffice(new Uint8Array(await (await exported(answer, "pptx")).arrayBuffer()));
  expect(pages[1].join(" ")).toContain("Sales: 10,850 (Mar 2024: +49.7% on Feb 2024)");
  expect(charts.map(({ series }) => series[0])).toContainEqual([4650, 7250, 10850]);
});

test.each([
  ["Prepare a February 2024 review of profit for West", "Monthly review of profit: Feb 2024 (Region is West)"],
  ["quarterly review", "Quarterly review of Sales: Q1 2024"],
  ["写一份2024年2月的利润分析报告", "2024年2月利润分析报告"],
])("%s", async (question, title) => {
  expect((await ask(shop.id, question)).boards.map((board) => board.title)).toEqual([title]);
});

test("a word that was passed over is said, and a period with no rows makes no board", async () => {
  expect((await ask(shop.id, "Make a monthly review for Narnia")).text).toContain("takes no account of “Narnia”");
  expect(await ask(shop.id, "Monthly review for March 2030")).toMatchObject({
    status: "declined",
    boards: [],
    text: expect.stringContaining("no rows to review in Mar 2030"),
  });
});

test("a question about reviews is no request for one", async () => {
  const { id } = await datasetFromText("films.csv", "Film,Review,Day\nA,4,2024-01-01\nB,2,2024-02-01\n");
  const { boards, results } = await ask(id, "Give me the average review");
  expect([boards, results[0].rows]).toEqual([[], [[3]]]);
});

test("people are counted as employed, and their pay is not added up by the month of hiring", async () => {
  const lines = Array.from(
    { length: 12 },
    (_, at) =>
      `E${at},${at % 2 ? "IT" : "HR"},2023-${String(at + 1).padStart(2, "0")}-05,${at < 2 ? "2023-12-31" : ""},${50000 + at}`,
  );
  const { id } = await datasetFromText(
    "staff.csv",
    ["Employee ID,Department,Hire Date,Termination Date,Salary", ...lines].join("\n"),
  );
  const parts = await partsOf(await ask(id, "Build me a monthly review"));
  expect(titled(parts, "Headcount, Dec 2023").result.rows).toEqual([[11, 1, 2, -1, 10]]);
  expect(parts.map(({ title }) => title).filter((title) => title.includes("Salary"))).toEqual([
    "Average Salary by Department, Dec 2023",
  ]);
});

test.each([
  [0, true],
  [1, false],
])("a budget across the columns is first offered to be turned into rows (option %i)", async (option, compared) => {
  const { id } = await datasetFromTables({
    "sales.csv": SALES,
    "budget.csv": "Region,Jan 2024,Feb 2024,Mar 2024,Apr 2024\nEast,1,2,3,4\nWest,1,2,3,4\n",
  });
  const { chatId, choices, boards } = await ask(id, "Build me a monthly review");
  expect(boards).toEqual([]);
  const picked = await ask(id, undefined, { chatId, action: { type: "pick", eventId: choices[0].eventId, option } });
  expect(picked.boards[0].tiles.includes("Actual against budget, Mar 2024")).toBe(compared);
});

test("a model makes a board of results and extends it, and hears only of mistakes that the schema shows", async () => {
  model.connect();
  const total = ["query", { table: "sales", measures: [{ fn: "sum", column: "Profit" }] }];
  model.willCall(total, [
    "board",
    { title: "Profit of 48,213", tiles: [{ title: "Figures" }, { title: "Profit", result: "r1" }] },
  ]);
  const made = await ask(shop.id, "Put the profit on a board");
  expect(made.boards[0].title).toBe("Profit of 48,213 [unsupported]");
  model.willCall(["board", { extend: true, period: "2024-02", amount: "Profit" }]);
  const extended = await ask(shop.id, "Add a review of February", { chatId: made.chatId });
  expect(extended.boards[0].id).toBe(made.boards[0].id);
  const figures = (await partsOf(extended)).flatMap((part) => (part.title === "Profit" ? part.result.rows[0] : []));
  expect(figures).toEqual([101 * 15, 29 * 15]);

  for (const [args, problem] of [
    [{ amount: "Nope" }, "Nope"],
    [{ period: "2024-02-03" }, "calendar month"],
    [{ extend: true }, "no board"],
    [{ tiles: [{ title: "X", result: "r9" }] }, "r9"],
  ]) {
    model.willCall(["board", args]);
    await ask(shop.id, "A board, please");
    expect(model.told().at(-1)).toMatch(new RegExp(`^Error: .*${problem}`));
  }
});
