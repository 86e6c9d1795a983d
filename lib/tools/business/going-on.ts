import type { Heard } from "../asking/asking";
import { earlierCall, wordsOf } from "../asking/heard";

/** "What about leavers?" keeps the period, groups and filters of the call before, unless it names others. */
export function goingOn<Call extends object>(heard: Heard, tool: string, call: Call): Call {
  const earlier = wordsOf(heard, "follow")[0] && earlierCall<Record<string, unknown>>(heard, tool);
  const { period, to, grain, groupBy, filters } = earlier ?? {};
  const given = Object.entries(call).filter(([, value]) => [value ?? []].flat().length > 0);
  return { ...(!heard.periods[0] && { period, to }), grain, groupBy, filters, ...Object.fromEntries(given) } as Call;
}
