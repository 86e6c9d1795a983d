import { uniqueNamer } from "@/lib/base/free-name";
import type { Cell } from "@/lib/engines/engine";
import { type CellStyle, styleOf } from "@/lib/present/format";
import { type Message, msg } from "@/lib/present/messages";
import type { Heading } from "@/lib/present/messages/analysis/headings";
import type { Field } from "@/lib/query/bind/field";
import type { ComputedColumn } from "@/lib/results/result";

export type Style = Pick<ComputedColumn, "type" | "format">;
export const NUMBER: Style = { type: "number" };
export const INTEGER: Style = { type: "integer" };
export const TEXT: Style = { type: "text" };
export const PERCENT: Style = { type: "number", format: { style: "percent" } };

const SMALL_GROUP = 10;

/** A column of a tool's own, named alike in every language and headed in each. */
export function statColumn(name: Heading, { type, format }: Style = NUMBER): ComputedColumn {
  return {
    name,
    type,
    format,
    label: msg("stat-heading", { name }),
    pValue: ["p", "adjusted_p"].includes(name) || undefined,
  };
}

export function fieldColumn({ name, type, format, origin }: Field): ComputedColumn {
  return { name, type, format, source: origin?.column };
}

/** A user's column may have the name of one of ours. */
export function uniquelyNamed(columns: ComputedColumn[]): ComputedColumn[] {
  const unique = uniqueNamer();
  return columns.map((column) => ({ ...column, name: unique(column.name) }));
}

/** A test that can't be made gives no number, and JSON has no other way to say so. */
export function finite(value: number | null | undefined): number | null {
  return Number.isFinite(value) ? Number(value) : null;
}

export function figure(cell: Cell, style: CellStyle = NUMBER): Message {
  return msg("cell-text", { cells: [{ cell, style: styleOf(style) }] });
}

/** The size of a difference: between percentages, it is in points. */
export function difference(value: number, style: CellStyle): Message {
  return style.format?.style === "percent"
    ? msg("stat-points", { value })
    : figure(value, { type: style.type, format: style.format, source: style.source });
}

export function blankNotes(column: string, rows: number): Message[] {
  return rows > 0 ? [msg("blanks-left-out", { column, rows })] : [];
}

export function smallGroupNotes(groups: { name: Message; n: number }[]): Message[] {
  const small = groups.filter(({ n }) => n < SMALL_GROUP);
  const examples = small.slice(0, 3).map(({ name }) => name);
  return small.length > 0 ? [msg("small-groups", { groups: small.length, under: SMALL_GROUP, examples })] : [];
}

export function limitNotes(looked: number, columns: number): Message[] {
  return columns > looked ? [msg("stat-some-columns", { looked, columns })] : [];
}
