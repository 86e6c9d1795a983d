import type { Message } from "@/lib/present/messages";
import { type Plan, planSchema } from "@/lib/query/plan";
import type { ToolCall } from "@/lib/tools/tool";
import { analysisCall } from "./build/analysis";
import { Clause, compact, unique } from "./build/clause";
import { followUpPlan, isFollowUp, mergeFilters } from "./build/follow-up";
import { queryPlan } from "./build/query";
import { yesNoPlan } from "./build/yes-no";
import { FILTER_RULES } from "./grammar/filter-rules";
import { attempt, misplaced, type Unplanned } from "./grammar/halt";
import { MEASURE_RULES } from "./grammar/measure-rules";
import { NAME_RULES } from "./grammar/name-rules";
import { type Context, is, rewrite } from "./grammar/rewrite";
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
  const filtered = rewrite(withoutFiller(tokens), [...NAME_RULES, ...TIME_RULES, ...FILTER_RULES], context);
  const filters = filtered.filter((word) => is(word, "filter"));
  const rest = rewrite(
    filtered.filter((word) => !is(word, "filter")),
    MEASURE_RULES,
    context,
  );
  return new Clause(
    [...filters, ...rest].sort((a, b) => a.start - b.start),
    context,
  );
}

function callFor(tokens: Token[], context: Context, previous?: ToolCall): ToolCall {
  const clause = parse(tokens, context);
  const earlier = (previous?.args ?? {}) as Plan & { measure?: NonNullable<Plan["measures"]>[number] };
  const query = (plan: Plan): ToolCall => {
    const filters =
      clause.has("they") && !clause.has("whole") ? mergeFilters(earlier.filters, plan.filters) : plan.filters;
    const checked = planSchema.safeParse(compact({ ...plan, filters: filters && unique(filters) }));
    return checked.success ? { tool: "query", args: checked.data } : misplaced([]);
  };
  const read = (): ToolCall => {
    const analysis = analysisCall(clause, earlier.measure ?? earlier.measures?.[0]);
    if (analysis) return analysis;
    if (AUXILIARY.test(tokens[0]?.text ?? "") || clause.has("whether")) return query(yesNoPlan(clause));
    if (!previous || !isFollowUp(clause)) return query(queryPlan(clause));
    if (previous.tool === "query") return query(followUpPlan(clause, earlier));
    const filters = clause.takeFilters();
    if (filters.length === 0 || /^run_sql|_(by|salary)_/.test(previous.tool)) misplaced([]);
    return { ...previous, args: { ...earlier, filters: mergeFilters(earlier.filters, filters) } };
  };
  const call = read();
  clause.finish();
  return call;
}

/** Splits at the ends of sentences. A sentence that asks nothing by itself ("Colour by region.") stays with the one before. */
function sentencesOf(tokens: Token[]): Token[][] {
  const asks = (words: Token[]): boolean =>
    words.some((word) => is(word, "fn|count|most|many|common|top|tool|which|value|whether"));
  const sentences: Token[][] = [[]];
  for (const [i, word] of tokens.entries()) {
    const startsAnew = /^and$/i.test(tokens[i - 1]?.text ?? "") && /^(what|which|who|how|show|list)\b/i.test(word.text);
    if (is(word, "stop") || startsAnew) sentences.push([]);
    sentences.at(-1)?.push(is(word, "stop") ? { ...word, kind: "filler" } : word);
  }
  return sentences.reduce<Token[][]>((whole, sentence) => {
    const last = whole.at(-1);
    if (last && !(asks(last) && asks(sentence))) last.push(...sentence);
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
    for (const sentence of sentencesOf(tokens)) calls.push(callFor(sentence, context, calls.at(-1) ?? previous));
    return { kind: "calls", calls: unique(calls), notes: unique(context.notes) };
  });
}
