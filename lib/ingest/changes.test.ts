import { readdirSync } from "node:fs";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import * as drafts from "@/app/api/datasets/[id]/tables/[table]/drafts/[draft]/route";
import { POST as startDraft } from "@/app/api/datasets/[id]/tables/[table]/drafts/route";
import { PUT as correct } from "@/app/api/datasets/[id]/tables/[table]/reading/route";
import * as table from "@/app/api/datasets/[id]/tables/[table]/route";
import { POST as addTables } from "@/app/api/datasets/[id]/tables/route";
import { datasetPath } from "@/lib/datasets/files";
import { getDataset, updateMeanings } from "@/lib/datasets/repository";
import { callRoute } from "@/test/call-route";
import { contents, readFile } from "@/test/read-file";

const MARCH = ["Day,Shop,Sales", "13/03/2024,007,10", "20/03/2024,012,20", "31/03/2024,007,5"];
const APRIL = ["Day,Shop,Revenue", "31/03/2024,12,6", "02/04/2024,15,40.5"];

/** A dataset of one table, named "file", and a way to call its routes. */
async function start(lines) {
  const { id } = (await readFile(lines)).dataset;
  async function call(handler, body, params = {}) {
    const request = {
      path: "/?name=next.csv",
      params: { id, table: "file", ...params },
      body: Array.isArray(body) ? body.join("\n") : body,
    };
    const response = await callRoute(handler, request);
    return { status: response.status, ...(response.status !== 204 && (await response.json())) };
  }
  return {
    id,
    call,
    now: async (index = 0) => contents(await getDataset(id), index),
    files: () => readdirSync(datasetPath(id)).sort(),
  };
}

describe("corrections", () => {
  test.each([
    [["a,b", "02/03/2024,1"], { dateOrder: "mdy" }, [["2024-02-03", 1]]],
    [["a,b", "x,1.234"], { decimal: "," }, [["x", 1234]]],
    [
      ["name,b", "x:y,1"],
      { separator: ":", headerRow: 0 },
      [
        ["name,b", null],
        ["x", "y,1"],
      ],
    ],
    [["a,b", "1,2", "3,5"], { headerRow: 2 }, [[3, 5]]],
    [
      ["a,b", "007,2.10"],
      {
        types: [
          { column: "a", type: "integer" },
          { column: "b", type: "text" },
        ],
      },
      [[7, "2.10"]],
    ],
    [
      ["a,b", "Yes,2.5", "no,3.0"],
      {
        types: [
          { column: "a", type: "boolean" },
          { column: "b", type: "integer" },
        ],
      },
      [
        [true, null],
        [false, 3],
      ],
    ],
    [
      ["a,b", "x,1", "y,2", "Total,3"],
      { keep: ["totals"] },
      [
        ["x", 1],
        ["y", 2],
        ["Total", 3],
      ],
    ],
    [iconv.encode("name,b\nŁódź,1\n", "windows-1250"), { encoding: "windows-1250" }, [["Łódź", 1]]],
  ])("%j with %j", async (lines, options, rows) => {
    const { call, now, files } = await start(lines);
    expect(await call(correct, options)).toMatchObject({ status: 200, version: 2 });
    expect([(await now()).rows, files().length]).toEqual([rows, 2]);
  });

  test.each([
    { encoding: "klingon" },
    { headerRow: 50 },
    { types: [{ column: "nope", type: "text" }] },
    { unpivot: {} },
    { colour: 1 },
  ])("%j is refused and changes nothing", async (options) => {
    const { call, now } = await start(MARCH);
    expect([(await call(correct, options)).status, (await now()).dataset.version]).toEqual([400, 1]);
  });
});

test("tables are added and removed", async () => {
  const { id, call, now, files } = await start(MARCH);
  await call(addTables, ["code,city", "007,Oslo"]);
  expect((await call(addTables, ["n", "1"])).tables.map(({ name }) => name)).toEqual(["file", "next", "next_2"]);
  await updateMeanings(id, () => ({ sharedLabels: [{ table: "next", column: "city" }] }));
  await call(table.DELETE, undefined, { table: "next" });
  const { dataset, rows } = await now();
  expect([rows.length, (await now(1)).rows, dataset.meanings.sharedLabels, files().length]).toEqual([3, [[1]], [], 3]);
  expect((await call(table.GET, undefined, { table: "next" })).status).toBe(404);
});

