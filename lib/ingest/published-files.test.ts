import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { contents, readFile } from "@/test/read-file";
import { reread } from "./corrections";

test.each([
  ["labels", ['"mpg";"cyl"', '"Roadster";21.5;6', '"Van";14;8'], ["Column 1", "mpg", "cyl"]],
  ["numbers", ['"name","age"', '"1","Ann",30', '"2","Bo",41'], ["Column 1", "name", "age"]],
  ["identifiers", ["id,name", "1,Ann,x", "2,Bo,y"], ["id", "name", "Column 3"]],
  ["names", ["name,age", "Ann,30,x", "Bo,41,y"], ["name", "age", "Column 3"]],
  ["a closing line break", ['"run";"cost"', '"a";"5";"\n"'], ["run", "cost"]],
])("rows one cell longer than the header, with %s", async (_, lines, names) => {
  expect((await readFile(lines)).names).toEqual(names);
});

test("a header is joined across an empty row, and despite a colon in one name", async () => {
  const { names, types } = await readFile([
    "Day,Place (note: town only),Fares,,Paid by",
    ",,,,",
    ",,Bus,Train,",
    "2024-03-14,Hull,2.5,31,Ann",
    "2024-03-15,Ely,,18,Bo",
  ]);
  expect(names).toEqual(["Day", "Place (note: town only)", "Fares Bus", "Fares Train", "Paid by"]);
  expect(types.slice(2, 4)).toEqual(["number", "integer"]);
});

test("tables one below the other are told apart, with loose dates or nothing but text", async () => {
  const { dataset } = await readFile([
    ...["Visitors", "Name,Company,Reason", "Ann,Acme,Audit", "Bo,Bolt,Repair", ""],
    ...["Trips", "Name,Date,Town,Cost", "Cy,3 - 5 May 2024,Hull,120.5", "Di,9 May 2024,Ely,80"],
  ]);
  const tables = await Promise.all([contents(dataset, 0), contents(dataset, 1)]);
  expect(tables.map(({ names, rows }) => [names.at(-1), rows.length])).toEqual([
    ["Reason", 2],
    ["Cost", 2],
  ]);
});

test("between semicolons, 1.613 beside a whole number is taken for thousands, with a note", async () => {
  const { rows, codes } = await readFile(["Ort;Betten", "Ulm;1.613", "Hof;742"]);
  expect([rows.map((row) => row[1]), codes]).toEqual([[1613, 742], ["decimal-comma"]]);
});

const prose = "1,The staff at the hotel were kind and the room was clean\n".repeat(30);
test.each([
  ["utf8", `id,comment\n${prose}2,café\n`, "café"],
  ["windows-1252", `id,comment\n${prose}2,it’s £5\n`, "it’s £5"],
  ["windows-1252", `Day,Paid\n${"2024-03-14,£12.50\n".repeat(50)}`, 12.5],
  ["gbk", "城市,负责人\n北京,王伟\n", "王伟"],
  ["big5", "姓名,部門\n張三,銷售\n", "銷售"],
  ["shiftjis", "name,部署\n田中,営業\n", "営業"],
  ["utf16le", "姓名,部门\n张三,销售\n", "销售"],
])("a few letters are enough to tell %s", async (encoding, text, last) => {
  expect((await readFile(iconv.encode(text, encoding))).rows.at(-1).at(-1)).toBe(last);
});

test("a company named Total needs no note", async () => {
  const { rows, codes } = await readFile([
    "Company,City,Industry,Headcount",
    "Acme,Ely,Tools,31",
    "Total,Paris,Oil,90",
    "Bolt,Ulm,Taxis,7",
  ]);
  expect([rows.length, codes]).toEqual([3, []]);
});

test("text copied from a chat or a terminal is read", async () => {
  const fenced = await readFile(["```csv", "item,qty", "nut,1", "bolt,2", "```"]);
  const coloured = await readFile(["item,qty", "\u001b[32mnut\u001b[0m,1"]);
  expect([fenced.rows.length, coloured.names]).toEqual([2, ["item", "qty"]]);
});

test("dashes in place of units are no row", async () => {
  expect((await readFile(["site,pH,count", ",-,-", "A,6.5,12", "B,7.1,9"])).rows).toHaveLength(2);
});

test("the title above a repeated header is set aside with it", async () => {
  const { rows, codes } = await readFile([
    "Item,Cost",
    "Rail,70",
    "Taxi,",
    ",",
    "Office supplies,",
    ",",
    "Item,Cost",
    "Ink,12",
  ]);
  expect(rows.map(([item]) => item)).toEqual(["Rail", "Taxi", "Ink"]);
  expect(codes).toEqual(["blanks", "headings", "repeats"]);
});

test("tabs that pad a bank's values are not its separator", async () => {
  const line = "2024-03-14 09:30:00\t,超市,12.50,20000000000000000022\t,";
  const { names, rows } = await readFile([
    "起始：2024-03-01\t终止：2024-03-31",
    "时间,商户,金额,单号,备注",
    line,
    line,
  ]);
  expect([names.length, rows[0].slice(1, 4)]).toEqual([5, ["超市", 12.5, "20000000000000000022"]]);
});

test("numbered channels above their units are the names", async () => {
  const { names } = await readFile(["x-axis,1,2", "second,Volt,Volt", "0.1,1.5,2.5", "0.2,1.7,2.1", "0.3,1.2,2.2"]);
  expect(names).toEqual(["x-axis (second)", "1 (Volt)", "2 (Volt)"]);
});

test("a lone unit holds for every year, and one further down is no row", async () => {
  const { names, rows } = await readFile([
    ...["Port,2021,2022,2023", ",Tonnes,,", "All ports,630,670,680", "Hull,510,530,570", "Leith,120,140,110"],
    ...[",Containers,,", "Dover,31,35,39"],
  ]);
  expect([names, rows.length]).toEqual([["Port", "2021 (Tonnes)", "2022 (Tonnes)", "2023 (Tonnes)"], 3]);
});

test("a name and its value in one cell, below the table, are a footnote", async () => {
  const { rows, codes } = await readFile(["Party,Leader,Score", "Red,Ann,34", "Blue,Bo,30", "Margin of error: 2%,,"]);
  expect([rows.length, codes]).toEqual([2, ["footnotes"]]);
});

test.each([
  ["Hired", "45356", "2024-03-05"],
  ["Posted on", "45356", "2024-03-05"],
  ["入职时间", "45356", "2024-03-05"],
  ["Date", "45356.5", "2024-03-05T12:00:00"],
  ["Salary", "45356", 45356],
  ["Jobs created", "45356", 45356],
  ["响应时间", "45356", 45356],
])("under %s, a spreadsheet's %s is %s", async (name, cell, value) => {
  expect((await readFile([`Shop,${name}`, `A,${cell}`, "B,45400"])).rows[0][1]).toBe(value);
});

test("a lower table that is said to have no header does not take in the table above", async () => {
  const { dataset } = await readFile([
    ...["Site,Visits,Days", "Oslo,3,4", "Lima,5,1", ""],
    ...["Name,Town,Cost", "Cy,Hull,120", "Di,Ely,80"],
  ]);
  const { rows } = await contents(await reread(dataset, "file_2", { headerRow: 0 }), 1);
  expect(rows.map(([first]) => first)).toEqual(["Name", "Cy", "Di"]);
});

test("one stray NUL does not make a short text binary", async () => {
  expect((await readFile(["name,city", "Ann\0,Leeds", "Bo,York"])).rows).toHaveLength(2);
});
