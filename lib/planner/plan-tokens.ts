import { count } from "@/lib/base/lists";
import type { Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { type Planned, refusal, whichTable } from "@/lib/tools/asking/planned";
import { ABSENT, as, contextOf, is, type Setting } from "./grammar/rewrite";
import { withOffer } from "./offers";
import type { Lexed } from "./read/lexer";
import { type Token, within } from "./read/token";
import { understand } from "./understand";

/** The words that name something in this table, as another table's reading would have them. */
function namesIn({ vocabulary: { table }, tokens }: Lexed): Token[] {
  const isOwn = ({ fields, values }: Token): boolean =>
    [...fields, ...values.map(({ field }) => field)].every((one) => one.table === table.name);
  const sortOf = ({ kind, thing }: Token): string => (kind === "rows" && thing ? "column" : kind);
  const names = tokens.filter((word) => is(word, "column:|event|value|rows:|whole:table") && isOwn(word));
  return names.map((word) => as("elsewhere", word, { arg: sortOf(word), table: table.name }));
}

/** Marks the words that name something in another table, where this one has no better reading of them. */
function withOtherTables({ tokens }: Lexed, names: Token[]): Token[] {
  return names.reduce((all, name) => {
    const covered = all.filter(({ start, end }) => start < name.end && end > name.start);
    const [first] = covered;
    const weak = covered.length > 1 || (first && is(first, "unknown|rows:guessed|generic:value|attribute"));
    const yields = first && weak && covered.every((word) => within(word, name));
    return yields ? all.toSpliced(all.indexOf(first), covered.length, name) : all;
  }, tokens);
}

/** Plans a question against each table, and takes the one that it fits. With `callsOnly`, a refusal has no offer. */
export function planTokens(lexed: Lexed[], { previous, ...setting }: Setting, callsOnly = false): Planned {
  const earlier = previous?.args as (Plan & { steps?: Plan[] }) | undefined;
  const usual = previous?.tool === "query" ? lexed[0]?.vocabulary.table.name : undefined;
  const earlierTable = earlier?.steps?.[0] ? earlier.steps[0].table : (earlier?.table ?? usual);
  const names = lexed.map(namesIn);
  const outcomes = lexed.map((own, place) => {
    const { vocabulary } = own;
    const table = vocabulary.table.name;
    const tokens = withOtherTables(own, names.toSpliced(place, 1).flat());
    // SQL and analyses of several tables go on with whichever table has the words.
    const follows = table === earlierTable || !earlierTable ? previous : undefined;
    const context = contextOf(vocabulary, { ...setting, previous: follows });
    const planned = understand(tokens, context);
    const named =
      count(tokens, (word) => is(word, "rows:")) -
      count(tokens, ({ fields }) => fields.some((field) => field.table !== table));
    const progress = { calls: 2000, choice: 1000, refusal: 0 }[planned.kind];
    // "And for Spain?" is no question of its own, though another table has the countries.
    const leans = is(tokens[0] ?? ABSENT, "and|only") || tokens.some((word) => is(word, "follow"));
    const strays = previous && !follows && leans && !tokens.some((word) => is(word, "rows|count|quantity|which"));
    // A saved result often has its source's columns, and is meant only where it fits better.
    const leaning = (follows ? 0.5 : strays ? -2500 : 0) - (vocabulary.table.saved ? 0.25 : 0);
    // An analysis that precedes a plain query does so on any table: "actual vs target" is not about the targets alone.
    const tool = planned.kind === "calls" && planned.calls.at(-1)?.tool;
    const preferred = tool !== "query" && vocabulary.askings.some((one) => one.precedes && one.tool === tool) ? 500 : 0;
    const score = preferred + progress - 10 * count(tokens, (word) => is(word, "unknown|elsewhere")) + named + leaning;
    return { table, tokens, context, planned, score };
  });
  const [best] = outcomes.sort((a, b) => b.score - a.score);
  if (!best) return refusal(msg("planner-vague"));
  if (best.planned.kind === "refusal") return callsOnly ? best.planned : withOffer(best.planned, outcomes);
  return whichTable(outcomes.filter(({ score }) => score === best.score)) ?? best.planned;
}
