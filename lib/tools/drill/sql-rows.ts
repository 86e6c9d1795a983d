import { unlessItFails } from "@/lib/base/errors";
import type { Plan } from "@/lib/plan/plan";
import { type Figure, keysOf } from "@/lib/present/drill";
import { bindSql } from "../sql/bind-statement";
import { ungrouped } from "../sql/outer-query";
import type { Ways } from "./drills";
import type { Tracing } from "./tracing";

/** The rows behind a figure of a plan that lists an SQL step, where the statement's outer query groups. */
export async function rowsBehindSql(
  plan: Plan,
  figure: Figure,
  { schema }: Tracing,
): Promise<Pick<Ways, "keys" | "leads"> | undefined> {
  const { steps = [], table, allRows, select, join } = plan;
  const step = steps.find(({ name }) => name === table);
  const column = figure.columns.findIndex(({ measure }) => measure !== undefined);
  // Without all its columns, a row may not say which group it is.
  if (!step?.grouped || !step.sql || column < 0 || select?.length || join?.length) return undefined;
  const statement = await unlessItFails(bindSql(step.sql, schema));
  const clicked = statement?.columns?.findIndex(({ name }) => name === figure.columns[figure.column]?.name);
  const sql = statement && clicked !== -1 && ungrouped(statement, clicked);
  const keys = keysOf(plan, figure);
  if (!sql) return { keys, leads: [] };
  const listed = { ...step, sql, grouped: undefined, editOf: undefined };
  const filters = keysOf({}, { ...figure, column });
  const rows = { steps: steps.map((one) => (one === step ? listed : one)), table, allRows, filters };
  return { keys, leads: [{ rows, table: "", stored: true, adds: false }] };
}
