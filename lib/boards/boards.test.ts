import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import * as boardRoute from "@/app/api/boards/[id]/route";
import * as tableRoute from "@/app/api/datasets/[id]/tables/[table]/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { schemaOf } from "@/lib/datasets/dataset";
import { deleteDataset, updateMeanings } from "@/lib/datasets/repository";
import { tiles } from "@/lib/store/boards";
import { db } from "@/lib/store/db";
import { results } from "@/lib/store/results";
import { newBoard, SHOP, TOTAL } from "@/test/boards";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { brokenTiles } from "./broken-tiles";

const LATEST = { ...TOTAL, filters: [{ column: "Day", op: "period", value: "latest_month" }] };
const storedResults = (dataset) => db().$count(results, eq(results.datasetId, dataset.id));
const codes = ({ notes }) => notes.map(({ code }) => code);

async function shop() {
  return { dataset: await datasetFromText("shop.csv", SHOP), board: await newBoard() };
}

async function replace(dataset, body) {
  const params = { id: dataset.id, table: "shop" };
  const reply = await callRoute(tableRoute.PUT, { path: "/?name=next.csv", params, body });
  expect(reply.status, await reply.text()).toBe(200);
}

test("a tile on the latest month rolls forward with the data", async () => {
  const { dataset, board } = await shop();
  const tile = await board.pin(dataset, LATEST);
  expect((await board.tile(tile)).result.rows).toEqual([[340]]);
  const before = (await board.view()).tiles[0].revision;
  await replace(dataset, `${SHOP}2024-03-01,West,Bo,7\n`);
  expect((await board.tile(tile)).result).toMatchObject({ rows: [[7]], stale: false });
  expect((await board.view()).tiles[0].revision).not.toBe(before);
});

test("a tile follows a change of meanings", async () => {
  const { dataset, board } = await shop();
  const tile = await board.pin(dataset, TOTAL);
  await board.tile(tile);
  const filters = [{ column: "Region", op: "eq", value: "West" }];
  await updateMeanings(dataset.id, () => ({ defaultFilters: [{ table: "shop", filters }] }));
  expect((await board.tile(tile)).result.rows).toEqual([[60]]);
});

test("an earlier result that a tile refers to is computed again, even after its chat is gone", async () => {
  const { dataset, board } = await shop();
  const best = await board.run(dataset, { ...TOTAL, groupBy: [{ column: "Region" }], sort: [{ desc: true }] });
  const tile = await board.pin(dataset, {
    ...TOTAL,
    filters: [{ column: "Region", op: "in", result: best.id, top: 1 }],
  });
  await db().delete(results).where(eq(results.id, best.id));
  expect((await board.tile(tile)).result.rows).toEqual([[310]]);
  await replace(dataset, `${SHOP}2024-03-01,West,Bo,1000\n`);
  expect((await board.tile(tile)).result.rows).toEqual([[1060]]);
});

test("reopening reuses a tile's one result, which goes with the board", async () => {
  const { dataset, board } = await shop();
  const tile = await board.pin(dataset, TOTAL);
  const pinned = await storedResults(dataset);
  const first = await board.tile(tile);
  expect((await board.tile(tile)).result.id).toBe(first.result.id);
  for (const period of ["2024-01", "2024-02"]) {
    await board.change({ filter: { period } });
    await Promise.all([board.tile(tile), board.tile(tile)]);
  }
  expect(await storedResults(dataset)).toBe(pinned + 1);
  await board.call(boardRoute.DELETE);
  expect(await storedResults(dataset)).toBe(pinned);
});

test("a tile whose SQL reads the clock is computed on every opening", async () => {
  const { dataset, board } = await shop();
  const tile = await board.pin(dataset, { sql: "select count(*) from shop where Day < current_date" }, "run_sql");
  const first = await board.tile(tile);
  expect((await board.tile(tile)).result.id).not.toBe(first.result.id);
});

