import { describe, expect, test } from "vitest";
import { readFile } from "@/test/read-file";

/** Reads cells as one column of a table. */
async function column(cells: string[], name = "value") {
  const read = await readFile([`label,${name}`, ...cells.map((cell, at) => `r${at},"${cell.replaceAll('"', '""')}"`)]);
  return { ...read, ...read.columns[1], values: read.rows.map((row) => row[1]) };
}
const many = (cell: string, times = 3000) => Array.from({ length: times }, () => cell);

describe("numbers", () => {
  test.each([
    ["grouping", ["1,234", "12,345,678", "-5"], [1234, 12345678, -5]],
    ["Indian grouping", ["1,23,456.5", "7"], [123456.5, 7]],
    ["spaces and apostrophes", ["1 234,5", "12\u202f000", "1’000"], [1234.5, 12000, 1000]],
    ["a decimal comma", ["1.234,50", "0,5", "1,5E-03"], [1234.5, 0.5, 0.0015]],
    ["negatives", ["(1,200.50)", "35-", "−7", "+2"], [-1200.5, -35, -7, 2]],
    ["currencies", ["£1,200.00", "-£3.50", "£-4", "(£5)", "GBP 6", " £ - "], [1200, -3.5, -4, -5, 6, null]],
    ["percentages", ["12.3%", "0", "7 %", "-0.07%", "5‰"], [0.123, 0, 0.07, -0.0007, 0.005]],
    ["万 and 亿", ["1.1万", "3.5亿元", "２千", "1.2万亿", "800元"], [11000, 3.5e8, 2000, 1.2e12, 800]],
    ["full-width digits", ["１２３", "４．５", "－６"], [123, 4.5, -6]],
    ["a logger's padding", ["+012.50", "-003.25", " 000.10"], [12.5, -3.25, 0.1]],
    ["footnote marks", ["12.5*", "13 (p)", "..", "[x]", ":"], [12.5, 13, null, null, null]],
    ["infinities are not figures", ["1.5", "inf", "-Infinity"], [1.5, null, null]],
  ])("%s", async (_, cells, values) => {
    expect((await column(cells)).values).toEqual(values);
  });

  test("a currency or a percent form is kept, with the decimals that sums need", async () => {
    expect(await column(["€5,25", "€7"])).toMatchObject({ format: { style: "currency", symbol: "€" }, scale: 2 });
    expect((await column(["5%", "7.5%"])).format).toEqual({ style: "percent" });
    expect((await column(["0.1234567", "1"])).scale).toBeUndefined();
  });

  test.each([
    ["zeros", ["007", "12"], "value"],
    ["long identifiers", ["6222020200112233", "6222020200112234"], "value"],
    ["phone numbers", ["+8613800138000", "+8613800138001"], "value"],
    ["spaced phone numbers", ["555 123 456", "555 987 654"], "Phone"],
    ["codes that look like exponents", ["12E3", "4500"], "Part code"],
    ["a few codes among numbers", [...many("536365", 30), "C536379"], "value"],
    ["hexadecimal", ["0x10", "0x1F"], "value"],
    ["yes and no", ["Yes", "no"], "value"],
    ["marks with nothing to be missing from", ["None", "NA"], "value"],
    ["financial years", ["2010-11", "2011-12"], "value"],
    ["versions", ["1.2.10", "1.3.11"], "value"],
    ["times of day", ["09:30", "17:05"], "value"],
  ])("%s stay as written", async (_, cells, name) => {
    expect(await column(cells, name)).toMatchObject({ values: cells, codes: [] });
  });

  test("amounts in several currencies are not added up", async () => {
    expect(await column(["$5", "€7"])).toMatchObject({ values: ["$5", "€7"], codes: ["mixed-currencies"] });
  });

  test("a guarded code loses its guard", async () => {
    expect((await column(['="0012"', '="0450"'])).values).toEqual(["0012", "0450"]);
  });

  test("1.234 follows the file's other columns, or is noted", async () => {
    expect(await readFile(["a;b", "1.234;2,5", "3.456;1"])).toMatchObject({
      rows: [
        [1234, 2.5],
        [3456, 1],
      ],
      codes: [],
    });
    expect((await readFile(["a;b", "x;1.234"])).codes).toEqual(["decimal-point"]);
  });
});

