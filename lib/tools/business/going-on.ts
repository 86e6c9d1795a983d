import { fromClauses, toClauses } from "@/lib/plan/edits";
import type { Filter } from "@/lib/plan/plan";
import type { Heard } from "../asking/asking";
import { wordsOf } from "../asking/heard";

/** The arguments of the call before, if it was one of this tool's. */
export function earlierCall<Args>({ previous }: Heard, tool: string): Args | undefined {
  return previous?.tool === tool ? (previous.args as Args) : undefined;
}

/** The filters of the call before, but for those on a column that the question speaks of again. */
export function withEarlier(earlier: Filter[] = [], said: Filter[]): Filter[] {
  const kept = toClauses(earlier).filter(
    (clause) => !clause.some(({ column }) => said.some((one) => one.column === column)),
  );
  return fromClauses([...kept, ...toClauses(said)]);
}

/** "What about leavers?" keeps the period, groups and filters of the call before, unless it names others. */
export function goingOn<Call extends object>(heard: Heard, tool: string, call: Call): Call {
  const earlier = wordsOf(heard, "follow")[0] && earlierCall<Record<string, unknown>>(heard, tool);
  const { period, to, grain, groupBy, filters } = earlier ?? {};
  const given = Object.entries(call).filter(([, value]) => [value ?? []].flat().length > 0);
  return { ...(!heard.periods[0] && { period, to }), grain, groupBy, filters, ...Object.fromEntries(given) } as Call;
}
