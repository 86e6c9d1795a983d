import { type Message, msg } from "@/lib/present/messages";
import { quoteText } from "@/lib/sql/quote";
import { headLength, type Sheet } from "../formats/sheet";
import type { Kind, Row } from "../layout/cell-kind";
import { footerLength } from "../layout/footer";
import type { AsideKind, AsideRows } from "../recipe";
import { EMPTY } from "../types/infer";
import { isFigure } from "../types/reading";
import { parseOdd } from "./odd-cells";
import { totalRows } from "./total-rows";
import { among, type Loaded, type LoadedColumn, ODD, rowidsWhere, rowNumber, rowsWhere } from "./typed-table";

const MOST_FOOTER_ROWS = 200;

function kindOfColumn(column: LoadedColumn): Kind {
  if (column.reading.format?.style === "duration") return "time";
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

/** Deletes the last rows that hold anything, and gives the number of rows before them. */
async function withoutLast({ shop, table }: Loaded, rows: number, blank: string): Promise<number> {
  const [end] = await shop.row(
    `select min(rowid) from (select rowid from ${table} where not (${blank}) order by rowid desc limit ${rows})`,
  );
  await shop.run(`delete from ${table} where rowid >= ${end}`);
  return Number(end);
}

/** Why each row went, by its number. `end` is the number after the table's last. */
export type Fates = { gone: Map<number, AsideKind | "blanks">; end: number };
type Choices = Pick<Sheet, "chosen" | "foreignRows" | "names"> & { keep: AsideKind[]; traced?: boolean };

/** Deletes the rows that are not data, except the kinds in `keep`. The user's word on a row goes before any evidence. */
export async function setAside(
  loaded: Loaded,
  allRows: number,
  { keep, chosen = new Map(), foreignRows, names, traced }: Choices,
): Promise<{ aside: AsideRows[]; notes: Message[]; fates: Fates }> {
  const { shop, table, columns } = loaded;
  const aside: AsideRows[] = [];
  const notes: Message[] = [];
  const valueless =
    columns.flatMap(({ sql, reading }) => (reading === EMPTY ? [] : `${sql} is null`)).join(" and ") || "true";
  const blank = `${valueless} and ${ODD} is null`;
  const chosenAs = (data: boolean): string =>
    among([...chosen].flatMap(([row, isData]) => (isData === data ? row - rowNumber(loaded, 0) : [])));
  const rowCount = foreignRows ? await withoutLast(loaded, foreignRows, blank) : allRows;

  const fates: Fates = { gone: new Map(), end: rowNumber(loaded, rowCount) };

  async function take(kind: AsideKind | "blanks", found: string | undefined): Promise<void> {
    if (!found || found === "false" || keep.includes(kind as AsideKind)) return;
    const condition = `(${found}) and not ${chosenAs(true)}`;
    const rows = await rowsWhere(loaded, condition);
    if (rows.count === 0) return;
    if (traced)
      for (const rowid of await rowidsWhere(loaded, condition)) fates.gone.set(rowNumber(loaded, rowid), kind);
    await shop.run(`delete from ${table} where ${condition}`);
    if (kind !== "blanks") aside.push({ kind, ...rows });
    // Blank lines after the last row are just how the file ends.
    const trailing = rows.rows[0] === rowNumber(loaded, rowCount - rows.count);
    if (kind !== "blanks" || !trailing) notes.push(msg("rows-set-aside", { kind, ...rows }));
  }
  async function remark(code: "totals-differ" | "totals-kept", condition: string): Promise<void> {
    const rows = await rowsWhere(loaded, `${condition} and not ${chosenAs(true)} and not ${chosenAs(false)}`);
    if (rows.count > 0) notes.push(msg(code, rows));
  }
  // Words alone in a row, in a column of numbers or dates.
  const wordsIn = (column: number): string | undefined =>
    loaded.layout.usual > 2 && columns[column] && columns[column].reading.type !== "text"
      ? `${valueless} and regexp_full_match(${ODD}, '${column}:"[^\\n]*\\pL{2}[^\\n]*\\n(-.*\\n)*')`
      : undefined;

  async function takeByEvidence(): Promise<void> {
    const footer = await footerCondition(loaded, rowCount);
    await take("blanks", blank);
    await take("footnotes", footer);
    const repeat = repeatCondition(loaded);
    if (repeat && (await rowsWhere(loaded, repeat)).count > 0) {
      await take("headings", titleCondition(loaded, repeat));
      await take("repeats", repeat);
    }
    await take("headings", wordsIn(0));
    if (!keep.includes("totals")) {
      const { totals, differing, kept } = await totalRows(loaded, rowCount);
      if (differing.length > 0) await remark("totals-differ", among(differing));
      await take("totals", among(totals));
      // A row that is described in full is a company named Total, and no sum gone wrong.
      const labels = columns.filter(({ reading }) => reading !== EMPTY && !isFigure(reading));
      const bare = labels.length > 2 ? labels.map(({ sql }) => `${sql} is null`).join(" or ") : "true";
      if (kept.length > 0) await remark("totals-kept", `${among(kept)} and (${bare})`);
    }
    // A new unit, beside the labels. It ends the parts of a total above it, so it stays until now.
    await take("headings", columns[0]?.reading.type === "text" ? wordsIn(1) : undefined);
  }

  if (!names) await takeByEvidence();
  // Last, since the file's totals count these rows.
  await take("chosen", chosenAs(false));
  return { aside, notes, fates };
}
