import { expect, it } from "vitest";
import { analyse, expectClose, reference, refusal, tableOf, visits } from "@/test/analysis";

const dataset = await visits();
const compare = (args, on = dataset) => analyse(on, "compare_groups", args);
const said = ({ stored }, code) => stored.summary.find((message) => message.code === code).params;

it("gives two means with Welch's t", async () => {
  const { rows, summary, codes } = await compare({ column: "Fee", by: "Plan" });
  expect(rows.map(([plan]) => plan)).toEqual(["plus", "basic"]);
  expectClose(rows[0].slice(1), reference.plusFee);
  expect(summary).toContain("plus is 11.00 higher than basic (95% interval 6.32 to 15.69, p < 0.001)");
  expect(summary).toContain("more than chance");
  expect(codes).toContain("blanks-left-out");
});

it.each([
  ["withinCells", ["Site", "Tier"]],
  ["withinTierAndLines", ["Tier", "Minutes", "Noise"]],
])("adjusts the gap as least squares does: %s", async (name, control) => {
  const { rows } = await compare({ column: "Fee", by: "Plan", control });
  expectClose(rows[0].slice(1), [...reference.plusFee, ...reference[name]]);
});

it("keeps the order of named groups, however they are spelled", async () => {
  const { rows, summary } = await compare({ column: "Fee", by: "Plan", groups: ["BASIC", "plus"] });
  expect(rows[0][0]).toBe("basic");
  expectClose([rows[0][5]], [-reference.plusFee[4]]);
  expect(summary).toContain("plus is");
  await expect(compare({ column: "Fee", by: "Plan", groups: ["basic", "gold"] })).rejects.toHaveProperty(
    "choice.options",
  );
});

it("tests more than two means together", async () => {
  expectClose([said(await compare({ column: "Fee", by: "Site" }), "compare-overall").p], [reference.welchAnova]);
});

it("compares rates with Wilson's and Newcombe's intervals and chi-square", async () => {
  const { rows } = await compare({ column: "Outcome", by: "Site", groups: ["north", "south"] });
  expectClose(rows[0].slice(1), reference.northRate);
  const all = await compare({ column: "Outcome", value: "left", by: "Site" });
  expectClose([said(all, "compare-overall").p], [reference.outcomeBySite]);
});

it("compares the mix of several categories", async () => {
  const result = await compare({ column: "Site", by: "Tier" });
  const { p, cramersV } = said(result, "compare-mix");
  expectClose([p, cramersV], reference.siteByTier);
  expect(result.rows.reduce((sum, row) => sum + row[2], 0)).toBe(400);
});

it("shows a blank group without testing it, and says when nothing can be tested", async () => {
  const tiny = await tableOf("p,rows,Floor", [
    ["a", 1, "x"],
    ["b", 5, "y"],
    ["", 9, "y"],
    ["b", 7, "y"],
  ]);
  const { rows, summary, codes, columns } = await compare({ column: "rows", by: "p", control: ["Floor"] }, tiny);
  expect(rows.map((row) => row.slice(0, 3))).toEqual([
    ["b", 2, 6],
    ["a", 1, 1],
    [null, 1, 9],
  ]);
  expect(summary).toMatch(/too few rows.*no adjusted gap/);
  expect(codes).toContain("small-groups");
  expect(new Set(columns.map(({ name }) => name)).size).toBe(columns.length);
});

it("copes with rates that are all zero", async () => {
  const filters = [{ column: "Outcome", op: "eq", value: "left" }];
  const { rows } = await compare({ column: "Outcome", by: "Site", filters });
  expect(rows.map((row) => [row[2], row[8]])).toEqual([
    [0, null],
    [0, null],
    [0, null],
  ]);
});

it("declines what makes no comparison", async () => {
  const filters = [{ column: "Plan", op: "eq", value: "plus" }];
  await expect(compare({ column: "Fee", by: "Plan", filters })).rejects.toMatchObject(refusal("compare-one-group"));
  await expect(compare({ column: "Fee", by: "Noise" })).rejects.toMatchObject(refusal("compare-too-many"));
  await expect(compare({ column: "Fee", by: "Fee" })).rejects.toMatchObject(refusal("compare-column-twice", 400));
});