describe("dates", () => {
  test.each([
    [
      ["2024-03-05", "2024/3/6", "2024.03.07"],
      ["2024-03-05", "2024-03-06", "2024-03-07"],
    ],
    [
      ["5 March 2024", "06-Mar-24", "Mar 7th, 2024", "Friday, March 8, 2024", "09MAR2024"],
      [5, 6, 7, 8, 9].map((day) => `2024-03-0${day}`),
    ],
    [
      ["5. März 2024", "6 juillet 2024", "7 de mayo de 2024", "8 Sept 2024"],
      ["2024-03-05", "2024-07-06", "2024-05-07", "2024-09-08"],
    ],
    [
      ["2024年3月5日", "２０２４年０３月０６号"],
      ["2024-03-05", "2024-03-06"],
    ],
    [
      ["2024年3月5日 下午3:04", "2024年3月5日 9时05分"],
      ["2024-03-05T15:04:00", "2024-03-05T09:05:00"],
    ],
    [
      ["3/15/2024 1:05 PM", "3/16/2024"],
      ["2024-03-15T13:05:00", "2024-03-16T00:00:00"],
    ],
    [
      ["2024-03-10T02:30:00.25Z", "2024-03-10 23:59"],
      ["2024-03-10T02:30:00.25", "2024-03-10T23:59:00"],
    ],
    [["2024-03-05T01:00:00+08:00"], ["2024-03-05T01:00:00"]],
    [
      ["2024-03-05T01:00:00+08:00", "2024-03-05T01:00:00-05:00"],
      ["2024-03-04T17:00:00", "2024-03-05T06:00:00"],
    ],
    [["Tue Mar 5 14:00:01 2024"], ["2024-03-05T14:00:01"]],
    [
      ["31/12/55", "01/01/24"],
      ["1955-12-31", "2024-01-01"],
    ],
    [["2024-03", "Apr 2024", "May-24", "2024年6月", "2024M07"], [3, 4, 5, 6, 7].map((month) => `2024-0${month}-01`)],
  ])("%j", async (cells, values) => {
    expect((await column(cells)).values).toEqual(values);
  });

  test("digits are a date only under a date's name", async () => {
    expect((await column(["20240305"], "TradeDate")).values).toEqual(["2024-03-05"]);
    expect((await column(["45000"], "Date paid")).values).toEqual(["2023-03-15"]);
    expect((await column(["45000"], "Sales to date")).values).toEqual([45000]);
    expect((await column(["20240305"])).values).toEqual([20240305]);
  });

  test("one column settles the order for another", async () => {
    const read = await readFile(["a,b", "02/03/2024,03/25/2024"]);
    expect(read).toMatchObject({ rows: [["2024-02-03", "2024-03-25"]], codes: [] });
  });
});

describe("a late cell decides too", () => {
  test.each([
    ["1", "0.4", "number", [1, 0.4], []],
    ["1", "0042", "text", ["1", "0042"], []],
    ["1", "1,200", "integer", [1, 1200], []],
    ["1", " 2 ", "integer", [1, 2], []],
    ["1", "+2", "integer", [1, 2], []],
    ["1", "1234567890123456789", "text", ["1", "1234567890123456789"], []],
    ["1", "0x10", "integer", [1, null], ["cells-unreadable"]],
    ["1\u00a0000", "２\u202f000", "integer", [1000, 2000], []],
    ["1.5", "007", "text", ["1.5", "007"], []],
    ["1.5", "2e20", "number", [1.5, 2e20], []],
    ["1.5", "1e999", "number", [1.5, null], ["cells-unreadable"]],
    ["1.5", "+-5", "number", [1.5, null], ["cells-unreadable"]],
    ["1.5", "-nan", "number", [1.5, null], ["cells-unreadable"]],
    ["IT", "IT\t", "text", ["IT", "IT"], []],
    ["IT", "\u3000华东\u3000", "text", ["IT", "华东"], []],
    ["华东", "\u00a0华东", "text", ["华东", "华东"], []],
    ["华东", "华东\u3000", "text", ["华东", "华东"], []],
    ["1.5", "2.1.3", "number", [1.5, null], ["cells-unreadable"]],
    ["1.5", "1_0", "number", [1.5, null], ["cells-unreadable"]],
    ["", "7", "integer", [null, 7], []],
    ["NA", "7", "integer", [null, 7], ["cells-missing"]],
    ["true", "FALSE", "boolean", [true, false], []],
    ["2024-01-05", "2024-01-05 10:30", "datetime", ["2024-01-05T00:00:00", "2024-01-05T10:30:00"], []],
    ["2024-01-05", "2024-02-30", "date", ["2024-01-05", null], ["cells-unreadable"]],
    ["2024-01-05", "infinity", "date", ["2024-01-05", null], ["cells-missing"]],
    ["02/03/2024", "02/25/2024", "date", ["2024-02-03", "2024-02-25"], []],
    ["02/03/2024", "25/03/2024", "date", ["2024-03-02", "2024-03-25"], []],
    ["25/03/2024", "03/25/2024", "text", ["25/03/2024", "03/25/2024"], ["conflicting-dates"]],
  ])("%j, then %j", async (usual, late, type, ends, codes) => {
    const read = await column([...many(usual), late]);
    expect({ type: read.type, ends: [read.values[0], read.values.at(-1)], codes: read.codes }).toEqual({
      type,
      ends,
      codes,
    });
  });

  test("an unreadable cell is noted with its row", async () => {
    expect((await column([...many("1.5"), "see note"])).notes).toContain(
      '1 cell (row 3002) could not be read as a number and became blank, such as "see note"',
    );
  });

  test("a column that turns to words is text", async () => {
    expect(await column([...many("1"), ...many("closed")])).toMatchObject({ type: "text", codes: ["mixed-values"] });
  });
});
