import { kindOf, type Row } from "../../layout/cell-kind";
import type { Archive } from "../archive";

/** Rows count from 1 and columns from 0. */
type Merge = { column: number; top: number; bottom: number; text?: string };

/** The column, from 0, of a reference such as AB12. */
export function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at++) column = column * 26 + reference.charCodeAt(at) - 64;
  return column - 1;
}

/** Merged ranges are listed after the cells, so they take a pass of their own, which needs no XML parser. */
export async function readMerges(archive: Archive, part: string): Promise<Merge[]> {
  const merges: Merge[] = [];
  let rest = "";
  for await (const piece of archive.text(part)) {
    const text = rest + piece;
    const end = text.lastIndexOf(">") + 1;
    rest = text.slice(end).slice(-200);
    for (const [, letters = "", top, bottom] of text
      .slice(0, end)
      .matchAll(/mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)/g)) {
      if (top !== bottom) merges.push({ column: columnOf(letters), top: Number(top), bottom: Number(bottom) });
    }
  }
  return merges;
}

/** A label belongs to each row that it spans. An amount does not: repeating it would count it twice. */
function isLabel(text: string, column: number): boolean {
  return kindOf(text) !== "number" || column === 0 || /^(0\d+|(19|20)\d\d|\d{9,})$/.test(text);
}

/** Gives a function that copies merged labels down into each row, taken in order, and says whether it did. */
export function mergeFiller(merges: Merge[]): (row: Row, rowNumber: number) => boolean {
  const waiting = merges.toSorted((a, b) => b.top - a.top);
  let open: Merge[] = [];
  return (row, rowNumber) => {
    open = open.filter(({ bottom }) => bottom >= rowNumber);
    const copied = open.length > 0;
    for (const { column, text = "" } of open) {
      while (row.length <= column) row.push("");
      row[column] ||= text;
    }
    for (let next = waiting.at(-1); next && next.top <= rowNumber; next = waiting.at(-1)) {
      waiting.pop();
      const text = row[next.column];
      if (text && isLabel(text, next.column)) open.push({ ...next, text });
    }
    return copied;
  };
}
