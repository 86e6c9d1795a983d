import { expect, test } from "vitest";
import * as exportRoute from "@/app/api/boards/[id]/export/route";
import { setReaders } from "@/lib/accounts/sharing";
import { range } from "@/lib/base/lists";
import { signUp } from "@/test/accounts";
import { newBoard } from "@/test/boards";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { openOffice, sheetsOf } from "@/test/office";

const TEAMS = [
  ["Legal", "F", 1, 7777],
  ["HR", "F", 5, 200],
  ["HR", "M", 5, 300],
  ["IT", "F", 6, 400],
  ["IT", "M", 8, 500],
  ["Ops", "F", 9, 600],
  ["Ops", "M", 9, 700],
];
const people = TEAMS.flatMap(([team, gender, size, pay]) => range(size).map(() => [team, gender, pay]));
// One person has a bonus, and one is over sixty.
const lines = people.map((person, at) => [`E${at}`, ...person, at === 20 ? 909 : 0, at === 40 ? 64 : 30 + (at % 9)]);
const HEAD = "Employee ID,Team,Gender,Salary,Bonus,Age";
const staff = await datasetFromText("staff.csv", [HEAD, ...lines].join("\n"));
const payroll = await datasetFromText("payroll.csv", [HEAD, ...range(12).flatMap(() => lines)].join("\n"));
// The head of A reports to the head of B.
const reports = [
  ["A", "A", 11],
  ["A", "B", 1],
  ["B", "B", 7],
  ["C", "C", 6],
  ["D", "D", 5],
  ["E", "E", 20],
].flatMap(([team, head, size]) => range(size).map(() => `${team},${head},100`));
const firm = await datasetFromText("firm.csv", `Team,Manager,Salary\n${reports.join("\n")}`);
process.env.ASKFRAME_AUTH = "on";
const owner = await signUp("owner@example.com");
const reader = await signUp("reader@example.com");

const PAY = { measures: [{ fn: "sum", column: "Salary" }] };
const by = (...columns) => ({ ...PAY, groupBy: columns.map((column) => ({ column })) });

async function shared(dataset = staff) {
  const board = await newBoard(owner.headers);
  await setReaders("board", board.id, [reader.user.id]);
  await board.change({ smallestGroup: 5 });
  const seen = async (args, tool = "query") => board.tile(await board.pin(dataset, args, tool), reader.headers);
  const rows = async (args) => (await seen(args)).result?.rows.toSorted();
  return { ...board, seen, rows };
}

test("a small group is hidden with one more, so that the total does not give it away", async () => {
  const board = await shared();
  expect(await board.rows(PAY)).toEqual([[28_377]]);
  const tile = await board.pin(staff, by("Team"));
  const seen = await board.tile(tile, reader.headers);
  expect(seen.result.rows).toEqual([
    ["Ops", 11_700],
    ["IT", 6400],
  ]);
  expect(seen.result.notes.map(({ code }) => code)).toEqual(["tile-hides-groups"]);
  expect(JSON.stringify(seen)).not.toMatch(/Legal|\b(7,?777|2,?500)\b/);
  expect(await board.tile(tile)).toMatchObject({ result: { rowCount: 4 }, forReaders: { code: "tile-partly-shown" } });
  expect((await board.seen(by("Gender"))).result).toMatchObject({ rowCount: 2, summary: expect.stringMatching(/\d/) });
});

test("finer groups, a pivot and a measure's own filter don't add up to a hidden group", async () => {
  const board = await shared();
  const parts = [
    ["IT", "F", 2400],
    ["IT", "M", 4000],
    ["Ops", "F", 5400],
    ["Ops", "M", 6300],
  ];
  // With HR's men the only hidden men, their total would give them; so another team's are hidden too.
  const shown = await board.rows(by("Team", "Gender"));
  expect(shown).toEqual(parts.slice(2));
  expect(await board.rows({ ...by("Team", "Gender"), pivot: "Gender" })).toEqual([["Ops", 5400, 6300]]);
  const men = { fn: "sum", column: "Salary", filters: [{ column: "Gender", op: "eq", value: "M" }] };
  expect(await board.rows({ ...by("Team"), measures: [men] })).toEqual([["Ops", 6300]]);
});

