import { unique } from "@/lib/base/lists";
import type { ColumnRef } from "@/lib/datasets/meanings";
import { quoteText } from "@/lib/engines/sql-text";
import { type Message, msg } from "@/lib/present/messages";
import { matchValues } from "@/lib/query/filters/values";
import type { RunContext } from "../tool";
import type { Literal } from "./comparisons";

/** Each literal with the ways in which its column spells it, from one look at each column. */
async function withSpellings(literals: Literal[], context: RunContext): Promise<(Literal & { spellings: string[] })[]> {
  const byColumn = new Map<ColumnRef, Literal[]>();
  for (const literal of literals) byColumn.set(literal.origin, [...(byColumn.get(literal.origin) ?? []), literal]);
  const spelled = [];
  for (const [origin, some] of byColumn) {
    const matches = await matchValues(
      context,
      origin,
      some.map(({ text }) => text),
    );
    for (const [at, literal] of some.entries()) {
      spelled.push({
        ...literal,
        spellings: unique(matches[at]?.map(literal.shape) ?? []),
      });
    }
  }
  return spelled;
}

/** Spells each literal as its column does, or asks the user to pick: a silent zero is a wrong answer. */
export async function respell(
  sql: string,
  literals: Literal[],
  context: RunContext,
): Promise<{ sql: string; notes: Message[] }> {
  let bytes = Buffer.from(sql);
  const notes: Message[] = [];
  const places = new Map(literals.map((literal) => [literal.start, literal]));
  const spelled = await withSpellings([...places.values()], context);
  // From the end, so that a change moves none of the places still to come.
  for (const { origin, text, start, end, spellings } of spelled.sort((a, b) => b.start - a.start)) {
    const used = spellings.includes(text) ? text : (spellings[0] ?? text);
    const others = spellings.filter((spelling) => spelling !== used).slice(0, 5);
    if (others.length > 0) notes.unshift(msg("sql-other-spellings", { column: origin.column, used, others }));
    if (used === text) continue;
    notes.unshift(msg("value-read-as", { typed: text, column: origin.column, values: [used] }));
    bytes = Buffer.concat([bytes.subarray(0, start), Buffer.from(quoteText(used)), bytes.subarray(end)]);
  }
  return { sql: bytes.toString(), notes };
}