test("the board's filter narrows the tiles that it can, and the others say so", async () => {
  const { dataset, board } = await shop();
  const staff = await datasetFromText("staff.csv", "Name,Department,Salary\nAnn,IT,5\nBo,HR,7\n");
  const total = await board.pin(dataset, TOTAL);
  const latest = await board.pin(dataset, LATEST);
  const sql = await board.pin(dataset, { sql: "select sum(Amount) from shop" }, "run_sql");
  const other = await board.pin(staff, { measures: [{ fn: "count" }] });
  await board.change({ filter: { period: "2024-01", categories: [{ column: "Region", values: ["West"] }] } });

  const outcomes = await Promise.all([total, latest, sql, other].map((tile) => board.tile(tile)));
  expect(outcomes.map(({ result }) => result.rows[0][0])).toEqual([20, 40, 20, 2]);
  expect(outcomes.map(codes)).toEqual([[], ["tile-keeps-period"], [], ["tile-has-no-dates", "tile-lacks-column"]]);
  const { choices } = await board.view();
  expect(choices.dates).toEqual(["2024-01-10", "2024-02-15"]);
  expect(choices.categories).toContainEqual({ column: "Region", values: ["East", "West"] });
});

test("a filter's value that a tile's data lacks matches no row there", async () => {
  const { dataset, board } = await shop();
  const tile = await board.pin(dataset, TOTAL);
  const under = async (...values) => {
    await board.change({ filter: { categories: [{ column: "Region", values }] } });
    return board.tile(tile);
  };
  expect((await under("North", "West", "South")).result.rows).toEqual([[60]]);
  expect((await board.tile(tile)).result.rows).toEqual([[60]]);
  expect(await under("North")).toEqual({ empty: expect.objectContaining({ code: "tile-has-no-rows" }), notes: [] });
});

test("an employee tool's tile is filtered through its plan", async () => {
  const staff = await datasetFromText("staff.csv", "Name,Department,Salary\nAnn,IT,5\nBo,HR,7\n");
  const board = await newBoard();
  const tile = await board.pin(staff, {}, "calculate_salary_statistics");
  await board.change({ filter: { categories: [{ column: "Department", values: ["HR"] }] } });
  expect((await board.tile(tile)).result.rows).toEqual([[7, 7, 7, 7]]);
});

test("tiles that a new schema would break are named, and say why once it has", async () => {
  const { dataset, board } = await shop();
  const byClerk = await board.pin(dataset, { ...TOTAL, groupBy: [{ column: "Clerk" }] }, "query", "By clerk");
  await board.pin(dataset, { sql: "select Clerk from shop" }, "run_sql", "Clerks");
  const total = await board.pin(dataset, TOTAL);
  const next = "Day,Region,Amount\n2024-03-01,East,5\n";
  const schema = schemaOf(await datasetFromText("shop.csv", next));
  expect(await brokenTiles(LOCAL_USER, dataset.id, schema)).toEqual([
    { board: "Shop", tile: "By clerk" },
    { board: "Shop", tile: "Clerks" },
  ]);
  await replace(dataset, next);
  expect((await board.tile(byClerk)).failure.message).toContain("Clerk");
  expect((await board.tile(total)).result.rows).toEqual([[5]]);
});

test("tiles are ordered, sized, titled and edited, and a bad change loses nothing", async () => {
  const { dataset, board } = await shop();
  const [a, b, c] = [await board.pin(dataset, TOTAL), await board.pin(dataset, TOTAL), await board.pin(dataset, TOTAL)];
  await board.change({ order: [c, "gone", a] });
  const call = { tool: "query", args: { measures: [{ fn: "count" }] } };
  await board.changeTile(c, { title: "Orders", width: "full", tall: true, call });
  expect((await board.changeTile(c, { call: { tool: "query", args: { select: ["Nope"] } } })).status).toBe(400);
  expect((await board.change({ filter: { period: "soon" } })).status).toBe(400);
  expect((await board.change({ title: " " })).status).toBe(400);

  const view = await board.view();
  expect(view.tiles.map(({ id }) => id)).toEqual([c, a, b]);
  expect(view.tiles[0]).toMatchObject({ title: "Orders", width: "full", tall: true });
  expect((await board.tile(c)).result.rows).toEqual([[4]]);
});

test("a new tile fills the rest of its row", async () => {
  const { dataset, board } = await shop();
  const chart = { ...TOTAL, groupBy: [{ column: "Region" }] };
  for (const plan of [TOTAL, chart, chart, TOTAL]) await board.pin(dataset, plan);
  expect((await board.view()).tiles.map(({ width }) => width)).toEqual(["third", "wide", "half", "half"]);
});

test("deleting a dataset takes its tiles", async () => {
  const { dataset, board } = await shop();
  await board.tile(await board.pin(dataset, TOTAL));
  await deleteDataset(dataset.id);
  expect(await db().$count(tiles, eq(tiles.boardId, board.id))).toBe(0);
});
