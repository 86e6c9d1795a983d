import { type Message, msg } from "@/lib/present/messages";
import { headed } from "@/lib/present/result-roles";
import type { BoundPlan } from "@/lib/query/bind/plan";
import { bindPlan } from "@/lib/query/bind/plan";
import type { RunContext } from "@/lib/query/context";
import { notesOf, planAsRead, type Resolved, resolvePlan } from "@/lib/query/resolve/plan";
import { compile } from "@/lib/query/run";
import type { Computed } from "@/lib/results/result";
import type { Draft } from "./draft";
import { answerGroups, totalsOf } from "./groups";
import { rankingWithoutBlanks, unusedValues } from "./left-out";
import { answerListing } from "./listing";
import { withMemberships } from "./memberships";
import { answerPivot } from "./pivot";
import { answerTest } from "./yes-or-no";

async function draftOf(resolved: Resolved, context: RunContext): Promise<Draft> {
  const { plan, listed, pivot } = resolved.bound;
  if (listed.length > 0) return answerListing(resolved, context);
  if (pivot !== undefined) return answerPivot(resolved, context);
  const figures = await answerGroups(resolved, context);
  if (plan.test) return answerTest(figures, plan.test, resolved.bound, context);
  return plan.totals ? { ...figures, ...(await totalsOf(resolved, context)) } : figures;
}

/** What a ranking leaves unsaid: who leads if a blank does, and who has no rows at all. */
async function afterthoughts(resolved: Resolved, draft: Draft, context: RunContext): Promise<Message[]> {
  const filled = rankingWithoutBlanks(resolved.bound, draft);
  if (!filled) return unusedValues(resolved, context);
  const { summary } = await answerPlan(bindPlan(resolved.bound.schema, filled), context);
  return summary.flatMap((claim) => {
    if (claim.code === "says-together") return [];
    return claim.code === "says-leaders" ? msg("says-without-blanks", { claim }) : claim;
  });
}

/** The second stage of a plan: reads the data, so its outcome is for the user alone. */
export async function answerPlan(bound: BoundPlan, context: RunContext): Promise<Computed> {
  const resolved = await resolvePlan(bound, context);
  const { whole, ...draft } = withMemberships(await draftOf(resolved, context), bound, context);
  // One warning of an unfinished period is enough: that of the groups, where they have one.
  const topic = (note: Message): string => (note.code === "last-period-unfinished" ? note.code : JSON.stringify(note));
  const notes = new Map([...notesOf(resolved), ...draft.notes].map((note) => [topic(note), note]));
  return {
    ...draft,
    ...compile(whole, context),
    columns: headed(draft.columns),
    chartData: draft.chartData && { ...draft.chartData, columns: headed(draft.chartData.columns) },
    summary: [...draft.summary, ...(await afterthoughts(resolved, { whole, ...draft }, context))],
    notes: [...notes.values()],
    plan: planAsRead(resolved),
  };
}
