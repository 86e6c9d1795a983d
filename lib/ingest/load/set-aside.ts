import { quoteText } from "@/lib/engines/sql-text";
import { type Message, msg } from "@/lib/present/messages";
import { headLength } from "../formats/sheet";
import type { Kind, Row } from "../layout/cell-kind";
import { footerLength } from "../layout/footer";
import { opensPivotTable } from "../layout/words";
import type { AsideKind, AsideRows } from "../recipe";
import { EMPTY } from "../types/infer";
import { isFigure } from "../types/reading";
import { parseOdd } from "./odd-cells";
import { totalRows } from "./total-rows";
import { type Loaded, type LoadedColumn, ODD, rowNumber, rowsWhere } from "./typed-table";

const MOST_FOOTER_ROWS = 200;
/** A table that has totals shows some near its start or its end, so a long clean one is not searched. */
const TELLTALE_ROWS = 20_000;

const among = (rowids: number[]): string => `rowid in (select unnest(string_split('${rowids}', ','))::bigint)`;

function kindOfColumn(column: LoadedColumn): Kind {
  if (isFigure(column.reading)) return "number";
  if (column.reading.type === "boolean") return "boolean";
  return column.reading.type === "text" ? "text" : "date";
}

async function footerCondition(
  { shop, table, columns, layout }: Loaded,
  rowCount: number,
): Promise<string | undefined> {
  const from = rowCount - Math.min(MOST_FOOTER_ROWS, headLength(columns.length));
  const { rows } = await shop.run(
    `select ${ODD}, ${columns.map(({ sql }) => sql)} from ${table} where rowid >= ${from}`,
  );
  const tail = rows.map(([odd, ...cells]): Row => {
    const row = cells.map((cell) => String(cell ?? ""));
    for (const { column, text } of parseOdd(odd)) row[column] = text;
    return row;
  });
  const length = footerLength(tail, { kinds: columns.map(kindOfColumn), usual: layout.usual });
  return length > 0 ? `rowid >= ${rowCount - length}` : undefined;
}

/** A header that comes again, as on each page of a report. */
function repeatCondition({ columns, layout }: Loaded): string | undefined {
  const repeats = layout.headerRows.map((row) =>
    columns.flatMap(({ sql, reading }, index) => {
      const name = row[index] ?? "";
      if (name.trim() === "" || index >= 20) return [];
      if (reading.infallible) return `${sql} = ${quoteText(name.trim())}`;
      return /^\d+$/.test(name) ? [] : `contains(${ODD}, '${index}:' || to_json(${quoteText(name)})::varchar)`;
    }),
  );
  const telling = repeats.filter((tests) => tests.length > 1);
  return telling.length > 0 ? telling.map((tests) => `(${tests.join(" and ")})`).join(" or ") : undefined;
}

/** A label alone, between an empty row (deleted by now) and a header that comes again. */
function titleCondition({ table, columns: [first, ...others] }: Loaded, repeat: string): string | undefined {
  if (first?.reading.type !== "text") return undefined;
  return [
    ...others.map(({ sql }) => `${sql} is null`),
    `rowid in (select unnest([rowid - 1, rowid - 2]) from ${table} where ${repeat})`,
    `rowid - 1 not in (select rowid from ${table})`,
    `not coalesce(${repeat}, false)`,
  ].join(" and ");
}

/** Deletes the rows that are not data, except the kinds in `keep`. */
export async function setAside(
  loaded: Loaded,
  rowCount: number,
  keep: AsideKind[],
): Promise<{ aside: AsideRows[]; notes: Message[] }> {
  const { shop, table, columns } = loaded;
  const aside: AsideRows[] = [];
  const notes: Message[] = [];
  const valueless =
    columns.flatMap(({ sql, reading }) => (reading === EMPTY ? [] : `${sql} is null`)).join(" and ") || "true";
  async function take(kind: AsideKind | "blanks", condition: string | undefined): Promise<void> {
    if (!condition || keep.includes(kind as AsideKind)) return;
    const rows = await rowsWhere(loaded, condition);
    if (rows.count === 0) return;
    await shop.run(`delete from ${table} where ${condition}`);
    if (kind !== "blanks") aside.push({ kind, ...rows });
    // Blank lines after the last row are just how the file ends.
    const trailing = rows.rows[0] === rowNumber(loaded, rowCount - rows.count);
    if (kind !== "blanks" || !trailing) notes.push(msg("rows-set-aside", { kind, ...rows }));
  }

  const footer = await footerCondition(loaded, rowCount);
  await take("blanks", `${valueless} and ${ODD} is null`);
  await take("footnotes", footer);
  const repeat = repeatCondition(loaded);
  if (repeat && (await rowsWhere(loaded, repeat)).count > 0) {
    await take("headings", titleCondition(loaded, repeat));
    await take("repeats", repeat);
  }
  // Words alone in a row, in a column of numbers or dates.
  const wordsIn = (column: number): string | undefined =>
    loaded.layout.usual > 2 && columns[column] && columns[column].reading.type !== "text"
      ? `${valueless} and regexp_full_match(${ODD}, '${column}:"[^\\n]*\\pL{2}[^\\n]*\\n(-.*\\n)*')`
      : undefined;
  await take("headings", wordsIn(0));
  const { totals, doubtful } = keep.includes("totals")
    ? { totals: [], doubtful: [] }
    : await totalRows(loaded, `rowid < ${TELLTALE_ROWS} or rowid >= ${rowCount - TELLTALE_ROWS}`);
  // A pivot table's totals may be averages or maxima, which no sum bears out.
  if (opensPivotTable(loaded.layout.names.find(Boolean) ?? "")) totals.push(...doubtful.splice(0));
  if (totals.length > 0) await take("totals", among(totals));
  // A new unit, beside the labels. It ends the parts of a total above it, so it stays until now.
  await take("headings", columns[0]?.reading.type === "text" ? wordsIn(1) : undefined);
  if (doubtful.length > 0) {
    // A row that is described in full is a company named Total, and no sum gone wrong.
    const labels = columns.filter(({ reading }) => reading !== EMPTY && !isFigure(reading));
    const bare = labels.length > 2 ? labels.map(({ sql }) => `${sql} is null`).join(" or ") : "true";
    const kept = await rowsWhere(loaded, `${among(doubtful)} and (${bare})`);
    if (kept.count > 0) notes.push(msg("totals-kept", kept));
  }
  return { aside, notes };
}
