import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { range } from "@/lib/base/lists";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { quoteText } from "@/lib/sql/quote";
import { withRows } from "./build-table";
import { optionsOf } from "./file-options";
import { openFile } from "./formats/open-file";
import { cellName, type Sheet } from "./formats/sheet";
import { filledCount } from "./layout/cell-kind";
import { loadSheet, type Trace } from "./load/load-sheet";
import { onSite } from "./publish";
import type { AsideKind } from "./recipe";
import { recipeOf } from "./stored-tables";
import { tempTable, type Workshop } from "./workshop";

const PAGE_ROWS = 100;
const MOST_CELLS = 30;
const CELL_LENGTH = 100;

export const rowsQuery = z.object({
  /** Which of the table's sheets, counted from 0 through all its files. */
  source: z.coerce.number().int().min(0).default(0),
  from: z.coerce.number().int().min(1).default(1),
  find: z.string().trim().max(200).default(""),
  show: z.enum(["all", "aside"]).default("all"),
});
type RowsQuery = z.infer<typeof rowsQuery>;

/** `fixed` is the header and what stands above it; `extras` are rows between it and the data. */
export type FileRow = { row: number; cells: string[]; state: "data" | "fixed" | "extras" | AsideKind };
export type FileRows = {
  sources: { file: string; sheet: string; name: string }[];
  names: string[];
  rows: FileRow[];
  /** Where the next page starts. */
  next?: number;
};

function rowsAbove({ head }: Sheet, { layout }: Trace, { from, find, show }: RowsQuery): FileRow[] {
  return head.slice(0, layout.skip).flatMap((cells, index): FileRow[] => {
    const state = index < layout.fixed ? "fixed" : "extras";
    const found = filledCount(cells) > 0 && cells.join(" ").toLowerCase().includes(find.toLowerCase());
    return found && index + 1 >= from && (show === "all" || state === "extras")
      ? [{ row: index + 1, cells, state }]
      : [];
  });
}

async function rowsBelow(shop: Workshop, { layout, grid, gone, end }: Trace, query: RowsQuery): Promise<FileRow[]> {
  const cells = range(grid.width).map((column) => `coalesce(${cellName(column)}::varchar, '')`);
  const listed = (blank: boolean): string =>
    `n in (select unnest([${[...gone].flatMap(([row, kind]) => ((kind === "blanks") === blank ? row : []))}]::bigint[]))`;
  const conditions = [
    `n >= ${query.from} and n < ${end}`,
    query.show === "aside" ? listed(false) : `not ${listed(true)}`,
    ...(query.find ? [`contains(lower(concat_ws(' ', ${cells})), lower(${quoteText(query.find)}))`] : []),
  ];
  const { rows } =
    await shop.run(`select n, ${cells.slice(0, MOST_CELLS).map((cell) => `left(${cell}, ${CELL_LENGTH})`)}
    from (select row_number() over () + ${layout.skip} as n, * from ${grid.sql})
    where ${conditions.join(" and ")} order by n limit ${PAGE_ROWS + 1}`);
  return rows.map(([number, ...texts]) => {
    const kind = gone.get(Number(number));
    return { row: Number(number), cells: texts.map(String), state: !kind || kind === "blanks" ? "data" : kind };
  });
}

/** A page of a table's rows as its file has them, with what became of each. It reads the original again. */
export function fileRows(
  dataset: StoredDataset,
  table: string,
  query: RowsQuery,
  signal?: AbortSignal,
): Promise<FileRows> {
  const recipe = recipeOf(dataset, table);
  const all = recipe.parts.flatMap((part) => part.sheets.map((sheet) => ({ part, sheet })));
  const source = all[query.source];
  if (!source) throw badInput(msg("import-file-unknown"));
  const { part } = source;
  const options = optionsOf(recipe, part);
  return onSite(
    { id: dataset.id, signal },
    async (site) => {
      const sheet = withRows((await openFile(site, site.pathOf(part.original), options, [source.sheet]))[0]);
      const habits = (part.found ?? recipe.found).habits;
      const piece = await loadSheet({ shop: site, sheet, table: tempTable(), options, habits, traced: true });
      const trace = withRows(piece?.trace);
      const rows = [...rowsAbove(sheet, trace, query), ...(await rowsBelow(site, trace, query))];
      return {
        sources: all.map(({ part: { original }, sheet: name }) => ({ ...original, sheet: name })),
        names: range(Math.min(trace.grid.width, MOST_CELLS)).map((column) => trace.layout.names[column] ?? ""),
        rows: rows.slice(0, PAGE_ROWS).map((row) => ({ ...row, cells: row.cells.slice(0, MOST_CELLS) })),
        next: rows[PAGE_ROWS]?.row,
      };
    },
    (page) => page,
  );
}
