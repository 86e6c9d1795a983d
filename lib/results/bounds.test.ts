import { expect, test } from "vitest";
import { GET as getFile } from "@/app/api/results/[id]/export/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { createBoard, insertTiles, requireTile, updateTile } from "@/lib/boards/repository";
import { toDatasetDetail } from "@/lib/datasets/view";
import { reviewTable } from "@/lib/ingest/review";
import { callRoute } from "@/test/call-route";
import { newChat, partsOf } from "@/test/chat";
import { datasetFromText } from "@/test/datasets";
import { runTool } from "../tools/run-tool";
import { resultsById } from "./repository";
import { allRows, pageOfRows } from "./rows";

const essay = (id) => `${id} ${"word ".repeat(4000)}end`;
const lines = Array.from({ length: 200 }, (_, id) => `${id},${id * 2},${essay(id)}`);
const dataset = await datasetFromText("essays.csv", `id,score,text\n${lines.join("\n")}\n`);
const run = (tool, args) => runTool(dataset, { tool, args }, { user: LOCAL_USER });

test.each([
  ["query", { select: ["id", "text"], sort: [{ column: "id" }] }],
  ["run_sql", { sql: "select id, text from essays order by id" }],
])("%s stores a megabyte of long texts, and every row can still be read whole", async (tool, args) => {
  const result = await run(tool, args);
  expect(JSON.stringify(await resultsById([result.id])).length).toBeLessThan(1.1 * 2 ** 20);
  expect(result.rowCount).toBe(200);
  expect(await pageOfRows(result, dataset, { offset: 199, limit: 10 })).toEqual([[199, essay(199)]]);
  let count = 0;
  for await (const rows of allRows(result, dataset)) count += rows.length;
  expect(count).toBe(200);
});

test("a chart keeps all its points when the table is cut", async () => {
  const chart = { kind: "scatter" };
  const { rows, chartData } = await run("query", { select: ["id", "score", "text"], chart });
  expect(rows.length).toBeLessThan(200);
  expect(chartData.rows).toHaveLength(200);
  expect(chartData.columns.map(({ name }) => name)).toEqual(["id", "score"]);
});

test("old results of direct calls go, and those of chats and tiles stay", async () => {
  const call = { tool: "query", args: { measures: [{ fn: "count" }] } };
  const [{ result: inChat }] = partsOf(await newChat(dataset.id).act({ type: "run", call }), "call");
  const [loose, onTile] = [await run(call.tool, call.args), await run(call.tool, call.args)];
  const board = await createBoard(LOCAL_USER, "Review");
  const [id] = await insertTiles(
    board,
    [],
    [{ title: "Count", width: "half", datasetId: dataset.id, recipe: { call, sources: {} } }],
  );
  const tile = await requireTile(board, id);
  await updateTile(tile, { resultId: onTile.id });

  const listings = [];
  for (let count = 0; count < 12; count++) listings.push((await run("query", { select: ["text"] })).id);
  const stored = async (ids) => (await resultsById(ids)).map(({ id }) => id).sort();
  expect(await stored([inChat.id, loose.id, onTile.id])).toEqual([inChat.id, onTile.id].sort());
  expect((await stored(listings)).length).toBeLessThan(11);
  expect(await stored(listings.slice(-8))).toHaveLength(8);
});

const NOVEL = `Once ${"upon a time 😀 ".repeat(200_000)}end`;
const novels = await datasetFromText("novels.csv", `id,text\n1,${NOVEL}\n2,A short one\n`);
const onNovels = (tool, args) => runTool(novels, { tool, args }, { user: LOCAL_USER });
const FIRST = [{ column: "id", op: "eq", value: 1 }];

test.each([
  ["query", { select: ["text"], filters: FIRST }],
  ["query", { select: ["text", "id"] }],
  ["query", { groupBy: [{ column: "text" }], measures: [{ fn: "min", column: "id" }], filters: FIRST }],
  ["query", { measures: [{ fn: "max", column: "text" }] }],
  ["run_sql", { sql: "select text from novels where id = 1" }],
])("%s %j stores a huge row shortened, says so, and gives it whole on request", async (tool, args) => {
  const [result] = await resultsById([(await onNovels(tool, args)).id]);
  expect(JSON.stringify(result).length).toBeLessThan(50_000);
  expect(result.rows.flat()).toContainEqual(expect.stringMatching(/^Once upon.*…$/));
  expect(result.notes.map(({ code }) => code)).toContain("texts-shortened");
  expect((await pageOfRows(result, novels, { offset: 0, limit: 2 })).flat().includes(NOVEL)).toBe(true);
  const exported = await callRoute(getFile, { path: "/?format=csv", params: { id: result.id } });
  expect((await exported.text()).includes(NOVEL)).toBe(true);
});

test("a shortened text is never what a later question filters by", async () => {
  const { id } = await onNovels("query", { select: ["text"], filters: FIRST });
  const later = await onNovels("query", { select: ["id"], filters: [{ column: "text", op: "in", result: id }] });
  expect(later.rows).toEqual([[1]]);
});

test("statistics of a column of huge texts are bounded too, as are its dataset's pages", async () => {
  expect(JSON.stringify(toDatasetDetail(novels, LOCAL_USER, "en")).length).toBeLessThan(50_000);
  expect(JSON.stringify(await reviewTable(novels, novels.tables[0])).length).toBeLessThan(50_000);
  expect(JSON.stringify(await onNovels("profile", { column: "text" })).length).toBeLessThan(50_000);
});
