import { gzipSync } from "node:zlib";
import { utils, write } from "@e965/xlsx";
import { strToU8, zipSync } from "fflate";
import { afterEach, expect, test, vi } from "vitest";
import { range } from "@/lib/base/lists";
import { contents, readFile } from "@/test/read-file";
import { workbook } from "@/test/workbook";
import { addHiddenSheet } from "../import-file";

afterEach(() => vi.unstubAllEnvs());

const CSV = strToU8("shop,sales\nnorth,10\n");

test.each(["xls", "xlsb"])("%s keeps its formats, and its hidden sheet until it is asked for", async (bookType) => {
  const row = [
    { t: "n", v: 45_000, z: "yyyy-mm-dd" },
    "007",
    { t: "n", v: 1.25, z: "[h]:mm" },
    { t: "n", v: 0.5, z: "0%" },
  ];
  const book = utils.book_new(utils.aoa_to_sheet([["day", "code", "spent", "rate"], row]), "Sales");
  utils.book_append_sheet(book, utils.aoa_to_sheet([["n"], [1]]), "Old");
  utils.book_set_sheet_visibility(book, "Old", 1);
  const { dataset, rows, columns } = await readFile(write(book, { type: "buffer", bookType }), "book");
  expect([rows, columns[2].format, dataset.tables.length]).toEqual([
    [["2023-03-15", "007", 108_000, 0.5]],
    { style: "duration" },
    1,
  ]);
  const added = await contents(await addHiddenSheet(dataset, "Sales", "Old"), 1);
  expect([added.rows, added.codes]).toEqual([[[1]], []]);
});

test("an HTML table's cells are typed as a text file's are", async () => {
  const html =
    "<table><tr><th>Name<th>Code<th>Net<tr><td>M&uuml;ller &amp; &#20013; &lt;b&gt;<td>007<td>1.234,50</table>";
  expect((await readFile(html, "export.xls")).rows).toEqual([["Müller & 中 <b>", "007", 1234.5]]);
  await expect(readFile("<html><body>Please sign in</body></html>")).rejects.toMatchObject({ status: 415 });
});

test("a zip gives a table for each file that holds one", async () => {
  const files = {
    "out/一月.csv": CSV,
    "b.xlsx": workbook({ s: [["n"], [1]] }),
    "__MACOSX/._b": CSV,
    "logo.png": new Uint8Array(99).fill(2),
  };
  const { dataset, notes } = await readFile(zipSync(files), "all.zip");
  expect(dataset.tables.map(({ name }) => name)).toEqual(["一月", "b"]);
  expect(notes).toContain('no table: "logo.png"');
});

test("the limit on unpacking counts every layer", async () => {
  vi.stubEnv("ASKFRAME_MAX_UNPACKED_MB", "1");
  const packed = gzipSync("n\n1\n".repeat(150_000));
  for (const bytes of [gzipSync(Buffer.alloc(2 ** 21, "a")), zipSync({ "a.gz": packed, "b.gz": packed })])
    await expect(readFile(bytes)).rejects.toMatchObject({ status: 413 });
});

test("a row past the limit is refused as that", async () => {
  await expect(readFile(["a,b", "x,1", `${"x".repeat(17 * 2 ** 20)},2`])).rejects.toThrow("Row 3 is longer");
});

test("pandas' JSON keeps its names and its rows' labels", async () => {
  const column = Object.fromEntries(range(3000).map((at) => [`r${at}`, at]));
  const labelled = await readFile(JSON.stringify({ a: column, b: column }));
  expect([labelled.names, labelled.rows[2999]]).toEqual([
    ["key", "a", "b"],
    ["r2999", 2999, 2999],
  ]);
  expect(await readFile('{"columns":["a","b"],"index":[0],"data":[["x",1]]}')).toMatchObject({
    names: ["a", "b"],
    rows: [["x", 1]],
  });
});
