import { expect, test } from "vitest";
import { GET as getFile } from "@/app/api/results/[id]/export/route";
import { GET as getRows } from "@/app/api/results/[id]/rows/route";
import { LOCAL_USER } from "@/lib/accounts/access";
import { updateDataset } from "@/lib/datasets/repository";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";
import { call, query } from "@/test/query/ask";
import { requireResult } from "./repository";
import { allRows } from "./rows";

const CSV = ["n,Score", ...Array.from({ length: 2500 }, (_, at) => `${at},${at % 500 === 1 ? "" : at % 3}`)].join("\n");
const dataset = await datasetFromText("scores.csv", CSV);

const request = ({ id }, search) => callRoute(getRows, { path: `/?${search}`, params: { id } });
const page = async (result, search) => (await (await request(result, search)).json()).rows;

test.each([
  ["query", {}],
  ["run_sql", { sql: "select * from scores -- everything" }],
])("pages of %s past the first are in file order, and sorted pages hold each row once", async (tool, args) => {
  const result = await call(dataset, tool, args);
  expect(await page(result, "offset=2498&limit=5")).toEqual([
    [2498, 2],
    [2499, 0],
  ]);
  const pages = await Promise.all(
    [0, 1000, 2000].map((offset) => page(result, `offset=${offset}&sort=Score&desc=true`)),
  );
  expect(new Set(pages.flat().map(([n]) => n)).size).toBe(2500);
  expect([pages[0][0][1], pages[2].at(-1)[1]]).toEqual([2, null]);
  const stored = await requireResult(LOCAL_USER, result.id);
  let streamed = 0;
  for await (const batch of allRows(stored.result, dataset)) streamed += batch.length;
  expect(streamed).toBe(2500);
});

test.each([{}, { limit: 1000 }])("an export of %j follows the table's sort", async (plan) => {
  const { id, rowCount } = await query(dataset, plan);
  const file = await (await callRoute(getFile, { path: "/?sort=n&desc=true", params: { id } })).text();
  expect(
    file
      .trim()
      .split("\r\n")
      .slice(1)
      .map((line) => Number.parseInt(line, 10)),
  ).toEqual(Array.from({ length: rowCount }, (_, at) => rowCount - 1 - at));
});

test("once the data has changed, only stored rows are given", async () => {
  const own = await datasetFromText("scores.csv", CSV);
  const [long, short] = [await query(own, {}), await query(own, { limit: 3 })];
  await updateDataset(own.id, ({ version }) => ({ version: version + 1 }));
  expect((await request(long, "offset=1000")).status).toBe(409);
  expect(await page(long, "limit=1")).toEqual([[0, 0]]);
  expect(await page(short, "sort=Score&desc=true")).toEqual([
    [2, 2],
    [0, 0],
    [1, null],
  ]);
});

test.each(["offset=-1", "limit=5000", "sort=nope"])("%s is refused", async (search) => {
  expect((await request(await query(dataset, {}), search)).status).toBe(400);
});
