import { describe, expect, test } from "vitest";
import { contents, readFile } from "@/test/read-file";

/** Each case: the file's lines, the column names, and the number of rows. */
async function expectShape(_: string, lines: string[], names: string[], rows: number) {
  const read = await readFile(lines);
  expect({ names: read.names, rows: read.rows.length }).toEqual({ names, rows });
}
const readings = (count: number, line: (at: number) => string) => Array.from({ length: count }, (_, at) => line(at));

describe("the header", () => {
  test.each([
    [
      "export details",
      [
        "Report:,Spend over £500,",
        "Period:,01/03/2024,",
        "Rows:,2,",
        ",,",
        "Supplier,Paid,Amount",
        "Acme,14/03/2024,600",
        "Bolt,15/03/2024,750",
      ],
      ["Supplier", "Paid", "Amount"],
      2,
    ],
    [
      "details as wide as the table",
      ["Instrument,UV-1800", "Operator,Kim", "Points,3", "", "nm,Abs", "400,0.1", "401,0.2", "402,0.4"],
      ["nm", "Abs"],
      3,
    ],
    [
      "more details than rows",
      [
        ...readings(40, (at) => `Setting ${at},${at}`),
        "[Data]",
        "Well,Sample,OD,Flag",
        "A1,x1,0.5,ok",
        "A2,x2,0.7,ok",
        "A3,x3,0.1,low",
      ],
      ["Well", "Sample", "OD", "Flag"],
      3,
    ],
    [
      "details as the only names",
      [
        "TITLE,blue",
        "XUNITS,NANOMETERS",
        "NPOINTS,3",
        "XYDATA",
        "800,0.1",
        "799,0.2",
        "798,0.5",
        "797,0.3",
        "796,0.2",
        "795,0.1",
        "",
        "[Comments]",
        "Speed,400",
      ],
      ["Column 1", "Column 2"],
      6,
    ],
    [
      "a sentence above aligned columns",
      ["Estimated data is marked with a star", " yyyy mm tmax", "  1948  1  8.9", "  1948  2  7.9", "  1948  3 14.2"],
      ["yyyy", "mm", "tmax"],
      3,
    ],
    [
      "names broken over two lines",
      ["Supplier,Invoice,Net", "Name,Number,Amount", "Acme,123,5.5", "Bolt,124,6.5"],
      ["Supplier Name", "Invoice Number", "Net Amount"],
      2,
    ],
    [
      "names with their questions",
      ["Started,Q1,Q2", "Start Date,How old are you?,Where do you live?", "2020-01-01,31,Oslo", "2020-01-02,45,Lima"],
      ["Started", "Q1", "Q2"],
      2,
    ],
    ["a rule below the names", ["| name | qty |", "|---|---|", "| pen | 1 |", "| ink | 2 |"], ["name", "qty"], 2],
    [
      "one column of sentences",
      ["comment", "Good, but slow", "Fine", "Ok then", "Well, well, well", "Bad"],
      ["comment"],
      5,
    ],
    ["comments", ["# station 12, north", "# calibrated 2024", "t,volts", "0.0,1.5", "0.1,1.6"], ["t", "volts"], 2],
    [
      "a logger's four rows",
      [
        '"TOA5","Mast","CR1000","123"',
        '"TIMESTAMP","RECORD","AirT","Wind"',
        '"TS","RN","Deg C","m/s"',
        '"","","Avg","Avg"',
        ...readings(4, (at) => `"2024-01-01 00:0${at}:00",${at},4.5,"${at ? 2.5 : "NAN"}"`),
      ],
      ["TIMESTAMP (TS)", "RECORD (RN)", "AirT (Deg C)", "Wind (m/s)"],
      4,
    ],
    [
      "units",
      ["Depth,Temp,Salinity", "[m],[°C],[psu]", "1,14.2,35", "2,14.1,35.1"],
      ["Depth (m)", "Temp (°C)", "Salinity (psu)"],
      2,
    ],
    ["units under some names", ["Site,Yield,Area", ",t,ha", "A,4,2", "B,6,3"], ["Site", "Yield (t)", "Area (ha)"], 2],
    [
      "columns aligned with spaces",
      ["# year  mean   unc", "  1959  315.98  0.12", "  1960  316.91  0.12", "  1961  317.64  0.12"],
      ["year", "mean", "unc"],
      3,
    ],
    [
      "years",
      ["Table 3. Population,,,", ",2019,2020,2021", "North,5100,5200,5350", "South,4100,4000,3900"],
      ["Column 1", "2019", "2020", "2021"],
      2,
    ],
    [
      "years after a preamble",
      [
        '"Data Source","Indicators",',
        "",
        '"Last Updated Date","2024-06-28",',
        "",
        '"Country Name","Code","1990","1991","1992",',
        '"Aruba","ABW","","1.5","1.7",',
        '"Chad","TCD","2.1","2.2","2.4",',
      ],
      ["Country Name", "Code", "1990", "1991", "1992"],
      2,
    ],
    [
      "a series of numbers",
      ["Sample,400,410,420", "a,0.1,0.3,0.2", "b,0.2,0.1,0.7"],
      ["Sample", "400", "410", "420"],
      2,
    ],
    ["dates", ["State,1/22/20,1/23/20", "Ohio,0,4", "Utah,1,3"], ["State", "1/22/20", "1/23/20"], 2],
    [
      "groups",
      [",Men,,Women,", "Area,Count,Share,Count,Share", "North,10,0.4,15,0.6", "South,12,0.5,12,0.5"],
      ["Area", "Men Count", "Men Share", "Women Count", "Women Share"],
      2,
    ],
    [
      "years as groups",
      ["Region,2023,,2024,", ",Plan,Actual,Plan,Actual", "North,10,11,12,14", "South,20,19,22,25"],
      ["Region", "2023 Plan", "2023 Actual", "2024 Plan", "2024 Actual"],
      2,
    ],
    [
      "groups above years",
      ["Region,Sales,,Cost,", ",2023,2024,2023,2024", "North,10,11,5,6", "South,20,19,8,9"],
      ["Region", "Sales 2023", "Sales 2024", "Cost 2023", "Cost 2024"],
      2,
    ],
    [
      "three rows",
      ["地区,收入,,,", ",线上,,线下,", ",本期,上期,本期,上期", "华东,1,2,3,5", "华北,4,2,7,1"],
      ["地区", "收入 线上 本期", "收入 线上 上期", "收入 线下 本期", "收入 线下 上期"],
      2,
    ],
    ["a centred title", [",Zed's payroll,", "Name,Team,Pay", "Ann,A,10", "Bo,B,20"], ["Name", "Team", "Pay"], 2],
    ["an index column", [",score", "0,1.5", "1,2.5"], ["Column 1", "score"], 2],
    ["a margin", [",,,", ",Item,,Cost", ",pen,,2", ",ink,,3"], ["Item", "Cost"], 2],
    [
      "a stray word in the first row",
      ["Foo,Bar", "Ann,pending", ...readings(20, (at) => `P${at},${at * 3}`)],
      ["Foo", "Bar"],
      21,
    ],
    ["a first row of blanks", ["Foo,Bar,Baz", "Ann,,", "Bo,1,5", "Cy,2,7"], ["Foo", "Bar", "Baz"], 3],
    [
      "a first row of words",
      ["Pupil,Maths,Art", "Ann,absent,absent", "Bo,1,5", "Cy,2,7"],
      ["Pupil", "Maths", "Art"],
      3,
    ],
    ["text under a title", ["Staff list", "", "Name,Office", "Ann,Oslo", "Bo,Lima"], ["Name", "Office"], 2],
    ["text with unusual names", ["fruit,hue", "Apple,Red", "Lime,Green"], ["fruit", "hue"], 2],
    ["thousands of trailing separators", ["a,b", "x,1", "y,2"].map((line) => line + ",".repeat(3000)), ["a", "b"], 2],
  ])("%s", expectShape);

  test.each([
    ["typed", ["Ann Lee,31,2024-01-05", "Bo Wu,45,2024-02-11"]],
    ["with a name among its values", ["Ann,Sales Manager,31", "Bo,Clerk,45", "Cy,Clerk,28"]],
    ["with a blank and a mark", ["Ann,,n/a,5", "Bo,4,2.5,6", "Cy,5,3.5,9"]],
    ["with a stray word further down", ["Ann,31", "Bo,pending", "Cy,28", "Di,40", "Ed,50"]],
    ["of years", ["Ann,1990,2010", "Bo,1985,2012", "Cy,1970,1999"]],
    ["of numbers", ["1,2,3", "4,5,6", "7,8,9"]],
    ["of text that recurs", ["Ann,Sales", "Bo,Legal", "Cy,Sales"]],
    ["of addresses", ["ann,ann@example.org", "Bo Wu,bo@example.org"]],
    ["of text that is all alike", ["Ann Lee,Oslo", "Bo Wu,Lima", "Cy Fox,Rome"]],
    ["in Chinese", ["张伟,北京", "王芳,上海", "李娜,广州"]],
  ])("a first row %s is data", async (_, lines) => {
    const { names, rows, codes } = await readFile(lines);
    expect(names).toEqual(names.map((_, at) => `Column ${at + 1}`));
    expect(rows).toHaveLength(lines.length);
    expect(codes).toContain("no-header");
  });

  test("a row of words below the header never joins the names", async () => {
    expect((await readFile(["Pupil,Maths,Art", "Ann,absent,ill", "Bo,1,5", "Cy,2,7"])).names).toEqual([
      "Pupil",
      "Maths",
      "Art",
    ]);
  });

  test("a title above rows without a header names nothing", () =>
    expectShape(
      "",
      ["Payroll of Zed, March", "Ann,A,10,x,5", "Bo,B,20,y,6"],
      [1, 2, 3, 4, 5].map((at) => `Column ${at}`),
      2,
    ));
});

