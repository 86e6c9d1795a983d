import { uniqueNamer } from "@/lib/base/free-name";
import { uniqueByContent } from "@/lib/base/lists";
import type { DatasetSchema, Followed, Within } from "@/lib/datasets/dataset";
import { toClauses } from "@/lib/plan/edits";
import type { Filter, Plan, PlanStep } from "@/lib/plan/plan";
import { withClauses } from "@/lib/present/drill";
import { bindPlan } from "@/lib/query/bind/plan";
import { withStep } from "@/lib/query/steps";
import { bindStatement } from "../sql/bind-statement";

/** What follows the joins is the table's own share, or that of each table that stands side by side with it. */
function ownShare({ join = [] }: Plan, scans: Followed[]): Filter[] {
  return uniqueByContent(scans.slice(join.length).flatMap(({ filters = [] }) => filters));
}

/** A tile's plan with the board's filter written into its steps and joins, so that it can run away from the board. */
export async function offBoard(schema: DatasetSchema, within: Within, plan: Plan): Promise<Plan> {
  const heard: Followed[] = [];
  let known: DatasetSchema = { ...schema, within: { ...within, report: (one) => heard.push(one) } };
  const steps: PlanStep[] = [];
  const freeName = uniqueNamer([...schema.tables, ...(plan.steps ?? [])].map(({ name }) => name));
  const filtered = ({ table, filters }: Followed, name: string, allRows?: boolean): void =>
    void steps.push({ name, table, filters, allRows });

  /** The binder reports each join in turn, and then the table itself. */
  function written<Part extends Plan>(part: Part, scans: Followed[]): Part {
    const join = part.join?.map((one, at) => {
      const scan = scans[at];
      if (!scan?.filters?.[0]) return one;
      const name = freeName(`${scan.table} (filtered)`);
      filtered(scan, name, part.allRows);
      return { ...one, table: name, as: one.as ?? one.table };
    });
    return { ...part, join };
  }
  for (const step of plan.steps ?? []) {
    known = await withStep(known, { allRows: plan.allRows, ...step }, bindStatement);
    const scans = heard.splice(0);
    // A statement reads a step that has a table's name in place of that table.
    for (const scan of step.sql ? scans : []) if (scan.filters?.[0]) filtered(scan, scan.table, step.allRows);
    const own = step.sql ? [] : ownShare(step, scans);
    const next = step.sql ? step : written(step, scans);
    steps.push(own[0] ? { ...next, ...withClauses(next, toClauses(own)) } : next);
  }
  bindPlan(known, plan);
  return {
    ...withClauses(written(plan, heard), toClauses(ownShare(plan, heard))),
    steps: steps.length > 0 ? steps : undefined,
  };
}
