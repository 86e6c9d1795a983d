import { expect, test } from "vitest";
import * as board from "@/app/api/boards/[id]/route";
import * as tile from "@/app/api/boards/[id]/tiles/[tile]/route";
import * as tiles from "@/app/api/boards/[id]/tiles/route";
import * as boards from "@/app/api/boards/route";
import * as completions from "@/app/api/datasets/[id]/completions/route";
import * as meanings from "@/app/api/datasets/[id]/meanings/route";
import * as detail from "@/app/api/datasets/[id]/route";
import * as saved from "@/app/api/datasets/[id]/saved/route";
import * as table from "@/app/api/datasets/[id]/tables/[table]/route";
import * as values from "@/app/api/datasets/[id]/values/route";
import * as save from "@/app/api/results/[id]/save/route";
import { getDataset } from "@/lib/datasets/repository";
import { analyse } from "@/test/analysis";
import { callRoute } from "@/test/call-route";
import { ask } from "@/test/chat";
import { datasetFromText } from "@/test/datasets";
import { shopDataset } from "@/test/query/shop";

const HEADER = "owner,region,day,amount,cost\n";
const DEALS = `${HEADER}Ann,East,2024-01-05,10,4\nAnn,West,2024-02-05,20,5\nBo,East,2025-01-05,7,1\n`;
const MARGIN = { table: "deals", name: "margin", formula: "amount - cost" };
const BAND = { table: "deals", name: "band", formula: "case when margin > 10 then 'Large' else 'Small' end" };
const sum = (column, as = undefined) => ({ fn: "sum", column, as });
const OWNERS = { groupBy: [{ column: "owner" }], measures: [sum("margin", "earned")] };

async function send(handler, params, body = undefined, path = "/") {
  const reply = await callRoute(handler, { params, body, path });
  return { ...(await reply.json()), status: reply.status };
}

async function opened(dataset, columns) {
  const { id } = await dataset;
  const patch = (change) => send(meanings.PATCH, { id }, change);
  expect(await patch({ columns })).toMatchObject({ status: 200 });
  const run = async (args, tool = "query") => analyse(await getDataset(id), tool, args);
  const rows = async (args, tool = "query") => (await run(args, tool)).rows;
  const keep = async (name, args, tool = "query") => send(save.POST, { id: (await run(args, tool)).id }, { name });
  const next = (text) => send(table.PUT, { id, table: "deals" }, text, "/?name=deals.csv");
  const pin = async (args, filter = { categories: [] }) => {
    const made = await send(boards.POST, {}, { title: "Review" });
    const { id: tileId } = await send(tiles.POST, { id: made.id }, { title: "Tile", resultId: (await run(args)).id });
    await send(board.PATCH, { id: made.id }, { filter });
    return () => send(tile.GET, { id: made.id, tile: tileId });
  };
  return { id, patch, run, rows, keep, next, pin };
}
const deals = () => opened(datasetFromText("deals.csv", DEALS), [BAND, MARGIN]);

test("a saved column serves plans, SQL, analyses and look-ups, in the file's order", async () => {
  const { id, rows } = await deals();
  expect(await rows({ select: ["margin", "band"] })).toEqual([
    [6, "Small"],
    [15, "Large"],
    [6, "Small"],
  ]);
  expect(await rows({ filters: [{ column: "band", op: "eq", value: "small" }], measures: [sum("amount")] })).toEqual([
    [17],
  ]);
  expect(await rows({ sql: "select sum(margin) from deals where band = 'Large'" }, "run_sql")).toEqual([[15]]);
  expect((await rows({}, "profile")).map(([name]) => name)).toContain("margin");
  expect((await rows({ column: "band" }, "profile"))[0]).toContain("Small");
  expect(await send(values.GET, { id }, undefined, "/?table=deals&column=band&q=la")).toMatchObject({
    values: [{ value: "Large" }],
  });
  expect(JSON.stringify(await send(completions.GET, { id }, undefined, "/?q=marg"))).toContain("margin");
});

