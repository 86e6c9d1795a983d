import { groupBy, sumOf, unique } from "@/lib/base/lists";
import { STORED_AS } from "@/lib/engines/duckdb/types";
import type { ColumnType } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { quoteName } from "@/lib/sql/quote";
import { checkWidth } from "../limits";
import type { Piece, PieceColumn } from "../load/load-sheet";
import type { Renames } from "../recipe";

/** Types of one family lose nothing in one column. */
export function familyOf(type: ColumnType): ColumnType {
  if (type === "integer") return "number";
  return type === "datetime" ? "date" : type;
}

/** The narrowest type that loses no value of any of these columns. */
export function commonType(columns: Pick<PieceColumn, "type" | "empty">[]): ColumnType {
  const types = unique(columns.filter(({ empty }) => !empty).map(({ type }) => type)).sort();
  const widened: Record<string, ColumnType> = { "integer,number": "number", "date,datetime": "datetime" };
  return types.length === 1 && types[0] ? types[0] : (widened[types.join()] ?? "text");
}

export function columnIn(columns: PieceColumn[], name: string): PieceColumn | undefined {
  return columns.find((column) => column.name.toLowerCase() === name.toLowerCase());
}

/** A column's cells as another type. */
export function castSql({ name }: PieceColumn, type: ColumnType): string {
  return `${quoteName(name)}::${STORED_AS[type]}`;
}

/** A piece's rows as these columns. */
export function selectAs(columns: PieceColumn[], piece: Piece): string {
  const own = new Map(piece.columns.map((column) => [column.name.toLowerCase(), column]));
  const cells = columns.map(({ name, type }) => {
    const column = own.get(name.toLowerCase());
    return `${column ? castSql(column, type) : `null::${STORED_AS[type]}`} as ${quoteName(name)}`;
  });
  return `select ${cells} from ${piece.table}`;
}

/** The rows of each piece in turn, with columns matched by name. `table` is a subquery. */
export function union(pieces: Piece[]): Piece {
  const alike = groupBy(
    pieces.flatMap(({ columns }) => columns),
    ({ name }) => name.toLowerCase(),
  );
  checkWidth(alike.length);
  const columns = alike.map((group): PieceColumn => {
    const type = commonType(group);
    const formats = unique(group.flatMap(({ format }) => (format ? JSON.stringify(format) : [])));
    const format = type !== "text" && formats.length === 1 ? group.find((column) => column.format)?.format : undefined;
    const unread = sumOf(group, (column) => column.unread ?? 0);
    return { name: group[0]?.name ?? "", type, format, empty: group.every(({ empty }) => empty), unread };
  });
  const selects = pieces.map((piece) => selectAs(columns, piece));
  const retyped = columns
    .filter(({ type }, at) => type === "text" && alike[at]?.some((column) => column.type !== "text" && !column.empty))
    .map(({ name }) => name);
  const notes = [
    ...pieces.flatMap((piece) => piece.notes),
    ...(retyped.length > 0 ? [msg("columns-assumed", { assumption: "types-differ", columns: retyped })] : []),
  ];
  return { table: `(${selects.join(" union all ")})`, columns, notes };
}

export function rename<P extends Piece>(piece: P, renames: Renames): P {
  const newName = (name: string): string => renames.find(({ from }) => from === name)?.to ?? name;
  const applied = renames.filter(({ from }) => piece.columns.some(({ name }) => name === from));
  if (applied.length === 0) return piece;
  const cells = piece.columns.map(({ name }) => `${quoteName(name)} as ${quoteName(newName(name))}`);
  return {
    ...piece,
    table: `(select ${cells} from ${piece.table})`,
    columns: piece.columns.map((column) => ({ ...column, name: newName(column.name) })),
    notes: [...piece.notes, msg("columns-mapped", { renames: applied })],
  };
}
