import { describe, expect, it } from "vitest";
import { analyse, expectClose, reference, refusal, tableOf, visits } from "@/test/analysis";
import { datasetFromFile, datasetFromText } from "@/test/datasets";
import { call } from "@/test/query/ask";

const dataset = await visits();
const noRows = [{ column: "Fee", op: "lt", value: 0 }];

describe("key_drivers", () => {
  it("ranks by adjusted R², as statsmodels computes it", async () => {
    const { rows, summary } = await analyse(dataset, "key_drivers", { column: "Fee" });
    expect(rows.slice(0, 2).map(([name]) => name)).toEqual(["Tier", "Minutes"]);
    for (const [name, expected] of Object.entries(reference.drivers)) {
      const row = rows.find(([driver]) => driver === name);
      expectClose([row[1], row[7]], expected as number[]);
    }
    expect(summary).not.toContain("Noise");
  });

  it("finds what goes with an event, with the group's rate and size", async () => {
    const { rows } = await analyse(dataset, "key_drivers", { column: "Outcome", value: "Returned" });
    expect(rows[0].slice(0, 1).concat(rows[0][2])).toEqual(["Site", "north"]);
    expectClose([rows[0][3], rows[0][4], rows[0][7]], [...reference.northRate.slice(0, 2), reference.outcomeBySite]);
  });

  it("says so when nothing is beyond chance", async () => {
    expect((await analyse(dataset, "key_drivers", { column: "Noise" })).summary).toContain("No column");
  });

  it("asks which category is meant", async () => {
    const { choice } = await analyse(dataset, "key_drivers", { column: "Site" }).catch((error) => error);
    expect(choice.options.map(({ calls }) => calls[0].args.value).sort()).toEqual(["north", "south", "west"]);
  });
});

describe("highlights", () => {
  it("finds what was planted and nothing in the noise", async () => {
    const { columns, rows, summary, chart, chartData } = await analyse(dataset, "highlights", {});
    const cell = (row, name) => row[columns.findIndex((column) => column.name === name)];
    expectClose(
      [
        cell(
          rows.find(([column]) => column === "Minutes × Clock"),
          "r",
        ),
      ],
      [reference.matrix.Minutes.Clock],
    );
    expect(rows.find(([column]) => column === "Fee")[1]).toMatch(/^Tier = /);
    expect([chart.kind, chartData.rows.length]).toEqual(["bar", rows.length]);
    expect(summary).not.toContain("Noise");
  });

  it("compares the latest whole month with a year before", async () => {
    const sales = await datasetFromFile("data/sales.csv");
    const { columns, rows } = await analyse(sales, "highlights", {});
    const at = columns.findIndex(({ name }) => name === "total");
    const { 1: month, [at]: value } = rows.find((row) => row[at] !== null);
    const filters = [{ column: "Order Date", op: "eq", value: String(month).slice(-7) }];
    expect((await analyse(sales, "query", { filters, measures: [{ fn: "sum", column: "Sales" }] })).rows).toEqual([
      [value],
    ]);
  });

  it("has nothing to say of no rows", async () => {
    expect((await analyse(dataset, "highlights", { filters: noRows })).summary).toMatch(/^Nothing/);
  });
});

describe("outliers", () => {
  it("lists the rows outside Tukey's fences, farthest first, and states the rule", async () => {
    const { rows, rowCount, summary, chart } = await analyse(dataset, "outliers", { column: "Minutes" });
    expect(rows.map(([minutes]) => minutes)).toEqual(reference.outliers);
    expect(rowCount).toBe(reference.outliers.length);
    expect(summary).toContain("1.5 interquartile ranges");
    expect(chart.kind).toBe("histogram");
  });

  it("keeps a value that lies on a fence", async () => {
    const edge = await tableOf("x", [[-9], [0.1], [0.1], [0.2], [0.3], [0.3], [0.6]]);
    expect((await analyse(edge, "outliers", { column: "x" })).rows).toEqual([[-9]]);
  });

  it("declines without values", async () => {
    await expect(analyse(dataset, "outliers", { column: "Fee", filters: noRows })).rejects.toMatchObject(
      refusal("outliers-too-few"),
    );
  });
});

describe("profile", () => {
  it("describes a number column as pandas does", async () => {
    const { rows, chartData } = await analyse(dataset, "profile", { column: "Minutes" });
    expectClose(rows[0], reference.minutes);
    expect(chartData.rows.filter(([bin]) => bin !== null).reduce((sum, [, count]) => sum + Number(count), 0)).toBe(
      rows[0][0],
    );
  });

  it("counts a category's values", async () => {
    const { rows } = await analyse(dataset, "profile", { column: "Site" });
    expect(rows.find(([site]) => site === "north")).toEqual([
      "north",
      reference.northRate[0],
      reference.northRate[0] / 400,
    ]);
  });

  it("describes every column alike, from the stored profile or from the rows", async () => {
    const whole = await analyse(dataset, "profile", {});
    const [, blanks, min, max, mean] = reference.minutes;
    expect(whole.rows[3]).toEqual([
      "Minutes",
      "number",
      blanks,
      reference.distinctMinutes,
      `${min}`,
      `${max}`,
      expect.closeTo(mean, 9),
    ]);
    expect((await analyse(dataset, "profile", { filters: [{ column: "Tier", op: "gt", value: 0 }] })).rows).toEqual(
      whole.rows,
    );
  });

  it("says when a column has no values", async () => {
    expect((await analyse(dataset, "profile", { column: "Fee", filters: noRows })).summary).toMatch(/^None/);
  });
});

describe("a ledger with blanks", () => {
  const row = (at) => [
    at === 100 ? "" : `${2023 + Math.floor(at / 120)}-${String(1 + (Math.floor(at / 10) % 12)).padStart(2, "0")}-01`,
    at % 80 === 5 ? "" : 100 + (at % 7) + 50 * (at % 2),
    at % 60 === 0 ? "" : ["Card", "Card", "Cash"][at % 3],
    "XY"[at % 2],
  ];
  const lines = Array.from({ length: 240 }, (_, at) => row(at).join());
  const ledger = datasetFromText("ledger.csv", ["Date,Amount,Paid by,Axis", ...lines].join("\n"));
  const overTime = { measure: { fn: "sum", column: "Amount" }, time: "Date" };

  it.each([
    ["forecast", {}, "3 rows"],
    ["explain_change", { from: "2023-01", to: "2023-09" }, "2 rows"],
  ])("%s counts the rows that it leaves out", async (tool, args, amounts) => {
    const notes = (await call(await ledger, tool, { ...overTime, ...args })).notes.map(({ message }) => message);
    expect(notes).toContain("1 row with a blank Date is left out.");
    expect(notes).toContain(`${amounts} with a blank Amount are left out.`);
  });

  it("finds no outsized share in one of two values, and no yes in the Y of X and Y", async () => {
    const { summary, notes } = await call(await ledger, "highlights");
    expect(summary).not.toContain("comes from");
    expect(notes.at(-1).message).not.toContain("Axis");
    expect((await call(await ledger, "key_drivers", { column: "Axis" })).summary).not.toContain("Axis rate");
  });
});
