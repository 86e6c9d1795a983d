import { needsChoice } from "@/lib/base/errors";
import { uniqueByContent } from "@/lib/base/lists";
import type { Member } from "@/lib/cleaning/cluster";
import { findSpellings, toSpellings } from "@/lib/cleaning/spellings";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { CleanStep, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import { cleaned, cleanedFor } from "@/lib/query/clean/cleaned-table";
import { columnNamed } from "@/lib/query/clean/stage";
import type { RunContext } from "@/lib/query/context";

/** More than this can't be read in a question of the chat, and are left to the review in the page. */
const MOST_LISTED = 100;

const isUnreviewed = ({ op, spellings, off }: CleanStep): boolean => op === "merge" && !spellings && !off;

/** The plan with one step, wherever it stands, changed or taken out. */
function withStep(plan: Plan, old: CleanStep, made?: CleanStep): Plan {
  const change = <Part extends Plan>(part: Part): Part => {
    const clean = part.clean?.flatMap((step) =>
      isUnreviewed(step) && step.column === old.column ? (made ?? []) : step,
    );
    return { ...part, clean: clean?.length ? clean : undefined };
  };
  return { ...change(plan), steps: plan.steps?.map(change) };
}

/** Nothing is merged unseen: a plan that asks to merge spellings runs once the user has picked which. */
export async function reviewed(plan: Plan, schema: DatasetSchema, context: RunContext): Promise<Plan> {
  const isStep = (name?: string): boolean => (plan.steps ?? []).some((step) => step.name === (name ?? step.name));
  const own = [
    ...(plan.steps ?? []).filter(({ table }) => !table || !isStep(table)),
    ...(isStep(plan.table) ? [] : [plan]),
  ];
  const part = own.find(({ clean }) => clean?.some(isUnreviewed));
  const step = part?.clean?.find(isUnreviewed);
  if (!part?.clean || !step) return plan;
  const table = findTable(schema, String(cleanedFor(schema, part).table));
  const stage = cleaned(schema, table, part.clean.slice(0, part.clean.indexOf(step)));
  const subject = columnNamed(stage, String(step.column));
  const clusters = await findSpellings((await stage.open(context)).rel, subject, {}, context);
  const isSure = ({ reason }: Member): boolean => reason === "form" || reason === "suffix";
  const ways = uniqueByContent([
    toSpellings(clusters, ({ likely }) => likely),
    toSpellings(clusters, isSure),
    toSpellings(clusters, () => true),
  ]);
  const all = toSpellings(clusters, () => true);
  if (all.length === 0) return reviewed(withStep(plan, step, { ...step, spellings: [] }), schema, context);

  const valuesIn = (way: typeof all): string[] => way.flatMap(({ values }) => values);
  const fits = valuesIn(all).length <= MOST_LISTED;
  const call = (args: Plan) => [{ tool: "query", args }];
  const options = (fits ? ways : []).flatMap((spellings) => {
    const left = valuesIn(all).filter((value) => !valuesIn(spellings).includes(value));
    const merging = { ...step, spellings, ...(left[0] !== undefined && { apart: left }) };
    return spellings[0]
      ? { label: msg("spellings-merge", { but: left }), calls: call(withStep(plan, step, merging)) }
      : [];
  });
  throw needsChoice({
    prompt: msg("spellings-to-review", { column: subject.name, count: all.length, groups: fits ? all : [] }),
    options: [...options, { label: msg("spellings-leave"), calls: call(withStep(plan, step)) }],
  });
}
