import type { Column, StoredDataset, Table } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { recipesOf } from "@/lib/ingest/recipe";

// What a model may know of a table's rows: facts of their form, and never a label or a range.

const FORMATS = {
  duration: "a duration in seconds",
  percent: "a percentage, stored as a fraction",
  hundredths: "a percentage, out of 100",
  currency: "money",
};

/** Each fact in a few words, for each column of the table. */
export function columnFacts(dataset: StoredDataset, table: Table): (column: Column) => string[] {
  const { key = [], repeats, spans, lists, orders } = rowFacts(dataset, table.name);
  return ({ name, format, profile, saved }) => {
    // Those of what was computed would tell how the computing came out.
    if (saved || table.saved) return format ? [FORMATS[format.style]] : [];
    const isIt = ({ column }: { column: string }): boolean => column === name;
    const [repeat, list, span] = [repeats.find(isIt), lists.find(isIt), spans.find(({ end }) => end === name)];
    const separator =
      list && /^[\p{P}\p{S}\s]+$/u.test(list.separator) ? ` split by ${JSON.stringify(list.separator)}` : "";
    return [
      key[0] === name && (key.length === 1 ? "unique" : `unique with ${key.slice(1).join(", ")}`),
      format && FORMATS[format.style],
      span ? `ends the span from ${span.start}, blank while it lasts` : profile.blanks > 0 && "has blanks",
      repeat && `repeats on each row of one ${repeat.per}, and query counts it once`,
      list && `a list${separator}, which query groups and filters by item`,
      orders.some(isIt) && "ordered labels",
    ].filter((fact) => typeof fact === "string");
  };
}

/** The tables whose title, such as "in thousands", scales their amounts. The factor is one of a fixed few. */
export function scaledTables(dataset: StoredDataset): { table: string; factor: number }[] {
  return recipesOf(dataset).flatMap(({ name, found: { unit } }) =>
    unit && unit.factor > 1 ? { table: name, factor: unit.factor } : [],
  );
}