describe("the next file", () => {
  test("is read with the table's corrections and date order, and only the original before it stays", async () => {
    const { call, now, files } = await start(["Day,Shop", "03/25/2024,5"]);
    await call(correct, { types: [{ column: "Shop", type: "text" }] });
    await call(table.PUT, ["day,Shop,New", "04/02/2024,6,x"]);
    expect(await now()).toMatchObject({
      names: ["Day", "Shop", "New"],
      rows: [["2024-04-02", "6", "x"]],
      codes: ["columns-mapped", "columns-changed"],
    });
    await call(table.PUT, ["Day,Shop", "04/03/2024,7"]);
    expect(files()).toHaveLength(3);
  });

  test("that fails leaves the old data whole", async () => {
    const { call, now, files } = await start(MARCH);
    const before = [await now(), files()];
    for (const handler of [table.PUT, startDraft, addTables])
      expect((await call(handler, ["a,b", '"x,1'])).status).toBe(400);
    expect([await now(), files()]).toEqual(before);
  });

  test("shows what would change, and can be dropped", async () => {
    const { call, files } = await start(MARCH);
    const before = files();
    const preview = await call(startDraft, APRIL);
    expect(preview).toMatchObject({
      renames: [{ from: "Revenue", to: "Sales" }],
      retyped: [{ column: "Shop", from: "text", to: "integer" }],
      now: { rows: 3, sums: [35] },
      replace: { totals: { rows: 2, sums: [46.5] } },
      append: { totals: { rows: 5, sums: [81.5] } },
      overlap: { rows: 0, lacking: 0 },
    });
    const draft = { draft: preview.id };
    expect(await call(drafts.PATCH, { overlap: { column: "Day" } }, draft)).toMatchObject({
      overlap: { column: "Day", rows: 1, lacking: 1, totals: { rows: 4, sums: [76.5] } },
    });
    expect(
      (await call(drafts.POST, { mode: "replace", renames: [{ from: "Revenue", to: "shop" }] }, draft)).error.code,
    ).toBe("rename-clash");
    await call(drafts.DELETE, undefined, draft);
    expect([files(), (await call(drafts.POST, { mode: "replace" }, draft)).status]).toEqual([before, 404]);
  });

  test("is appended in place of the overlap, and the recipe gives the same again", async () => {
    const { call, now } = await start(MARCH);
    const { id: draft, renames } = await call(startDraft, APRIL);
    await call(drafts.POST, { mode: "append", renames, overlap: { column: "Day" } }, { draft });
    const rows = [
      ["2024-03-13", "007", 10],
      ["2024-03-20", "012", 20],
      ["2024-03-31", "12", 6],
      ["2024-04-02", "15", 40.5],
    ];
    expect(await now()).toMatchObject({ names: ["Day", "Shop", "Sales"], rows });
    await call(correct, {});
    expect((await now()).rows).toEqual(rows);
    // The mapping is remembered.
    await call(table.PUT, APRIL);
    expect((await now()).names).toEqual(["Day", "Shop", "Sales"]);
  });

  test.each([
    [
      { column: "id" },
      [
        [1, null],
        [2, "b"],
        [3, "new"],
      ],
    ],
    [
      {},
      [
        [1, null],
        [3, "c"],
        [2, "b"],
        [3, "new"],
      ],
    ],
    [
      undefined,
      [
        [1, null],
        [2, "b"],
        [3, "c"],
        [2, "b"],
        [3, "new"],
      ],
    ],
  ])("overlaps by %j", async (overlap, rows) => {
    const { call, now } = await start(["id,name", "1,", "2,b", "3,c"]);
    const { id: draft } = await call(startDraft, ["id,name", "2,b", "3,new"]);
    await call(drafts.POST, { mode: "append", overlap }, { draft });
    expect((await now()).rows).toEqual(rows);
  });

  test("of two at once, one wins whole", async () => {
    const { call, now, files } = await start(MARCH);
    const replies = await Promise.all([call(table.PUT, APRIL), call(table.PUT, APRIL)]);
    expect([replies.map(({ status }) => status).sort(), (await now()).rows.length, files().length]).toEqual([
      [200, 409],
      2,
      3,
    ]);
  });
});
