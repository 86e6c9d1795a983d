import { expect, test } from "vitest";
import { GET } from "@/app/api/datasets/[id]/values/route";
import { callRoute } from "@/test/call-route";
import { datasetFromText } from "@/test/datasets";

const lines = Array.from({ length: 600 }, (_, at) => `Person ${at},${["North", "North", "South", ""][at % 4]}`);
const { id } = await datasetFromText("people.csv", ["Name,Region", ...lines, "O'Neil 100%,West"].join("\n"));

const get = (column, q = "") =>
  callRoute(GET, { path: `/?${new URLSearchParams({ table: "people", column, q })}`, params: { id } });
const found = async (column, q) => (await get(column, q)).json();

test("lists the commonest values first, without blanks", async () => {
  const values = Object.entries({ North: 300, South: 150, West: 1 }).map(([value, count]) => ({ value, count }));
  expect(await found("Region")).toEqual({ values, more: false });
  expect((await found("Region", "SOU")).values).toEqual([values[1]]);
});

test("sends few of a large column's values, and searches all of them for the text as typed", async () => {
  expect(await found("Name")).toMatchObject({ values: { length: 50 }, more: true });
  for (const q of ["o'neil", "%"])
    expect((await found("Name", q)).values).toEqual([{ value: "O'Neil 100%", count: 1 }]);
});

test("names a column that isn't there", async () => {
  const response = await get("Nope");
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringContaining("Nope")]);
});
