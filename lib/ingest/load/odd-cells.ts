import { sum, unique } from "@/lib/base/lists";
import type { SomeRows } from "@/lib/present/messages/ingest/wording";
import { LISTED_ROWS } from "../row-tally";
import { type Loaded, ODD, rowNumbersSql } from "./typed-table";

/** Equal cells of one column that its reading failed on. */
export type OddCell = SomeRows & { text: string };
/** `unlisted` counts the cells beyond the commonest. */
export type OddColumn = { cells: OddCell[]; unlisted: number };

const MOST_LISTED = 300;

function parseLine(line: string): { column: number; text: string } {
  const colon = line.indexOf(":");
  return { column: Number(line.slice(0, colon)), text: JSON.parse(line.slice(colon + 1)) };
}

/** One row's odd cells. */
export function parseOdd(odd: unknown): { column: number; text: string }[] {
  return typeof odd === "string"
    ? odd
        .split("\n")
        .filter((line) => /^\d/.test(line))
        .map(parseLine)
    : [];
}

/** By the column's index. */
export async function oddCells(loaded: Loaded): Promise<Map<number, OddColumn>> {
  const column = "partition by split_part(line, ':', 1)";
  const { rows } = await loaded.shop.run(`
    select line, count(*) as times, ${rowNumbersSql(loaded)}, sum(count(*)) over (${column})
    from (select rowid, unnest(string_split(${ODD}, chr(10))) as line from ${loaded.table} where ${ODD} is not null)
    where line <> '' group by line
    qualify row_number() over (${column} order by times desc, hash(line)) <= ${MOST_LISTED} order by min(rowid)`);
  const columns = new Map<number, OddColumn>();
  for (const [line, count, numbers, total] of rows) {
    const { column: index, text } = parseLine(String(line));
    const odd = columns.get(index) ?? { cells: [], unlisted: Number(total) };
    odd.cells.push({ text, count: Number(count), rows: JSON.parse(String(numbers)) });
    odd.unlisted -= Number(count);
    columns.set(index, odd);
  }
  return columns;
}

export function mergeCells(cells: OddCell[], unlisted = 0): SomeRows & { examples: string[] } {
  return {
    count: unlisted + sum(cells.map(({ count }) => count)),
    rows: unique(cells.flatMap(({ rows }) => rows))
      .sort((a, b) => a - b)
      .slice(0, LISTED_ROWS),
    examples: unique(cells.map(({ text }) => text.trim().slice(0, 40))).slice(0, 3),
  };
}
