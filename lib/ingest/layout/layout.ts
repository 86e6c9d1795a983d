import { commonest, range } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import { SPACES } from "../formats/records";
import type { Sheet } from "../formats/sheet";
import type { ReadOptions } from "../recipe";
import { someRows } from "../row-tally";
import { bodyOf, filledCount, isFilled, type Row, usedLength } from "./cell-kind";
import { cleanName, writtenNames } from "./column-names";
import { findHeader } from "./find-header";
import { footerLength } from "./footer";
import { skipsRowNames } from "./header-evidence";
import { mentionsTotal } from "./words";

/** Where the table lies in a sheet. */
export type Layout = {
  /** How many rows come before the data. */
  skip: number;
  /** How many of those hold the names or stand above them, so that they can't be data. */
  fixed: number;
  /** As the file writes them: "" where it has none. */
  names: string[];
  /** The rows that hold the names, in case they come again further down. */
  headerRows: Row[];
  /** Counted from 1, or 0 for none. */
  headerRow?: number;
  /** A row has at least `least` cells and at most `most`, or it is uneven. */
  lengths: { least: number; most: number };
  /** How many cells a row usually fills. */
  usual: number;
  /** Rows to guess types from: data, and nothing that may prove to be a total or a note. */
  sample: Row[];
  /** All the text above the header. */
  title: string;
  notes: Message[];
};

export function layoutOf({ name, head, names, separator, chosen }: Sheet, options: ReadOptions): Layout {
  if (names) {
    const lengths = { least: 0, most: names.length };
    return {
      skip: 0,
      fixed: 0,
      names: names.map(cleanName),
      headerRows: [],
      lengths,
      usual: names.length,
      sample: head,
      title: "",
      notes: [],
    };
  }
  const body = bodyOf(head);
  const header = findHeader(head, body, options, name);
  const { top, levels } = header;
  // The user may bring back a row that was taken for units or descriptions, or for a title where there is no header.
  const free = (levels.at(-1) ?? -1) + 1;
  const start = range(Math.max(0, header.start - free), free).find((index) => chosen?.get(index + 1)) ?? header.start;
  // Between spaces a cell can't be empty, so a shorter row does not say which columns its units belong to.
  const units =
    (separator === SPACES && head[header.units ?? -1]?.length !== head[top]?.length) || Number(header.units) >= start
      ? undefined
      : header.units;
  const headerRows = head.slice(top, start);
  const rest = head.slice(start);
  const repeats = new Set(headerRows.map((row) => row.join()));
  const rows = rest.slice(0, rest.length - footerLength(rest, body)).filter((row) => !repeats.has(row.join()));
  const refused = new Set([...(chosen ?? [])].flatMap(([number, keep]) => (keep ? [] : [head[number - 1]])));
  const plain = rows.filter(
    (row) => !refused.has(row) && !row.slice(0, 6).some(mentionsTotal) && (filledCount(row) > 1 || body.usual < 3),
  );

  const shifted = levels.length === 1 && units === undefined && skipsRowNames(head[top] ?? [], rows);
  const named = shifted ? head.map((row, index) => (index === top ? ["", ...row] : row)) : head;
  const written = writtenNames(named, { ...header, units }, body.kinds.length);
  const typical = commonest(rows.map((row) => row.length)) ?? 0;
  const lengths =
    levels.length > 0
      ? { least: usedLength(written), most: Math.max(0, ...named.slice(top, start).map((row) => row.length)) }
      : { least: Math.min(typical, body.kinds.length), most: typical };

  const hasText = (index: number): boolean => filledCount(head[index] ?? []) > 0;
  const titles = range(Math.min(top, start)).filter(hasText);
  const extras = range(Math.max(0, start - top), top).filter(
    (index) => !levels.includes(index) && index !== units && hasText(index),
  );
  const numbered = (indexes: number[]): ReturnType<typeof someRows> => someRows(indexes.map((index) => index + 1));
  const notes = [
    header.unproven === true && msg("header-unproven", { row: top + 1 }),
    titles.length > 0 && msg("title-rows", numbered(titles)),
    levels.length === 0 && msg("no-header", {}),
    levels.length > 1 && msg("header-joined", numbered(levels)),
    shifted && msg("header-shifted", {}),
    units !== undefined && msg("units-row", { row: units + 1 }),
    extras.length > 0 && msg("header-extras", numbered(extras)),
  ];
  return {
    skip: start,
    fixed: free,
    names: written,
    headerRows,
    headerRow: levels.length > 0 ? top + 1 : 0,
    lengths,
    usual: body.usual,
    sample: plain.length > 0 ? plain : rows,
    title: head.slice(0, top).flat().filter(isFilled).join(" "),
    notes: notes.filter((note) => note !== false),
  };
}