test("the board's filter shows nothing that grouping would hide", async () => {
  const board = await shared();
  const tile = await board.pin(staff, PAY);
  const under = async (...values) => {
    await board.change({ filter: { categories: [{ column: "Team", values }] } });
    const { result, empty } = await board.tile(tile, reader.headers);
    return result?.rows[0][0] ?? empty.code;
  };
  expect(await under("IT")).toBe(6400);
  expect(await under("IT", "Ops")).toBe(18_100);
  for (const teams of [["Legal"], ["HR"], ["IT", "Legal"], ["HR", "IT", "Ops"]])
    expect(await under(...teams)).toBe("tile-withheld");
});

test("two tiles don't differ by one person", async () => {
  const board = await shared();
  expect(await board.rows(PAY)).toEqual([[28_377]]);
  expect(await board.rows({ ...PAY, filters: [{ column: "Age", op: "lt", value: 60 }] })).toBeUndefined();
  expect(await board.rows({ ...PAY, filters: [{ column: "Age", op: "lt", value: 34 }] })).toHaveLength(1);
});

test("an amount that only one person has is hidden, and a person's many rows count once", async () => {
  const board = await shared();
  expect(await board.rows({ measures: [...PAY.measures, { fn: "sum", column: "Bonus" }] })).toEqual([[28_377, null]]);
  expect((await (await shared(payroll)).rows(by("Team"))).map(([team]) => team)).toEqual(["IT", "Ops"]);
});

test.each([
  ["query", {}],
  ["query", { select: ["Salary"], distinct: true }],
  ["query", { measures: [{ fn: "max", column: "Salary" }] }],
  ["query", { measures: [{ fn: "percentile", p: 99, column: "Salary" }] }],
  ["query", { ...PAY, test: { op: "gt", value: 5 } }],
  ["query", by("Employee ID")],
  ["run_sql", { sql: "select max(Salary) from staff" }],
  ["correlate", { x: "Age", y: "Salary" }],
  ["outliers", { column: "Salary" }],
])("%s %j is withheld", async (tool, args) => {
  expect(await (await shared()).seen(args, tool)).toEqual({
    empty: expect.objectContaining({ code: "tile-withheld" }),
    notes: [],
  });
});

test("a running total or a share does not carry a hidden group", async () => {
  const board = await shared();
  const sort = [{ measure: 0, desc: true }];
  const { result } = await board.seen({
    ...by("Team"),
    sort,
    measures: [{ ...PAY.measures[0], show: "running_total" }],
  });
  expect(result.rows).toEqual([
    ["Ops", 11_700],
    ["IT", 6400],
  ]);
  const filters = [{ column: "Team", op: "in", values: ["IT", "Legal"] }];
  expect(await board.rows({ ...by("Team"), filters, measures: [{ ...PAY.measures[0], show: "share" }] })).toEqual([
    ["IT", 6400],
  ]);
});

test("no export holds a small group, not even the owner's", async () => {
  const board = await shared();
  for (const plan of [by("Team"), {}]) await board.pin(staff, plan);
  for (const { headers } of [owner, reader]) {
    const file = async (format) =>
      new Uint8Array(
        await (
          await callRoute(exportRoute.GET, { path: `/?format=${format}`, params: { id: board.id }, headers })
        ).arrayBuffer(),
      );
    const opened = [
      openOffice(await file("pptx")),
      openOffice(await file("docx")),
      sheetsOf(await file("xlsx")),
      new TextDecoder().decode(await file("json")).replace(/"[\da-f]{20}"/g, ""),
    ];
    for (const text of opened.map((each) => JSON.stringify(each))) {
      expect(text).toMatch(/11,?700.*Withheld|Withheld.*11,?700/);
      expect(text).not.toMatch(/Legal|\b7,?777\b/);
    }
  }
});

test("a team is not shown beside those who report to its head", async () => {
  const board = await shared(firm);
  await board.pin(firm, by("Team"));
  expect((await board.rows(by("Manager"))).map(([head]) => head)).toEqual(["B", "C", "E"]);
  expect((await board.rows(by("Team"))).map(([team]) => team)).toEqual(["A", "C", "E"]);
});
