import { engineFor } from "@/lib/datasets/engine-for";
import { render } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import { datasetFromText } from "./datasets";

/** One table of a dataset, in the form that tests of the importer compare. */
export async function contents(dataset, index = 0) {
  const { name, columns } = dataset.tables[index];
  return {
    dataset,
    columns,
    names: columns.map((column) => column.name),
    types: columns.map((column) => column.type),
    rows: (await engineFor(dataset).run(`from ${quoteName(name)}`)).rows,
    codes: dataset.notes.map(({ code, params }) => params?.assumption ?? params?.kind ?? code),
    notes: dataset.notes.map((note) => render(note, "en")).join("\n"),
  };
}

export async function readFile(text: string | Uint8Array | string[], name = "file.csv") {
  return contents(await datasetFromText(name, Array.isArray(text) ? `${text.join("\n")}\n` : text));
}
