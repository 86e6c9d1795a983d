import type { Message } from "@/lib/present/messages";
import { type Filter, type Plan, planSchema } from "@/lib/query/plan";
import type { ToolCall } from "@/lib/tools/tool";
import { analysisCall, type Earlier, employeeCall, READERS } from "./build/analysis";
import { Clause, compact, unique } from "./build/clause";
import { followUpPlan, isFollowUp, mergeFilters } from "./build/follow-up";
import { queryPlan } from "./build/query";
import { yesNoPlan } from "./build/yes-no";
import { FILTER_RULES } from "./grammar/filter-rules";
import { attempt, misplaced, type Unplanned } from "./grammar/halt";
import { MEASURE_RULES } from "./grammar/measure-rules";
import { NAME_RULES } from "./grammar/name-rules";
import { as, type Context, is, type Rules, rewrite } from "./grammar/rewrite";
import { TIME_RULES } from "./grammar/time-rules";
import type { Token } from "./read/token";
import type { Vocabulary } from "./read/vocabulary";
import { rejectUnknown } from "./unknown";

export type Planned = { kind: "calls"; calls: ToolCall[]; notes: Message[] } | Unplanned;

const AUXILIARY = /^(is|are|was|were|do|does|did|has|have)$/i;

function withoutFiller(tokens: Token[]): Token[] {
  let gap: string[] = [];
  return tokens.flatMap((word) => {
    if (is(word, "filler")) {
      gap.push(word.text.toLowerCase());
      return [];
    }
    const kept = { ...word, gap: gap.join(" ") };
    gap = [];
    return kept;
  });
}

function parse(tokens: Token[], context: Context): Clause {
  const apply = (words: Token[], rules: Rules): Token[] => rewrite(words, rules, context);
  const filtered = [NAME_RULES, TIME_RULES, FILTER_RULES].reduce(apply, withoutFiller(tokens));
  const rest = apply(
    filtered.filter((word) => !is(word, "filter")),
    MEASURE_RULES,
  );
  // A correlation that is to be drawn, or split by a category, is a scatter plot.
  const drawn = rest.some((word) => is(word, "plot|category|color|facet"));
  const phrases = rest.map((word) => (drawn && is(word, "tool:correlate") ? as("relation", word) : word));
  return new Clause(
    [...filtered.filter((word) => is(word, "filter")), ...phrases].sort((a, b) => a.start - b.start),
    context,
  );
}

/** Conditions that no row could meet together show that the words meant something else. */
function contradict(filters: Filter[]): boolean {
  const required = filters.filter(({ or }) => or === undefined);
  const clash = (a: Filter, b: Filter): boolean =>
    (/^(eq|period)$/.test(a.op) && a.op === b.op) ||
    (/^gt/.test(a.op) && /^lt/.test(b.op) && Number(a.value) > Number(b.value));
  return required.some((a) => required.some((b) => a !== b && a.column === b.column && clash(a, b)));
}

function queryCall(plan: Plan, clause: Clause, earlier: Earlier): ToolCall {
  const inherits = clause.has("they") && !clause.has("whole|all") && refersBack(clause);
  // Filters can be carried over, but not the rows that a ranking or another tool picked.
  if (
    inherits &&
    Object.keys(earlier).some((key) => /^(limit|nth|having|sql|min_salary|max_age|department)$/.test(key))
  )
    misplaced(clause.peek("they"));
  const filters = unique(mergeFilters(inherits ? earlier.filters : [], plan.filters));
  // "Makers with no jets" and "makers of A and B" are about sets of rows, which a filter on single rows can't say.
  const ofSets = clause.tokens.find((word) => is(word, "filter:list") || (word.lacks && is(word, "filter")));
  const overRows = plan.distinct || (plan.measures?.[0]?.fn === "count_distinct" && !plan.groupBy?.length);
  if (ofSets && overRows && plan.select?.[0] !== clause.context.vocabulary.label?.name) misplaced([ofSets]);
  const checked = planSchema.safeParse(compact({ ...plan, filters }));
  return checked.success && !contradict(filters) ? { tool: "query", args: checked.data } : misplaced([]);
}

/** "Their" in "list departments and their sizes" has its noun in the same clause. */
function refersBack({ tokens }: Clause): boolean {
  return !tokens
    .slice(
      0,
      tokens.findIndex((word) => is(word, "they")),
    )
    .some((word) => is(word, "rows|column"));
}

function callFor(clause: Clause, asksWhether: boolean, previous?: ToolCall): ToolCall {
  const earlier: Earlier = previous?.args ?? {};
  const [tool] = clause.peek("tool");
  const named = employeeCall(clause) ?? (tool && analysisCall(clause, tool, earlier));
  if (named) return named;
  if (asksWhether && !(clause.has("relation") && clause.peek("quantity").length === 2))
    return queryCall(yesNoPlan(clause), clause, earlier);
  if (!previous || !isFollowUp(clause)) return queryCall(queryPlan(clause), clause, earlier);
  if (previous.tool === "query") return queryCall(followUpPlan(clause, earlier), clause, {});
  const filters = clause.takeFilters();
  if (filters.length === 0 || !takesTable(previous)) misplaced([]);
  return { ...previous, args: { ...earlier, filters: mergeFilters(earlier.filters, filters) } };
}

/** Whether a tool has the arguments `table` and `filters`. */
export function takesTable({ tool }: ToolCall): boolean {
  return tool === "query" || Object.hasOwn(READERS, tool);
}

/** Splits at the ends of sentences. A sentence that asks nothing by itself ("Colour by region.") stays with the one before. */
function sentencesOf(tokens: Token[]): Token[][] {
  const asks = (words: Token[]): boolean =>
    words.some((word) => !is(word, "filler|count:many|respectively")) &&
    words.some((word) => is(word, "fn|count|most|many|common|top|tool|which|value|whether"));
  const sentences: Token[][] = [[]];
  for (const [i, word] of tokens.entries()) {
    const startsAnew = /^and$/i.test(tokens[i - 1]?.text ?? "") && /^(what|which|who|how|show|list)\b/i.test(word.text);
    if (is(word, "stop") || startsAnew) sentences.push([]);
    sentences.at(-1)?.push(is(word, "stop") ? { ...word, kind: "filler" } : word);
  }
  return sentences.reduce<Token[][]>((whole, sentence) => {
    const last = whole.at(-1);
    const lists = sentence.some((word) => is(word, "they")) && last?.some((word) => is(word, "count:many"));
    if (last && !lists && !(asks(last) && asks(sentence))) last.push(...sentence);
    else
      whole.push(
        sentence.slice(
          Math.max(
            0,
            sentence.findIndex((word) => !/^[.?!;。,]$/.test(word.text)),
          ),
        ),
      );
    return whole;
  }, []);
}

/** The planner proper: a pure function from a question's tokens to calls, a choice or a refusal. */
export function understand(tokens: Token[], vocabulary: Vocabulary, today: Date, previous?: ToolCall): Planned {
  return attempt((): Planned => {
    rejectUnknown(tokens, vocabulary);
    const context = { vocabulary, today, notes: tokens.flatMap(({ note }) => note ?? []) };
    const calls: ToolCall[] = [];
    for (const sentence of sentencesOf(tokens)) {
      const clause = parse(sentence, context);
      calls.push(
        callFor(clause, AUXILIARY.test(sentence[0]?.text ?? "") || clause.has("whether"), calls.at(-1) ?? previous),
      );
      clause.finish();
    }
    return { kind: "calls", calls: unique(calls), notes: unique(context.notes) };
  });
}
