import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { POST as upload } from "@/app/api/datasets/route";
import { dataFolder, scratchFolder } from "@/lib/base/paths";
import { datasetPath } from "@/lib/datasets/files";
import { callRoute } from "@/test/call-route";
import { datasetFromFile } from "@/test/datasets";
import { contents, readFile } from "@/test/read-file";
import { workbook } from "@/test/workbook";
import { importFile } from "./import-file";
import { sweepDatasetFolders } from "./sweep";

afterEach(() => vi.unstubAllEnvs());
const leftovers = () => [readdirSync(scratchFolder()), readdirSync(dataFolder("datasets"))];

test("the sample is read with its types and profiles, and no note", async () => {
  const { dataset, types, columns, codes } = await contents(await datasetFromFile("data/employees.csv"));
  expect([dataset.tables[0].name, types, codes]).toEqual([
    "employees",
    ["text", "integer", "number", "text", "boolean", "integer"],
    [],
  ]);
  expect(columns[3].profile).toMatchObject({
    complete: true,
    values: [
      { value: "IT", count: 4 },
      { value: "Finance", count: 2 },
      { value: "HR", count: 2 },
    ],
  });
  expect(columns[2]).toMatchObject({ scale: 2, profile: { min: 50_000, max: 120_000, blanks: 0 } });
  expect(columns[1].profile.histogram).toEqual([1, 0, 0, 1, 1, 1, 0, 1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 1]);
});

test("a large table keeps its order, and its profile sees every row", async () => {
  const lines = Array.from(
    { length: 130_000 },
    (_, at) => `${at},${at === 129_999 ? "late" : "k"},${at === 129_998 ? 0.125 : at}${",1".repeat(13)}`,
  );
  const { rows, columns } = await readFile(["n,kind,x,a,b,c,d,e,f,g,h,i,j,k,l,m", ...lines]);
  expect(rows.every(([n], at) => n === at)).toBe(true);
  expect(columns[1].profile.values).toEqual([
    { value: "k", count: 129_999 },
    { value: "late", count: 1 },
  ]);
  expect(columns[2]).toMatchObject({ scale: 3, profile: { max: 129_999, complete: false } });
});

test.each([
  ["ASKFRAME_MAX_UPLOAD_MB", "0.001", "a,b\n".repeat(1000)],
  ["ASKFRAME_MAX_COLUMNS", "2", "a,b,c\n1,2,3\n"],
  ["ASKFRAME_MAX_COLUMNS", "2", '{"a":1,"b":2,"c":3}\n{"a":1}'],
  ["ASKFRAME_MAX_UNPACKED_MB", "0.01", workbook({ s: [["n"], ["x".repeat(20_000)]] })],
])("past %s a file is refused, and nothing is left", async (setting, limit, body) => {
  vi.stubEnv(setting, limit);
  const before = leftovers();
  const response = await callRoute(upload, { path: "/?name=a.csv", body });
  expect([response.status, (await response.json()).error.message]).toEqual([413, expect.stringContaining(setting)]);
  expect(leftovers()).toEqual(before);
});

test("a file on this machine is kept as a copy of our own, even if it is read-only and later overwritten", async () => {
  const path = join(dataFolder("mine"), "kept.csv");
  writeFileSync(path, "city,n\nOslo,1\n", { mode: 0o444 });
  const { id, source } = await datasetFromFile(path);
  chmodSync(path, 0o644);
  writeFileSync(path, "gone");
  const kept = datasetPath(id, source.recipe.tables[0].parts[0].original.file);
  expect(readFileSync(kept, "utf8")).toBe("city,n\nOslo,1\n");
  expect(statSync(kept).mode & 0o200).toBe(0o200);
});

test("a file on this machine that is past the limit is refused, and nothing is left", async () => {
  vi.stubEnv("ASKFRAME_MAX_UPLOAD_MB", "0.0001");
  const before = leftovers();
  await expect(datasetFromFile("data/employees.csv")).rejects.toThrow("ASKFRAME_MAX_UPLOAD_MB");
  expect(leftovers()).toEqual(before);
});

test("an upload needs a name and a row", async () => {
  expect((await callRoute(upload, { body: "a\n1" })).status).toBe(400);
  await expect(readFile(["name,age"])).rejects.toThrow("no rows");
});

test.each([0, 15, 60])("an upload cancelled after %i ms leaves nothing", async (milliseconds) => {
  const before = leftovers();
  const cancel = new AbortController();
  async function* body() {
    yield Buffer.from(`a,b\n${"x,1\n".repeat(900_000)}`);
    setTimeout(() => cancel.abort(), milliseconds);
  }
  await expect(
    importFile({ name: "a.csv", body: body(), ownerId: "local", signal: cancel.signal }),
  ).rejects.toMatchObject({ name: "AbortError" });
  expect(leftovers()).toEqual(before);
});

test("the sweep clears what no dataset refers to, and nothing else", async () => {
  const { dataset } = await readFile(["a,b", "x,1"]);
  const kept = readdirSync(datasetPath(dataset.id));
  mkdirSync(datasetPath("unlisted"));
  for (const file of ["half.duckdb", "original-unused"]) writeFileSync(datasetPath(dataset.id, file), "");
  await sweepDatasetFolders();
  expect(readdirSync(datasetPath(dataset.id))).toEqual(kept);
  expect(readdirSync(dataFolder("datasets"))).not.toContain("unlisted");
});

test("each column of a wide table has its own profile", async () => {
  const places = Array.from({ length: 70 }, (_, place) => place);
  const rows = [0, 0, 1000].map((added) => places.map((place) => place + added).join());
  const { columns } = await readFile([places.map((place) => `n${place}`).join(), ...rows]);
  expect(columns.map(({ profile: { min, max, histogram } }) => [min, max, histogram[0], histogram[19]])).toEqual(
    places.map((place) => [place, place + 1000, 2, 1]),
  );
});