describe("rows that are not data", () => {
  const TABLE = ["Area,Kind,Count", "North,a,120", "South,b,340"];
  const NAMES = ["Area", "Kind", "Count"];
  test.each([
    [
      "notes",
      [
        ...TABLE,
        "",
        "Notes",
        "1,Figures for the south are provisional and will be revised next spring,",
        "Contact the office",
        "Source: census",
      ],
      NAMES,
      2,
    ],
    ["a note with no gap", [...TABLE, "注：数据为初步统计"], NAMES, 2],
    ["a summary under a rule", [...TABLE, "-----------", "共2笔记录", "已支出:2笔,20.50元"], NAMES, 2],
    ["an average and a total", ["name,score", "A,10", "B,20", "C,60", "Average,30", "Total,90"], ["name", "score"], 3],
    [
      "subtotals with no label",
      [
        "To,Paid",
        "Acme,100.5",
        "Acme,200.25",
        ",300.75",
        "Bolt,75",
        ",75",
        "Cog,10.1",
        "Cog,20.2",
        ",30.3",
        "Total,406.05",
      ],
      ["To", "Paid"],
      5,
    ],
    ["a count of rows", [...TABLE, "", "(2 rows affected)"], NAMES, 2],
    ["a repeated header", [...TABLE, ...TABLE], NAMES, 4],
    [
      "headings among dates",
      ["Day,Kind,Count", "Spring term,,", "2024-03-01,a,1", "Summer term,,", "2024-06-01,b,2", "2024-06-02,b,3"],
      ["Day", "Kind", "Count"],
      3,
    ],
    ["a total with no label", [...TABLE, ",,460"], NAMES, 2],
    [
      "a total above its parts",
      ["Area,Count,Rate", "All areas,460,2.5", "North,120,1.5", "South,340,3.1"],
      ["Area", "Count", "Rate"],
      2,
    ],
    ["a rounded total", ["Area,Count", "a,33.3", "b,33.3", "c,33.3", "Total,100.0"], ["Area", "Count"], 3],
    ["a total in a column of numbers", ["No,Cost", "1,10", "2,20", "合 计,30"], ["No", "Cost"], 2],
    [
      "nested subtotals",
      ["a,b,n", "x,p,1", "x,q,2", "x Total,,3", "y,p,10", "y Total,,10", "Grand Total,,13"],
      ["a", "b", "n"],
      3,
    ],
    [
      "a supplier called Total, and a real total",
      ["Supplier,Paid", "Acme,100", "Total Gas Ltd,250", "Bolt,75", "Total,425"],
      ["Supplier", "Paid"],
      3,
    ],
    ["a film called Total", ["Film,Year", "Ghost,1990", "Total Recall,1990", "Heat,1995"], ["Film", "Year"], 3],
    [
      "a rank that adds up by chance",
      ["Rank,Firm,Sales", "1,Shell,380", "2,BP,300", "3,Total,260"],
      ["Rank", "Firm", "Sales"],
      3,
    ],
    ["a last row with few cells", [...TABLE, "West,,"], NAMES, 3],
    ["a last row that starts like a note", [...TABLE, "Source,c,17"], NAMES, 3],
  ])("%s", expectShape);

  test("a long file's subtotals, total and footnote go, with their row numbers", async () => {
    const group = (at) => [...readings(9, (row) => `g${at},"£1,00${row}.50"`), 'Subtotal,"£9,040.50"'];
    const lines = [
      "Spending",
      "Group,Paid",
      ...Array.from({ length: 300 }, (_, at) => group(at)).flat(),
      "Total,2712150",
      "Source: ledger",
    ];
    const { rows, notes, types } = await readFile(lines);
    expect([rows.length, types]).toEqual([2700, ["text", "number"]]);
    expect(notes).toContain("1 footnote row (row 3004)");
    expect(notes).toContain("301 total rows (rows 12, 22, 32,");
  });
});

test("tables one below the other are each a table, the main one first", async () => {
  const summary = ["Summary", "Site,Visits,Days", "Oslo,3,4", ""];
  const { dataset, names, rows } = await readFile([
    ...summary,
    "Log",
    "Date,Site,Cost",
    ...readings(2000, (at) => `2024-01-05,Oslo,${at}`),
  ]);
  expect([names, rows.length, dataset.tables.map(({ name }) => name)]).toEqual([
    ["Date", "Site", "Cost"],
    2000,
    ["file", "file_2"],
  ]);
  expect((await contents(dataset, 1)).rows).toEqual([["Oslo", 3, 4]]);
});