test("a window in a saved column sees every row, and a value that the next file lacks matches none", async () => {
  const columns = [
    { table: "deals", name: "part", formula: "amount / sum(amount) over ()" },
    { table: "deals", name: "western", formula: "region = 'west'" },
  ];
  const { rows, next } = await opened(datasetFromText("deals.csv", DEALS), columns);
  expect(await rows({ filters: [{ column: "western", op: "eq", value: true }], select: ["part"] })).toEqual([
    [20 / 37],
  ]);
  await next(`${HEADER}Cy,East,2025-02-01,5,1\nDi,East,2025-02-02,5,1\n`);
  expect(await rows({ select: ["western"], distinct: true })).toEqual([[false]]);
});

test("a saved column reads, and is read through, a key", async () => {
  const { rows } = await opened(shopDataset(), [
    { table: "customers", name: "Shout", formula: "coalesce(upper(Name), '?')" },
    { table: "orders", name: "Buyer", formula: "lower(customers.Name)" },
  ]);
  const listed = await rows({ table: "orders", select: ["customers.Name", "Shout", "Buyer"] });
  expect(listed).toEqual(listed.map(([name]) => [name, name?.toUpperCase() ?? null, name?.toLowerCase() ?? null]));
});

test.each([
  [[{ ...MARGIN, name: "Amount" }], "saved-name-taken"],
  [[{ ...MARGIN, formula: "margin + 1" }], "no-such-column"],
  [
    [
      { ...MARGIN, formula: "other" },
      { ...MARGIN, name: "other", formula: "margin" },
    ],
    "no-such-column",
  ],
  [[{ ...MARGIN, formula: "region = 'Nowhere'" }], "meaning-no-value"],
])("%j is refused", async (columns, code) => {
  const { id } = await datasetFromText("deals.csv", DEALS);
  expect(await send(meanings.PATCH, { id }, { columns })).toMatchObject({ status: 400, error: { code } });
});

test("any result is kept as a table, and follows the next file", async () => {
  const { rows, keep, next, run, patch } = await deals();
  await keep("owners", OWNERS);
  await keep("by sql", { sql: "select owner, max(earned) as best from owners group by 1" }, "run_sql");
  await keep("wide", {
    groupBy: [{ column: "owner" }, { column: "region" }],
    measures: [sum("amount")],
    pivot: "region",
  });
  const top = await run({ ...OWNERS, table: "deals", limit: 1 });
  await keep("of the best", { table: "deals", filters: [{ column: "owner", op: "in", result: top.id }] });
  await keep("described", { table: "deals" }, "profile");
  await patch({ columns: [BAND, MARGIN, { table: "owners", name: "bonus", formula: "earned * 2" }] });
  expect(await rows({ table: "wide", measures: [sum("East")] })).toEqual([[17]]);
  await next(`${HEADER}Cy,North,2025-02-01,100,1\nCy,North,2025-02-02,5,4\nDi,North,2025-02-02,5,4\n`);
  expect(await rows({ table: "owners", measures: [sum("bonus")] })).toEqual([[202]]);
  expect(await rows({ table: "by sql", measures: [{ fn: "max", column: "best" }] })).toEqual([[100]]);
  expect(await rows({ sql: "select sum(North) from wide" }, "run_sql")).toEqual([[110]]);
  expect(await rows({ table: "of the best", measures: [sum("amount")] })).toEqual([[105]]);
  expect(await rows({ table: "described", measures: [{ fn: "count" }] })).toEqual([[7]]);
  expect(await keep("Deals", { ...OWNERS, table: "deals" })).toMatchObject({ status: 400 });
});

test("the planner knows saved names and values, and still prefers the file's table", async () => {
  const { id, keep } = await deals();
  await keep("owners", OWNERS);
  await keep("copy", {});
  const answer = async (question) => (await ask(id, question)).results?.[0]?.rows;
  expect(await answer("total amount")).toEqual([[37]]);
  expect(await answer("total margin for Small")).toEqual([[12]]);
  expect(await answer("average earned")).toEqual([[13.5]]);
});

test("a board's filter reaches into a saved table, and onto saved columns", async () => {
  const { keep, pin } = await deals();
  await keep("owners", OWNERS);
  await keep("wide", {
    groupBy: [{ column: "owner" }, { column: "region" }],
    measures: [sum("amount")],
    pivot: "region",
  });
  const shown = async (args, filter) => (await (await pin(args, filter))()).result?.rows;
  const earned = { table: "owners", measures: [sum("earned")] };
  expect(await shown(earned, { period: "2024", categories: [{ column: "region", values: ["East"] }] })).toEqual([[6]]);
  expect(await shown(earned, { categories: [{ column: "band", values: ["Small"] }] })).toEqual([[12]]);
  expect(
    await shown({ table: "wide", measures: [sum("East"), sum("West")] }, { period: "2025", categories: [] }),
  ).toEqual([[7, null]]);
});

