import { LARGE_ROWS, type Column as Stored } from "@/lib/datasets/dataset";
import { countRows } from "@/lib/tree/expr";
import { type Rel, summarise } from "@/lib/tree/rel";
import { numbered, type Shortcuts, sampled, scanKept } from "./kept-tables";

// The tiles of a board share its filter, which stands next to the scan. The first tile to ask keeps the rows that pass
// it, and the others read only those.

/** Copying more of the rows would cost more than it saves. */
const MOST_SHARE = 1 / 8;
const MOST_SPARE_COLUMNS = 16;
const MOST_LABELS = 10_000;

/** What other tiles may well read. Identifiers and long lists of names are slow to copy, and seldom shown. */
function isLikelyRead({ type, profile }: Stored): boolean {
  return (type !== "text" && type !== "integer") || profile.distinct <= MOST_LABELS;
}

/** The `wanted` columns of a filtered table from kept rows, where a board's filter leaves few. */
export async function keptSlice(
  rel: Rel,
  wanted: Set<number>,
  { shelf, print, ask, context }: Shortcuts,
): Promise<Rel | undefined> {
  if (rel.kind !== "filter" || rel.input.kind !== "scan") return undefined;
  const { table, columns, position } = rel.input;
  if (position && wanted.has(position.id)) return undefined;
  const keyed = columns.map((column) => ({ column, key: column.name }));
  const read = keyed.filter(({ column }) => wanted.has(column.id));
  const rows = `slice ${print(summarise(rel, [], [countRows()]))}`;
  const fits = (held: string[]): boolean => read.every(({ key }) => held.includes(key));
  const found = await shelf.find(rows, fits);
  if (found || !context.onFilteredBoard) return found && scanKept(found, read);

  const [[passing, all] = []] = await ask(summarise(sampled(rel.input), [], [countRows(rel.test), countRows()]));
  const share = Number(passing) / Number(all);
  const isFew = share <= MOST_SHARE && share * table.rowCount < LARGE_ROWS;
  const stored = context.dataset.tables.find(({ name }) => name === table.name)?.columns ?? [];
  const likely = stored.filter(isLikelyRead).slice(0, MOST_SPARE_COLUMNS);
  const copied = keyed.filter((one) => read.includes(one) || likely.some(({ name }) => name === one.key));
  if (!isFew || !copied[0]) return undefined;
  const sql = print(
    numbered(
      rel,
      copied.map(({ column }) => column),
    ),
  );
  return scanKept(await shelf.keep(rows, fits, { columns: copied.map(({ key }) => key), sql }), read);
}
