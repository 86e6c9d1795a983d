import { badInput } from "@/lib/base/errors";
import { freeName } from "@/lib/base/free-name";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { type Built, buildTable, type Site, withRows } from "./build-table";
import { buildAll, requireRecipe } from "./corrections";
import { stemOf } from "./import-file";
import { publishVersion } from "./publish";
import { type ReadOptions, recipesOf, type TableRecipe } from "./recipe";
import { columnSums, layoutKey, namesSummary, summarises } from "./reshape/stack";
import { requireTable, storedPiece } from "./stored-tables";

/** The tables that are still single sheets of the same workbook as this one, itself too. */
function siblings(dataset: StoredDataset, { parts }: TableRecipe): TableRecipe[] {
  return recipesOf(dataset).filter(
    (other) => !other.stacked && other.parts.length === 1 && other.parts[0]?.original.file === parts[0]?.original.file,
  );
}

/** The tables that this one can be stacked with, itself too; none if it is alone. */
export function stackable(dataset: StoredDataset, recipe: TableRecipe): TableRecipe[] {
  const keyOf = ({ name }: TableRecipe): string =>
    layoutKey(requireTable(dataset, name).columns.map((column) => column.name));
  const key = keyOf(recipe);
  const alike = siblings(dataset, recipe).filter((other) => keyOf(other) === key);
  return alike.length > 1 && alike.includes(recipe) ? alike : [];
}

/** Sheets with a layout of their own that only sum up the stacked ones. */
async function summariesOf(
  site: Site,
  dataset: StoredDataset,
  sheets: TableRecipe[],
  others: TableRecipe[],
): Promise<TableRecipe[]> {
  const sumsOf = async ({ name }: TableRecipe): Promise<Map<string, number>> =>
    columnSums(site, await storedPiece(site, dataset, requireTable(dataset, name)));
  const named = others.filter(({ name }) => namesSummary(name));
  const sums: Map<string, number>[] = [];
  for (const sheet of named.length > 0 ? sheets.filter(({ name }) => !namesSummary(name)) : [])
    sums.push(await sumsOf(sheet));
  const summaries: TableRecipe[] = [];
  for (const other of named) if (summarises(await sumsOf(other), sums)) summaries.push(other);
  return summaries;
}

/** Makes one table of the sheets that share this table's layout. */
export function stackSheets(
  dataset: StoredDataset,
  table: string,
  unpivot: ReadOptions["unpivot"],
  signal?: AbortSignal,
): Promise<StoredDataset> {
  const recipe = requireRecipe(dataset, table);
  const sheets = stackable(dataset, recipe);
  const [first] = sheets.flatMap(({ parts }) => parts);
  if (!first) throw badInput(msg("nothing-to-stack"));
  const part = {
    original: first.original,
    sheets: sheets.flatMap(({ parts }) => parts.flatMap((each) => each.sheets)),
  };
  const replaced = sheets.map(({ name }) => name);
  async function build(site: Site): Promise<Built[]> {
    const summaries = await summariesOf(
      site,
      dataset,
      sheets,
      siblings(dataset, recipe).filter((other) => !sheets.includes(other)),
    );
    // `publishVersion` reads this list after the build, so the summaries go too.
    replaced.push(...summaries.map(({ name }) => name));
    const taken = dataset.tables.map(({ name }) => name).filter((name) => !replaced.includes(name));
    const built = withRows(
      await buildTable(site, {
        name: freeName(stemOf(part.original.name), taken),
        parts: [part],
        options: { ...recipe.options, unpivot: unpivot ?? recipe.options.unpivot },
        stacked: true,
        replaced: recipesOf(dataset)
          .filter(({ name }) => replaced.includes(name))
          .map(({ name, parts, options }) => ({ name, parts, options })),
      }),
    );
    built.recipe.notes.push(...summaries.map(({ name }) => msg("summary-sheet", { sheet: name })));
    return [built];
  }
  return publishVersion(dataset, { signal, replaced, build });
}

export function unstackSheets(dataset: StoredDataset, table: string, signal?: AbortSignal): Promise<StoredDataset> {
  const { replaced } = requireRecipe(dataset, table);
  if (!replaced) throw badInput(msg("not-stacked"));
  const taken = dataset.tables.map(({ name }) => name).filter((name) => name !== table);
  const plans = replaced.map((plan) => ({ ...plan, name: freeName(plan.name, taken) }));
  return publishVersion(dataset, { signal, replaced: [table], build: (site) => buildAll(site, plans) });
}
