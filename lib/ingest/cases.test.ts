import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { engineFor } from "@/lib/datasets/engine-for";
import { datasetFromFile } from "@/test/datasets";

const cases = ["test/fixtures/files", "test/fixtures/exports"].flatMap((folder) =>
  JSON.parse(readFileSync(`${folder}/cases.json`, "utf8")).map((each) => ({ ...each, folder })),
);

test.each(cases.filter(({ refusal }) => refusal))("$file is refused: $about", async ({ folder, file, refusal }) => {
  const error = await datasetFromFile(`${folder}/${file}`).catch((thrown) => thrown);
  expect(Math.floor(error.status / 100)).toBe(4);
  expect(error.message).toMatch(new RegExp(refusal, "i"));
});

test.each(cases.filter(({ refusal }) => !refusal))(
  "$file: $about",
  async ({ folder, file, sql = "from {t}", ...wanted }) => {
    const dataset = await datasetFromFile(`${folder}/${file}`);
    const [table] = dataset.tables;
    expect(dataset.tables).toHaveLength(wanted.tables ?? 1);
    if (wanted.columns) expect(table.columns.map(({ name }) => name)).toEqual(wanted.columns);
    if (wanted.note !== undefined) expect(dataset.notes.length > 0).toBe(wanted.note);
    expect((await engineFor(dataset).run(sql.replace("{t}", `"${table.name}"`))).rows).toEqual(wanted.rows);
  },
);
