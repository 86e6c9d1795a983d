import { fromClauses, toClauses } from "@/lib/plan/edits";
import type { Filter } from "@/lib/plan/plan";
import type { Heard } from "../asking/asking";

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
