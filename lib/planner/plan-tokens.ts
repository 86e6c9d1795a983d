import { msg } from "@/lib/present/messages";
import type { ToolCall } from "@/lib/tools/tool";
import type { Token } from "./read/token";
import type { Vocabulary } from "./read/vocabulary";
import { type Planned, takesTable, understand } from "./understand";

export type Reading = { vocabulary: Vocabulary; tokens: Token[] };

const tableOf = (call?: ToolCall): unknown => (call?.args as { table?: unknown } | undefined)?.table;

/** Plans a question against each table, and takes the one that it fits. Where it fits several alike, the user picks. */
export function planTokens(readings: Reading[], today: Date, previous?: ToolCall): Planned {
  const earlierTable = tableOf(previous) ?? readings[0]?.vocabulary.table.name;
  const outcomes = readings.map(({ vocabulary, tokens }) => {
    const table = vocabulary.table.name;
    const planned = understand(tokens, vocabulary, today, table === earlierTable ? previous : undefined);
    if (planned.kind === "calls" && readings.length > 1) {
      planned.calls = planned.calls.map((call) =>
        takesTable(call) ? { ...call, args: { table, ...(call.args as object) } } : call,
      );
    }
    const count = (fits: (word: Token) => boolean): number => tokens.filter(fits).length;
    const named =
      count(({ kind, arg }) => kind === "rows" && arg === "") -
      count(({ fields }) => fields.some((field) => field.table !== table));
    const progress =
      { calls: 2000, choice: 1000, refusal: 0 }[planned.kind] - 10 * count(({ kind }) => kind === "unknown");
    return { table, planned, score: progress + named + (previous && table === earlierTable ? 0.5 : 0) };
  });
  const [best, ...others] = outcomes.sort((a, b) => b.score - a.score);
  if (!best) return { kind: "refusal", message: msg("planner-vague"), unknown: [] };
  const options = [best, ...others].flatMap(({ table, planned, score }) =>
    planned.kind === "calls" && score === best.score
      ? { label: msg("planner-option", { column: table }), calls: planned.calls }
      : [],
  );
  if (options.length < 2) return best.planned;
  return { kind: "choice", choice: { prompt: msg("planner-which-table"), options } };
}
