import { expect, test } from "vitest";
import { range } from "@/lib/base/lists";
import { contents, readFile } from "@/test/read-file";
import { workbook } from "@/test/workbook";

const lines = (count: number, line: (at: number) => string) => range(count).map(line);

test.each([
  ["a name wrapped as Excel saves it", 'n,"Net\namount"\r\n1,2\r\n3,4\r\n5,6\r\n'],
  ["a name wrapped the other way", 'n,"Net\r\namount"\n1,2\n3,4\n5,6\n'],
  ["a title that ends otherwise", "Ledger\nn,Net amount\r\n1,2\r\n3,4\n5,6\n"],
  ["a header that ends otherwise", "n,Net amount\r\n1,2\n3,4\r\n5,6\r\n"],
])("no row is lost to %s", async (_, text) => {
  const { names, rows } = await readFile(text);
  expect([names, rows.flat()]).toEqual([
    ["n", "Net amount"],
    [1, 2, 3, 4, 5, 6],
  ]);
});

test.each([
  ["\r\n", "\n"],
  ["\n", "\r\n"],
  ["\r", "\n"],
])("no row is lost where line ends change from %j to %j far down", async (first, then) => {
  const rows = (end: string) => lines(20_000, (at) => `row,${at}${end}`).join("");
  expect((await readFile(`a,b${first}${rows(first)}${rows(then)}`)).rows).toHaveLength(40_000);
});

test.each([3, 9000])("a quote left open in a whole row is a character, after %i rows", async (before) => {
  const stations = lines(before, (at) => `${at};"Fuel; Ltd";Hull;1.5`.replace(at ? "; " : "\0", " "));
  const { rows } = await readFile(["id;firm;town;price", ...stations, '7;"Mega & Co;Ely;2.5', '8;Oil;"Rye";3.5']);
  expect([rows[0], ...rows.slice(before)]).toEqual([
    [0, "Fuel; Ltd", "Hull", 1.5],
    [7, '"Mega & Co', "Ely", 2.5],
    [8, "Oil", "Rye", 3.5],
  ]);
});

test("a file that is cut short inside a quote is still refused", async () => {
  await expect(readFile(["a,b,c,d", "1,x,y,z", "2,x,y,z", '3,x,y,"half a'])).rejects.toThrow(/quote.* row 4/);
});

test("a station's details above readings without a header are set aside", async () => {
  const readings = lines(20, (at) => `1995,1,${at},5.5,80`);
  const { rows, codes } = await readFile(["LOCATION,Ely,52.3,0.2", "GROUND,3,0.5,6.5,4.4,3.9,4.3", ...readings]);
  expect([rows.length, rows[0], codes]).toEqual([20, [1995, 1, 0, 5.5, 80], ["title-rows", "no-header"]]);
});

test("a sentence that names a year, below aligned columns, is a footnote", async () => {
  const years = lines(12, (at) => `${1900 + at}  1.5  2.5  3.${at}  4.5`);
  const { rows } = await readFile(["Year Jan Feb Mar Apr", ...years, "------", "No readings in 1904 at all"]);
  expect(rows).toHaveLength(12);
});

const STAFF = ["Name,Role,Age,Hired,Pay,Days", ...lines(6, (at) => `P${at},clerk,3${at},2020-01-1${at},90${at},5`)];
test.each([
  ["a lone label", ["Personnel office,,,,,"], 6],
  ["words among the figures", [",,,,ask Ann,"], 6],
  ["a code with no values yet", ["P7,,,,,"], 7],
  ["a name in a list that has other gaps", ["Ann,,31,,,", "Bo,,,,,"], 8],
])("below a wide table: %s", async (_, last, count) => {
  expect((await readFile([...STAFF, ...last])).rows).toHaveLength(count);
});

test.each([
  ["the label of a row of units", ["Model,Power,Supply", "Units,W,V", "a,250,208", "b,300,240"], "Model"],
  ["a comment's mark", ["# Site: Ely", "# Period;Wind;Rain", "a;1;5", "b;2;3"], "Period"],
  ["nothing else", ["# sold,Price", "4,1.5", "7,2.5"], "# sold"],
])("the first name loses %s", async (_, text, name) => {
  expect((await readFile(text)).names[0]).toBe(name);
});

test("one row that leaves most columns blank proves its header", async () => {
  const { codes, rows } = await readFile(["Konto;Tag;V1;V2;V3;V4;Betrag", "123;24.10.2017;;;;;-98,76"]);
  expect([codes, rows[0].at(-1)]).toEqual([[], -98.76]);
});

test.each(["20160131:0910", "20160131T091000Z", "20160131 09:10"])("%s is a date and time", async (cell) => {
  expect((await readFile(["at,wind", `${cell},1.5`])).rows[0][0]).toBe("2016-01-31T09:10:00");
});

test("a sheet's dates follow the order that an earlier sheet settled", async () => {
  const sheet = (date: string) => [
    ["Day", "Cases"],
    [date, 4],
  ];
  const { dataset } = await readFile(workbook({ a: sheet("06/25/2021"), b: sheet("06/12/2021") }));
  const { rows, codes } = await contents(dataset, 1);
  expect([rows[0][0], codes]).toEqual(["2021-06-12", []]);
});

test("a short line of figures and words above readings without a header is set aside", async () => {
  const { rows } = await readFile(["37.7 2317 m", ...lines(20, (at) => `2016 1 ${at} 5.5 80 0 1.5`)]);
  expect(rows).toHaveLength(20);
});

test("details that are wider than the table are not its header", async () => {
  const { names, rows } = await readFile([
    ...["Source,Site,City,Height,Zone,Model,Version", "Survey,401,Ely,21,-7,A,v3", "Year,Hour,Wind,,,,"],
    ...lines(20, (at) => `2017,${at},1.5,,,,`),
  ]);
  expect([names, rows.length]).toEqual([["Year", "Hour", "Wind"], 20]);
});

test("a last header row of mostly # and % still names the first columns", async () => {
  const { names } = await readFile([
    ...[",,Owned,,Rented,,Empty,", "Country,Area,#,%,#,%,#,%"],
    ...lines(5, (at) => `Chad,A${at},1${at},0.5,7,0.3,4,0.2`),
  ]);
  expect(names.slice(0, 5)).toEqual(["Country", "Area", "Owned #", "Owned %", "Rented #"]);
});

test("a second line of aligned names that has a unit is no row", async () => {
  const readings = lines(20, (at) => `MLO  ${at}  0  316.1`);
  expect((await readFile(["Station Week Flag CO2", "code  code  (ppm)", ...readings])).rows).toHaveLength(20);
});

test("a pivot table's total of averages is set aside", async () => {
  const { rows, codes } = await readFile(["Row Labels,Average of mpg", "4,26.9", "6,20", "8,15.2", "Grand Total,20.1"]);
  expect([rows.flat(), codes]).toEqual([[4, 26.9, 6, 20, 8, 15.2], ["totals"]]);
});
