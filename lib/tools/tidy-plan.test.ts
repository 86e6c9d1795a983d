import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { addTables } from "@/lib/ingest/import-file";
import { analyse, tableOf } from "@/test/analysis";

const pets = await tableOf("Owner ID,Kind,Weight,Born", [
  [1, "Dog", 30, "2020-01-05"],
  [1, "Cat", 4, "2020-01-09"],
  [2, "Dog", 12, "2022-07-09"],
]);
const run = (args, on = pets) => analyse(on, "query", args);
const HEAVIEST = { name: "most", table: "rows", measures: [{ fn: "max", column: "Weight", as: "top" }] };

it.each([
  [{ measures: [{ formula: "sum(Weight) / 2", name: "half" }] }, [[23]]],
  [
    {
      measures: [
        { fn: "sum", formula: "Weight * 2" },
        { fn: "count", column: "Kind", distinct: true },
      ],
    },
    [[92, 2]],
  ],
  [
    {
      groupBy: ["Kind"],
      measures: [{ fn: "count" }, { fn: "sum", column: "Weight", as: "w" }],
      having: [{ column: "w", op: ">", value: 5 }],
    },
    [["Dog", 2, 42]],
  ],
  [
    { steps: [{ name: "s", groupBy: [{ column: "Born", grain: "year", as: "y" }] }], select: ["y"] },
    [["2020-01-01"], ["2022-01-01"]],
  ],
  [
    { groupBy: [{ formula: "regexp_replace(Kind, '[a-z]', '', 'g')" }] },
    [
      ["D", 2],
      ["C", 1],
    ],
  ],
  [{ filters: [{ formula: "Weight < 5 or Weight > 20" }], measures: [{ fn: "count" }] }, [[2]]],
  [
    {
      steps: [HEAVIEST],
      join: [{ table: "most", type: "INNER JOIN", as: "m", on: ["m.top = Weight"] }],
      select: ["Kind"],
    },
    [["Dog"]],
  ],
])("reads %j", async (args, rows) => expect((await run(args)).rows).toEqual(rows));

it.each([
  { filters: [{ column: "Kind", op: "in", values: ["猫", "cat"] }] },
  { filters: [{ formula: "Kind in ('猫', 'cat')" }] },
  { steps: [{ name: "s", sql: "from rows where Kind in ('猫', 'cat')" }] },
])("goes on with a value's translation, with a note: %j", async (args) => {
  const { rowCount, codes } = await run(args);
  expect([rowCount, codes]).toEqual([1, expect.arrayContaining(["values-not-found"])]);
});

it("takes columns that a key makes equal for one", async () => {
  const add = (to, name, text) =>
    addTables(to, { name, body: Readable.from([Buffer.from(text)]), ownerId: to.ownerId });
  const both = await add(
    await add(
      await tableOf("Pet ID,Weight", [
        [1, 3],
        [2, 4],
      ]),
      "pets.csv",
      "Pet ID,Owner ID\n1,7\n2,7",
    ),
    "owners.csv",
    "Owner ID,Age\n7,40",
  );
  const key = (from, to, column) => ({ from: { table: from, column }, to: { table: to, column } });
  const linked = await updateMeanings(both.id, () => ({
    relations: [key("rows", "pets", "Pet ID"), key("pets", "owners", "Owner ID")],
  }));
  expect((await run({ table: "rows", groupBy: ["Owner ID"] }, linked)).rows).toEqual([[7, 2]]);
});
