import { groupBy, unique } from "@/lib/base/lists";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/query/context";
import { matchValues } from "@/lib/query/resolve/values";
import { quoteText } from "@/lib/sql/quote";
import type { Literal } from "./comparisons";

/** Each literal with the ways in which its column spells it. A list is the values of one comparison. */
async function withSpellings(lists: Literal[][], context: RunContext): Promise<(Literal & { spellings: string[] })[]> {
  const spelled = new Map<number, Literal & { spellings: string[] }>();
  for (const list of lists.flatMap((some) => groupBy(some, ({ origin }) => JSON.stringify(origin)))) {
    const matches = await matchValues(
      context,
      (list[0] as Literal).origin,
      list.map(({ text }) => text),
    );
    for (const [at, literal] of list.entries()) {
      spelled.set(literal.start, { ...literal, spellings: unique(matches[at]?.map(literal.shape) ?? []) });
    }
  }
  return [...spelled.values()];
}

/** Spells each literal as its column does, or asks the user to pick: a silent zero is a wrong answer. */
export async function respell(
  sql: string,
  lists: Literal[][],
  context: RunContext,
): Promise<{ sql: string; notes: Message[] }> {
  let bytes = Buffer.from(sql);
  const notes: Message[] = [];
  const spelled = await withSpellings(lists, context);
  // From the end, so that a change moves none of the places still to come.
  for (const { origin, text, start, end, spellings } of spelled.sort((a, b) => b.start - a.start)) {
    if (spellings.length === 0) notes.unshift(msg("values-not-found", { column: origin.column, typed: [text] }));
    const used = spellings.includes(text) ? text : (spellings[0] ?? text);
    const others = spellings.filter((spelling) => spelling !== used).slice(0, 5);
    if (others.length > 0) notes.unshift(msg("sql-other-spellings", { column: origin.column, used, others }));
    if (used === text) continue;
    notes.unshift(msg("value-read-as", { typed: text, column: origin.column, values: [used] }));
    bytes = Buffer.concat([bytes.subarray(0, start), Buffer.from(quoteText(used)), bytes.subarray(end)]);
  }
  return { sql: bytes.toString(), notes };
}
