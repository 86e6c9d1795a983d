import { MOST_ROW_BYTES } from "../limits";
import type { Dialect } from "./records";

/** With fewer columns, the lines of a cell that is cut short could pass for whole rows. */
const FEWEST_COLUMNS = 4;

function quoteLiterally(cells: string[]): string[] {
  const lastClosed = cells.findLastIndex((cell) => /(?<!^)"\s*$/.test(cell));
  return cells.map((cell, at) => (at > lastClosed && cell.startsWith('"') ? `"${cell.replaceAll('"', '""')}"` : cell));
}

/** The text with each quote that is left open made a plain character, where its line and the next are whole rows. */
export async function* withoutStrayQuotes(
  text: AsyncIterable<string>,
  { separator }: Dialect,
  width: number,
): AsyncIterable<string> {
  const widthOf = (line: string): number => line.split(separator).length;
  function mended(line: string, next = ""): string {
    if (!line.includes('"') || width < FEWEST_COLUMNS || widthOf(line) !== width || widthOf(next) < width) return line;
    const cells = line.replace(/[\r\n]+$/, "");
    return quoteLiterally(cells.split(separator)).join(separator) + line.slice(cells.length);
  }
  let held = "";
  const mendedLines = (lines: string[]): string[] => lines.map((line, at) => mended(line, lines[at + 1]));
  for await (const chunk of text) {
    const lines = (held + chunk).split(/(?<=\n)/);
    // The last line may be unfinished, and the one before it is judged by it.
    const ready = held.length > MOST_ROW_BYTES ? lines.length : Math.max(0, lines.length - 2);
    held = lines.slice(ready).join("");
    yield mendedLines(lines).slice(0, ready).join("");
  }
  yield mendedLines(held.split(/(?<=\n)/)).join("");
}
