import { groupBy } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import { isMissing, tidy } from "../types/spelling";
import { mergeCells, type OddColumn } from "./odd-cells";
import { type Guess, straysOf } from "./settle-types";

/** What was assumed of the columns, and which of their cells became blanks. */
export function columnNotes(guesses: Guess[], odd: Map<number, OddColumn>): Message[] {
  const assumed = guesses.flatMap(({ reading, context }) =>
    (reading.assumptions ?? []).map((assumption) => ({ assumption, name: context.name })),
  );
  const notes = groupBy(assumed, ({ assumption }) => assumption).flatMap((group) =>
    group[0] ? msg("columns-assumed", { assumption: group[0].assumption, columns: group.map(({ name }) => name) }) : [],
  );
  const failing = guesses.flatMap(({ reading, context }, index) => {
    const column = odd.get(index);
    return column ? { ...column, name: context.name, type: reading.type } : [];
  });
  for (const column of failing) {
    const strays = straysOf(column);
    if (strays.length > 0)
      notes.push(
        msg("cells-unreadable", { column: column.name, type: column.type, ...mergeCells(strays, column.unlisted) }),
      );
  }
  const marked = failing
    .map(({ name, cells }) => ({ name, cells: cells.filter(({ text }) => isMissing(tidy(text))) }))
    .filter(({ cells }) => cells.length > 0);
  if (marked.length > 0) {
    notes.push(
      msg("cells-missing", {
        columns: marked.map(({ name }) => name),
        ...mergeCells(marked.flatMap(({ cells }) => cells)),
      }),
    );
  }
  return notes;
}

/** `written` are the file's own names, where it has a header. */
export function nameNotes(names: string[], written: string[] | undefined, dropped: number[]): Message[] {
  const changed = names.filter((name, index) => written && name !== (written[index] ?? "") && !dropped.includes(index));
  const last = names.findLastIndex((_, index) => !dropped.includes(index));
  // Separators at the end of each line make empty columns that nobody sees.
  const inner = dropped.filter((index) => index < last);
  return [
    ...(changed.length > 0 ? [msg("columns-named", { columns: changed })] : []),
    ...(inner.length > 0 ? [msg("columns-empty", { places: inner.map((index) => index + 1) })] : []),
  ];
}