test("what depends on it is named, follows a new name, and holds up a deletion", async () => {
  const { id, keep, pin, patch, rows } = await deals();
  await keep("owners", OWNERS);
  await keep("best", { sql: "select max(earned) as most from owners" }, "run_sql");
  await patch({ metrics: [{ name: "profit", table: "deals", measure: sum("margin") }] });
  const show = await pin({ table: "owners", measures: [sum("earned")] });
  const at = (handler, query, body = undefined) => send(handler, { id }, body, `/?${query}`);
  const { broken, brokenTiles } = await at(saved.GET, "table=deals&column=margin");
  expect(broken.map(({ name }) => name)).toEqual(["band", "owners", "best", "profit"]);
  expect(brokenTiles).toEqual([{ board: "Review", tile: "Tile" }]);
  expect(await patch({ columns: [] })).toMatchObject({ status: 409 });

  expect(await at(saved.PATCH, "table=deals&column=margin", { name: "gross gain" })).toMatchObject({ status: 200 });
  expect(await at(saved.PATCH, "table=owners", { name: "the people" })).toMatchObject({ status: 200 });
  expect(await at(saved.PATCH, "table=best", { name: "deals" })).toMatchObject({ status: 400 });
  expect((await show()).result.rows).toEqual([[27]]);
  expect(await rows({ table: "best" })).toEqual([[21]]);
  expect(
    await rows({ table: "deals", groupBy: [{ column: "band" }], measures: [{ fn: "metric", column: "profit" }] }),
  ).toEqual([
    ["Large", 15],
    ["Small", 12],
  ]);

  expect(await at(saved.DELETE, "table=the people")).toMatchObject({ status: 409 });
  expect(await at(saved.DELETE, "table=the people&force=true")).toMatchObject({ unusable: [{ table: "best" }] });
});

test("a file that lacks a formula's column leaves the rest working, and says why", async () => {
  const { id, next, rows } = await deals();
  await next("owner,amount\nCy,3\nDi,4\n");
  expect(await rows({ measures: [sum("amount")] })).toEqual([[7]]);
  expect((await send(detail.GET, { id })).unusable).toMatchObject([{ column: "band" }, { column: "margin" }]);
});

test("a formula of an amount that repeats on an order's lines counts once too", async () => {
  const lines = datasetFromText("lines.csv", "order,item,fee\nA,x,10\nA,y,10\nB,x,5\n");
  const { patch, rows } = await opened(lines, [{ table: "lines", name: "doubled", formula: "fee * 2" }]);
  await patch({ rows: [{ table: "lines", repeats: [{ column: "fee", per: "order" }] }] });
  expect(await rows({ measures: [sum("doubled")] })).toEqual([[30]]);
});

test("a key leads to a saved table, and a default filter holds on one", async () => {
  const { keep, patch, rows } = await deals();
  await keep("owners", OWNERS);
  const relations = [{ from: { table: "deals", column: "owner" }, to: { table: "owners", column: "owner" } }];
  const share = { table: "deals", name: "part", formula: "margin / earned" };
  expect(await patch({ relations, columns: [BAND, MARGIN, share] })).toMatchObject({ status: 200 });
  expect(await rows({ table: "deals", select: ["part"] })).toEqual([[6 / 21], [15 / 21], [1]]);
  await patch({ defaultFilters: [{ table: "owners", filters: [{ column: "earned", op: "gt", value: 10 }] }] });
  expect(await rows({ table: "owners" })).toEqual([["Ann", 21]]);
});

test("a saved pivot of periods is headed by them", async () => {
  const { keep } = await deals();
  const groupBy = [{ column: "owner" }, { column: "day", grain: "year" }];
  const { tables } = await keep("years", { groupBy, measures: [sum("amount")], pivot: "day" });
  expect(tables[1].columns.map(({ name }) => name)).toEqual(["owner", "2024", "2025"]);
});
