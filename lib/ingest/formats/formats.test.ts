import { readFileSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { dataPath } from "@/lib/base/paths";
import { contents, readFile } from "@/test/read-file";
import { workbook } from "@/test/workbook";

const filler = Array.from({ length: 40_000 }, (_, at) => `row,${at}`);

describe("delimited text", () => {
  test.each([
    [
      "old Mac line ends",
      "a,b\rx,1\ry,2\r",
      [
        ["x", 1],
        ["y", 2],
      ],
    ],
    ["doubled carriage returns", "a,b\r\r\nx,1\r\r\n", [["x", 1]]],
    [
      "commas inside semicolons",
      "a;b\nx, y, z;1,5\nu, v, w;2,5\n",
      [
        ["x, y, z", 1.5],
        ["u, v, w", 2.5],
      ],
    ],
    [
      "semicolons inside commas",
      "a,b\nx;y;z,1\nu;v;w,2\n",
      [
        ["x;y;z", 1],
        ["u;v;w", 2],
      ],
    ],
    [
      "inches",
      'a,b\n5" pipe,1\n"Big" shop,2\n',
      [
        ['5" pipe', 1],
        ['"Big" shop', 2],
      ],
    ],
    [
      "spaces round quotes",
      'a, b\n"x, y" , 1\n "z", 2\n',
      [
        ["x, y", 1],
        ["z", 2],
      ],
    ],
    ["single quotes", "'a','b'\n'it''s, so',1\n", [["it's, so", 1]]],
    ["padding with NUL", `a,b\n${"long".repeat(30)}\0,1\n`, [["long".repeat(30), 1]]],
    ["backslashes", 'a,b\n"say \\"hi\\" now",1\n', [['say "hi" now', 1]]],
    [
      "pasted cells",
      'a\tb\tc\n"two\nlines"\t\t1\nx\ty\t2',
      [
        ["two\nlines", null, 1],
        ["x", "y", 2],
      ],
    ],
    [
      "tabs with no quoting",
      'a\tb\n"open\t1\nshut\t2\n',
      [
        ['"open', 1],
        ["shut", 2],
      ],
    ],
    ["one column of decimal commas", "weight\n1,5\n2,25\n", [[1.5], [2.25]]],
    ["a header that begins like a bitmap", "BMI,age\n22.5,30\n", [[22.5, 30]]],
    ["a header in brackets", "[id],[name]\n1,x\n", [[1, "x"]]],
  ])("%s", async (_, text, rows) => {
    expect((await readFile(text)).rows).toEqual(rows);
  });

  test.each([
    ["a long row", "x,1,extra", ["x", 1, "extra"]],
    ["a short row", "x", ["x", null]],
    ["a line break", '"x\ny",1', ["x\ny", 1]],
    ["a loose quote", '"x" y,1', ['"x" y', 1]],
    ["another line end", "x,1\r", ["x", 1]],
  ])("%s far down loses nothing", async (_, line, row) => {
    const { rows } = await readFile(["a,b", ...filler.slice(0, 3000), line, "z,2"]);
    expect([rows.length, rows.at(-2)]).toEqual([3002, row]);
  });

  test("a quote that is never closed is refused with its row", async () => {
    await expect(readFile(["a,b", "x,1", '"y,2', "z,3"])).rejects.toThrow(/quote.* row 3/);
    await expect(readFile(["a,b", '"y,2', "z,3", '"w",4'])).rejects.toThrow(/quote.* row 2/);
  });

  test("bytes that the encoding can't explain are noted", async () => {
    const { notes } = await readFile(
      Buffer.concat([Buffer.from(["a,b", "été,1", ...filler, ""].join("\n")), iconv.encode("café,1", "latin1")]),
    );
    expect(notes).toContain("1 row (row 40003) could not be decoded");
  });

  test("names stay names", async () => {
    const { names, rows } = await readFile(
      ['__proto__,"a ""b"".c",rowid,c0,v1', "x,1,9,2,3", "y,2,8,5,4", "Total,3,17,7,7"],
      "it's [1].csv",
    );
    expect([names, rows.length]).toEqual([["__proto__", 'a "b".c', "rowid", "c0", "v1"], 2]);
  });
});

describe("JSON", () => {
  test.each([
    [
      '[{"b":1,"a":{"x":"2024-01-05"}},{"c":[1,2],"b":2.5}]',
      ["b", "a.x", "c"],
      [
        [1, "2024-01-05", null],
        [2.5, null, "[1,2]"],
      ],
    ],
    [
      '{\n"meta":{"n":1},\n"data":[{"id":70000000000000000001,"ok":true}]}',
      ["id", "ok"],
      [["70000000000000000001", true]],
    ],
    [
      '{"Ann":{"age":31},"Bo":{"age":45}}',
      ["key", "age"],
      [
        ["Ann", 31],
        ["Bo", 45],
      ],
    ],
    [
      '{"city":{"0":"Oslo","1":"Lima"},"n":{"0":3,"1":4}}',
      ["city", "n"],
      [
        ["Oslo", 3],
        ["Lima", 4],
      ],
    ],
    [
      '{"city":["Oslo","Lima"],"n":[3,4]}',
      ["city", "n"],
      [
        ["Oslo", 3],
        ["Lima", 4],
      ],
    ],
    ['[["city","n"],["Oslo",3]]', ["city", "n"], [["Oslo", 3]]],
    [
      '\ufeff{"a/b":"007","it\'s":null}\r\n{"a/b":"8"}\r\n',
      ["a/b", "it's"],
      [
        ["007", null],
        ["8", null],
      ],
    ],
  ])("%s", async (text, names, rows) => {
    expect(await readFile(text, "file.json")).toMatchObject({ names, rows });
  });

  test("a broken document is refused, without a path on the server", async () => {
    const error = await readFile('[{"a":1},{"a":', "file.json").catch((thrown) => thrown);
    expect(error).toMatchObject({ status: 400, message: expect.stringContaining("JSON") });
    expect(error.message).not.toContain(dataPath());
    await expect(readFile("[]", "file.json")).rejects.toThrow("no rows");
  });
});

test("Parquet's types become ours", async () => {
  const path = dataPath("made.parquet");
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(`copy (select 5::tinyint a, 0.1::float b, 1.25::decimal(9,2) c, '007' d, 'nan'::double e,
    '2024-01-05 10:00+02'::timestamptz f, [1, 2] g, 9007199254740993 h, 18446744073709551615::ubigint i) to '${path}'`);
  const bytes = readFileSync(path);
  expect(await readFile(bytes, "file.parquet")).toMatchObject({
    types: ["integer", "number", "number", "text", "number", "datetime", "text", "integer", "text"],
    rows: [[5, 0.1, 1.25, "007", null, "2024-01-05T08:00:00", "[1,2]", "9007199254740993", "18446744073709551615"]],
    codes: [],
  });
  await expect(readFile(bytes.subarray(0, 200), "file.parquet")).rejects.toMatchObject({ status: 400 });
});

describe("xlsx", () => {
  const day = (value) => ({ value, format: 'yyyy"年"m"月"d"日"' });

  test("cells are what the sheet shows", async () => {
    const row = [
      day(45_000),
      { value: 45_000.5, format: "m/d/yy h:mm" },
      { value: 0.75, format: "h:mm" },
      { value: 42, format: "00000" },
      { value: 0.1 + 0.2, formula: "A1" },
      { value: 1.234, format: '"¥"#,##0.00' },
      true,
    ];
    const read = await readFile(
      workbook({ Sheet1: [["day", "at", "time", "zip", "sum", "cost", "ok"], row] }),
      "book.xlsx",
    );
    expect(read.rows).toEqual([["2023-03-15", "2023-03-15T12:00:00", "18:00:00", "00042", 0.3, 1.234, true]]);
    expect([read.dataset.tables[0].name, read.columns[5].format, read.codes]).toEqual([
      "book",
      { style: "currency", symbol: "¥" },
      [],
    ]);
  });

  test("the 1904 date system", async () => {
    expect((await readFile(workbook({ s: [["day"], [day(43_538)]] }, { date1904: true }))).rows).toEqual([
      ["2023-03-15"],
    ]);
  });

  test("a merged label repeats and a merged amount counts once", async () => {
    const rows = [
      ["销售表"],
      ["区域", "门店", "销量", null, "运费"],
      [null, null, "线上", "线下"],
      ["华东", "甲", 1, 2, 30],
      [null, "乙", 3, 5],
      ["华北", "丙", 7, 6, 10],
    ];
    const merges = ["A1:E1", "A2:A3", "B2:B3", "C2:D2", "E2:E3", "A4:A5", "E4:E5"];
    expect(await readFile(workbook({ s: { rows, merges } }))).toMatchObject({
      names: ["区域", "门店", "销量 线上", "销量 线下", "运费"],
      rows: [
        ["华东", "甲", 1, 2, 30],
        ["华东", "乙", 3, 5, null],
        ["华北", "丙", 7, 6, 10],
      ],
    });
  });

  test("each sheet with data is a table, and what is left out is noted", async () => {
    const { dataset, notes } = await readFile(
      workbook({
        Blank: [],
        A: [
          ["n", "m"],
          [1, { formula: "A2" }],
        ],
        Form: [["name", "age"]],
        B: [["n"], [2]],
      }),
    );
    expect([dataset.tables.map(({ name }) => name), (await contents(dataset, 1)).rows]).toEqual([["A", "B"], [[2]]]);
    expect(notes).toMatch(/Formulas in 1 row \(row 2\)[\s\S]*no rows of data: "Form"/);
  });

  test("a workbook that is cut short is refused", async () => {
    await expect(readFile(workbook({ s: [["n"], [1]] }).subarray(0, 400))).rejects.toThrow("damaged or cut short");
    const old = readFileSync("test/fixtures/exports/old.xls").subarray(0, 1200);
    await expect(readFile(old, "book.xls")).rejects.toThrow("damaged or cut short");
  });
});
