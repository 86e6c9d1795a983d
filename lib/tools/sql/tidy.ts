import { unique } from "@/lib/base/lists";

// Two things that DuckDB runs but can't show us as one tree. What comes out of here is still parsed and guarded.

export type Token = { word: string; start: number; end: number; depth: number };

const TOKEN = /--[^\n]*|\/\*.*?(?:\*\/|$)|'[^']*'?|"[^"]*"?|\$\$.*?(?:\$\$|$)|[\p{L}\p{N}_]+|\S/gsu;
const DUMMY_LIST = " in (0) ";
const AFTER_PIVOT_COLUMNS = ["using", "group", "order", "limit", "join", ";"];
const MOST_PIVOTS = 20;

/** Without comments. A bracket has the depth of what surrounds it. */
export function tokensOf(sql: string): Token[] {
  let depth = 0;
  return [...sql.matchAll(TOKEN)].flatMap(({ 0: text, index: start }) => {
    if (/^(--|\/\*)/.test(text)) return [];
    if (text === ")") depth--;
    return { word: text.toLowerCase(), start, end: start + text.length, depth: text === "(" ? depth++ : depth };
  });
}

/** A statement goes into a subquery, where a semicolon before or after it would be an error. */
export function withoutSemicolons(sql: string): string {
  const tokens = tokensOf(sql);
  const isText = ({ word }: Token): boolean => word !== ";";
  const [before, after] = [tokens[tokens.findIndex(isText) - 1], tokens[tokens.findLastIndex(isText) + 1]];
  return sql.slice(before ? before.end : 0, after?.start).trim();
}

/** Where each column after a PIVOT's ON ends without a list of values. */
function openColumns([pivot, ...following]: Token[]): number[] {
  const places: number[] = [];
  let column: "ahead" | "open" | "listed" = "ahead";
  let end = 0;
  for (const { word, depth, ...token } of [...following, { word: "", start: 0, end: 0, depth: -1 }]) {
    const deeper = depth - (pivot?.depth ?? 0);
    const last = deeper < 0 || (deeper === 0 && AFTER_PIVOT_COLUMNS.includes(word));
    if (column === "open" && (last || (deeper === 0 && word === ","))) places.push(end);
    if (last) break;
    end = token.end;
    if (deeper > 0) continue;
    if (word === "on" || (word === "," && column !== "ahead")) column = "open";
    else if (word === "in" && column === "open") column = "listed";
  }
  return places;
}

/**
 * A PIVOT that takes its values from the rows has no tree, so `listed` is the statement with a dummy list for each.
 * `placeOf` takes a byte's place in that back to its place in the statement.
 */
export function withPivotLists(sql: string): { listed: string; placeOf(byte: number): number } {
  const tokens = tokensOf(sql);
  const found = tokens
    .flatMap(({ word }, at) => (word === "pivot" ? at : []))
    .slice(0, MOST_PIVOTS)
    .flatMap((at) => openColumns(tokens.slice(at)));
  // The guard sees `listed` and the engine runs `sql`, so a list must never split a lexeme, such as a $tag$.
  const places = unique(found)
    .filter((place) => /^[ \t\r\n,);]?$/.test(sql.charAt(place)))
    .sort((a, b) => a - b);
  const added = places.map((place, at) => Buffer.byteLength(sql.slice(0, place)) + at * DUMMY_LIST.length);
  return {
    listed: [0, ...places].map((from, at) => sql.slice(from, places[at])).join(DUMMY_LIST),
    placeOf: (byte) => byte - DUMMY_LIST.length * added.filter((place) => place < byte).length,
  };
}
