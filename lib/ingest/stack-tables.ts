import { badInput } from "@/lib/base/errors";
import { freeName } from "@/lib/base/free-name";
import { best } from "@/lib/base/lists";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { type Built, buildTable, withRows } from "./build-table";
import { restore } from "./corrections";
import { corrected, planOf } from "./file-options";
import { stemOf } from "./layout/column-names";
import { publishVersion } from "./publish";
import type { Site } from "./read-part";
import { type ReadOptions, recipesOf, type TableRecipe } from "./recipe";
import { byLayout, columnSums, namesSummary, summarises } from "./reshape/stack";
import { recipeOf, storedPiece, tableAsRead } from "./stored-tables";

/** The tables that are still single sheets of the same workbook as this one, itself too. */
function siblings(dataset: StoredDataset, { parts }: TableRecipe): TableRecipe[] {
  return recipesOf(dataset).filter(
    (other) => !other.stacked && other.parts.length === 1 && other.parts[0]?.original.file === parts[0]?.original.file,
  );
}

/** The tables to stack from this one: those of its layout. A cover or a summary that has no like stands for the others. */
export function stackable(dataset: StoredDataset, recipe: TableRecipe): TableRecipe[] {
  const sheets = siblings(dataset, recipe);
  if (!sheets.includes(recipe)) return [];
  const namesOf = ({ name }: TableRecipe): string[] => tableAsRead(dataset, name).columns.map((column) => column.name);
  const groups = byLayout(sheets, namesOf).filter((group) => group.length > 1);
  const own = groups.find((group) => group.includes(recipe));
  const leads = sheets[0] === recipe || namesSummary(recipe.name);
  return own ?? (leads ? best(groups, (group) => group.length) : undefined) ?? [];
}

/** Sheets with a layout of their own that only sum up the stacked ones. */
async function summariesOf(
  site: Site,
  dataset: StoredDataset,
  sheets: TableRecipe[],
  others: TableRecipe[],
): Promise<TableRecipe[]> {
  const sumsOf = async ({ name }: TableRecipe): Promise<Map<string, number>> =>
    columnSums(site, await storedPiece(site, dataset, tableAsRead(dataset, name)));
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
  { unpivot, sheetColumn }: Pick<ReadOptions, "unpivot" | "sheetColumn"> = {},
  signal?: AbortSignal,
): Promise<StoredDataset> {
  const asked = recipeOf(dataset, table);
  const sheets = stackable(dataset, asked);
  const recipe = sheets.includes(asked) ? asked : (sheets[0] ?? asked);
  const [first] = sheets.flatMap(({ parts }) => parts);
  if (!first) throw badInput(msg("nothing-to-stack"));
  const plan = planOf(recipe);
  const part = {
    ...(plan.parts[0] ?? first),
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
    const taken = [...dataset.tables, ...dataset.meanings.tables]
      .map(({ name }) => name)
      .filter((name) => !replaced.includes(name));
    const built = withRows(
      await buildTable(site, {
        ...corrected(
          { ...plan, parts: [part] },
          { ...plan.options, unpivot: unpivot ?? plan.options.unpivot, sheetColumn },
        ),
        name: freeName(stemOf(part.original.name), taken),
        stacked: true,
        replaced: recipesOf(dataset)
          .filter(({ name }) => replaced.includes(name))
          .map(planOf),
      }),
    );
    built.recipe.notes.push(...summaries.map(({ name }) => msg("summary-sheet", { sheet: name })));
    return [built];
  }
  return publishVersion(dataset, { signal, replaced, undoable: "stack", build });
}

export function unstackSheets(dataset: StoredDataset, table: string, signal?: AbortSignal): Promise<StoredDataset> {
  const { replaced } = recipeOf(dataset, table);
  if (!replaced) throw badInput(msg("not-stacked"));
  return restore(dataset, table, replaced, signal);
}
