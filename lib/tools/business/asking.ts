import { describeFilters, describeGroup } from "@/lib/plan/describe";
import { parsePeriod } from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import type { Heard, Phrase } from "../asking/asking";
import { earlierCall, isAmount, type Made, ownColumns, wordsOf } from "../asking/heard";
import type { Breakdown } from "./breakdown";
import { GRAINS, type Timing } from "./over-time";

// What analyses share in reading a question.

/** The analysis's own word that a phrase is made of, as the value "Active" is of "active". */
export function cueIn({ cues }: Heard, { start, text }: Phrase): string | undefined {
  return cues.find(
    (cue) => cue.cue !== "filler" && cue.start <= start && start + text.length <= cue.start + cue.text.length,
  )?.cue;
}

/** The stored values that are spelled as the analysis's own words. The data then has its own idea of "new" or "active". */
export function valuesLikeCues(heard: Heard): Heard["filters"] {
  return heard.filters.filter((one) => one.filters[0]?.op === "eq" && cueIn(heard, one));
}

export function asksForList({ question, rankings, measures }: Heard): boolean {
  const asks = /^\W*(who|which|list|name|show( me)? (all|the names))\b|名单|列出|哪些|谁/i.test(question);
  return asks && !rankings[0] && !measures[0];
}

/** The groups, conditions and ranking of a question, but for the analysis's own words and its `own` columns. */
export function breakdownOf(heard: Heard, own: (string | undefined)[] = []): Made<Breakdown> {
  const ranks = heard.rankings.filter(({ limit, desc, measure }) => !measure && (desc || !limit));
  const columns = ownColumns(heard).filter((one) => !isAmount(one));
  const echoes = [...columns, ...heard.filters].filter((one) => cueIn(heard, one));
  const groups = columns.filter(
    (one) =>
      (one.grouped || (ranks[0] && one.role === "category")) && !own.includes(one.column) && !echoes.includes(one),
  );
  const conditions = heard.filters.filter((one) => one.table === heard.table && !echoes.includes(one));
  const value = {
    table: heard.table,
    groupBy: groups.map(({ column }) => ({ column })),
    filters: conditions.flatMap(({ filters }) => filters),
    limit: groups[0] && ranks.find(({ limit }) => limit)?.limit,
  };
  // The sentence names both the highest and the lowest.
  const answered =
    groups[0] || heard.grains.some(({ grouped }) => grouped) ? ranks.filter(({ limit }) => groups[0] || !limit) : [];
  return { value, used: [...groups, ...conditions, ...echoes, ...answered] };
}

/** A call in plain words, as the option of a choice. */
export function describeCall(of: Message, call: Breakdown & { grain?: string; period?: string; to?: string }): Message {
  const { groupBy = [], filters, grain, period, to } = call;
  return msg("analysis-reading", {
    of,
    grain,
    period,
    to,
    by: groupBy.map(describeGroup),
    where: describeFilters(filters),
  });
}

/** The period and the grain that a question names. Periods that make no single stretch of time are left unused. */
export function timingOf(
  { periods, grains }: Heard,
  unit: Heard["grains"][number] | null = grains[0] ?? null,
): Made<Timing> {
  const grain = GRAINS.find((one) => one === unit?.grain);
  const [phrase] = periods;
  const [{ op, value, values, part } = { op: undefined }] = phrase?.filters ?? [];
  const [first, second] = (values ?? [value]).map(String);
  const stretches: Partial<Record<string, Timing>> = {
    period: { period: first },
    between: { period: first, to: second },
    gte: { period: first, to: "latest_day" },
    lte: { to: first },
  };
  const [a, b] = [first, second].map((text) => parsePeriod(text ?? ""));
  // "2024 vs 2025" is the two years, each by itself.
  const each = values?.length === 2 && a && a.end === b?.start && GRAINS.find((one) => one === a.step.grain);
  if (each) stretches.in = { period: first, to: second, grain: each };
  const stretch = op && !part ? stretches[op] : undefined;
  return {
    value: { ...stretch, ...(grain && { grain }) },
    used: [...(stretch && phrase ? [phrase] : []), ...(grain && unit ? [unit] : [])],
  };
}

/** "What about leavers?" keeps the period, groups and filters of the call before, unless it names others. */
export function goingOn<Call extends object>(heard: Heard, tool: string, call: Call): Call {
  const earlier = wordsOf(heard, "follow")[0] && earlierCall<Record<string, unknown>>(heard, tool);
  const { period, to, grain, groupBy, filters } = earlier ?? {};
  const given = Object.entries(call).filter(([, value]) => [value ?? []].flat().length > 0);
  return { ...(!heard.periods[0] && { period, to }), grain, groupBy, filters, ...Object.fromEntries(given) } as Call;
}
