import { range, unique } from "@/lib/base/lists";
import { unguarded } from "../types/spelling";
import { filledCount, isFilled, isYear, type Row } from "./cell-kind";
import type { Header } from "./header-rows";

const MOST_NAME_LENGTH = 200;

export function cleanName(text: string): string {
  const name = unguarded(text)
    .replace(/(?<=\p{Script=Han})\s*\n\s*(?=[\p{Script=Han}（(])/gu, "")
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
  return [...name].slice(0, MOST_NAME_LENGTH).join("");
}

/** A file's name without its ending. */
export function stemOf(fileName: string): string {
  return cleanName(fileName.replace(/(?<=.)\.[a-z][a-z\d]{0,6}(\.(gz|zip))?$/i, "")) || "data";
}

/** A group's name is written once, above its first member, and holds until the next group. */
function spread(levels: Row[], width: number): Row[] {
  const filled: Row[] = [];
  for (const [depth, level] of levels.entries()) {
    const row: Row = [];
    for (const column of range(width)) {
      const hasMembers = levels.slice(depth + 1).some((lower) => isFilled(lower[column]));
      const sameGroup = filled.every((upper) => upper[column] === upper[column - 1]);
      // A name with nothing below it spans rows, not columns.
      const leftIsGroup = levels
        .slice(depth + 1)
        .some((lower) => isFilled(lower[column - 1]) && lower[column - 1] !== level[column - 1]);
      const inherited = hasMembers && sameGroup && leftIsGroup ? row[column - 1] : "";
      row.push(cleanName(level[column] ?? "") || (inherited ?? ""));
    }
    filled.push(row);
  }
  return filled;
}

/** A lone unit below the first of several years holds for them all. */
function unitsOf(row: Row, names: string[]): Row {
  const first = row.findIndex(isFilled);
  const years = filledCount(row) === 1 && names.slice(first).every((name) => name === "" || isYear(name));
  return years ? names.map((_, column) => (column < first ? "" : (row[first] ?? ""))) : row;
}

/** A header that is the last of some comments has their mark too. "# of items" has no comment above it. */
function uncommented(head: Row[], index: number): Row {
  const row = head[index] ?? [];
  const commented = head[index - 1]?.[0]?.startsWith("#");
  return row.map((cell, column) => (commented && column === 0 ? cell.replace(/^#+\s*(?=\S)(?!of )/, "") : cell));
}

/** The names as the header writes them: "" where it has none. */
export function writtenNames(head: Row[], { levels, units }: Header, width: number): string[] {
  const rows = spread(
    levels.map((index) => uncommented(head, index)),
    width,
  );
  const names = range(width).map((column) => unique(rows.flatMap((row) => row[column] || [])).join(" "));
  const unitCells = unitsOf(head[units ?? -1] ?? [], names);
  return names.map((name, column) => {
    const unit = cleanName(unitCells[column] ?? "").replace(/^[[(（](.*)[\])）]$/, "$1");
    const namesItsRow = column === 0 && /^units?:?$/i.test(unit);
    return name && /[^-\s]/.test(unit) && unit !== name && !namesItsRow ? `${name} (${unit})` : name;
  });
}

/** Names that are all there and all different, whatever their case. A name that is already so never changes. */
export function distinctNames(written: string[]): string[] {
  const reserved = new Set(written.map((name) => name.toLowerCase()));
  const given = new Set<string>();
  return written.map((name, index) => {
    const stem = name || `Column ${index + 1}`;
    let free = stem;
    const taken = (): boolean => given.has(free.toLowerCase()) || (free !== name && reserved.has(free.toLowerCase()));
    for (let number = 2; taken(); number++) free = `${stem}_${number}`;
    given.add(free.toLowerCase());
    return free;
  });
}
