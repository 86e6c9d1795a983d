import { expect, test } from "vitest";
import { updateMeanings } from "@/lib/datasets/repository";
import { addTables } from "@/lib/ingest/import-file";
import { analyse, refusal } from "@/test/analysis";
import { datasetFromText, uploadOfText } from "@/test/datasets";
import { checkMeanings } from "./check";
import { proposeKeys } from "./keys";

async function filesOf(files) {
  const [[name, text], ...others] = Object.entries(files);
  let dataset = await datasetFromText(`${name}.csv`, text);
  for (const [other, rows] of others) dataset = await addTables(dataset, uploadOfText(`${other}.csv`, rows));
  return dataset;
}

async function confirmed(dataset) {
  const relations = (await proposeKeys(dataset)).map(({ overlap: _, ...relation }) => relation);
  const change = await checkMeanings(dataset, { relations });
  return updateMeanings(dataset.id, () => change);
}

test("a key within one table is proposed, confirmed and followed", async () => {
  const dataset = await confirmed(await filesOf({ staff: "id,name,age,manager_id\n1,Ann,3,\n2,Bo,1,1\n3,Cy,2,1\n" }));
  expect(dataset.meanings.relations).toHaveLength(1);
  const { rows } = await analyse(dataset, "query", { select: ["name", "manager_id.name"] });
  expect(rows).toEqual([
    ["Ann", null],
    ["Bo", "Ann"],
    ["Cy", "Ann"],
  ]);
});

test("a key of two columns is proposed, and must be unique as a whole", async () => {
  const dataset = await confirmed(
    await filesOf({
      lessons: "building,room,hours\nA,1,2\nA,1,3\nB,1,4\nA,2,1\n",
      rooms: "building,room,seats\nA,1,10\nA,2,20\nB,1,30\n",
    }),
  );
  const { rows } = await analyse(dataset, "query", { table: "lessons", select: ["building", "seats"] });
  expect(rows).toEqual([
    ["A", 10],
    ["A", 10],
    ["B", 30],
    ["A", 20],
  ]);
  const [{ from, to, also }] = dataset.meanings.relations;
  const backwards = checkMeanings(dataset, { relations: [{ from: to, to: from, also }] });
  await expect(backwards).rejects.toMatchObject(refusal("meaning-key-repeats", 400));
});

test("two tables are linked through a third", async () => {
  const dataset = await confirmed(
    await filesOf({
      students: "student_id,name\n1,Ann\n2,Bo\n",
      courses: "course_id,title\n7,Art\n8,Law\n",
      takes: "student_id,course_id\n1,7\n1,8\n2,7\n",
    }),
  );
  const plan = {
    table: "students",
    filters: [{ column: "title", op: "eq", value: "Law" }],
    select: ["student_id", "name"],
  };
  expect((await analyse(dataset, "query", plan)).rows).toEqual([[1, "Ann"]]);
});

test("proposals don't stop, however many keys there are", async () => {
  const places = Array.from({ length: 45 }, (_, at) => `stop${at}_city_id`);
  const row = (id) => places.map(() => id).join();
  const dataset = await filesOf({
    trips: [places, row(1), row(1), row(2)].join("\n"),
    cities: "city_id,size\n1,5\n2,5\n",
  });
  expect(await proposeKeys(dataset)).toHaveLength(45);
});
