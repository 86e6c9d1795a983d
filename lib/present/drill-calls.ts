import type { Plan } from "@/lib/plan/plan";
import type { Result } from "@/lib/results/result";
import type { Figure } from "./drill";

export type ToolArgs = Pick<Plan, "table" | "filters" | "allRows"> & Record<string, unknown>;

/** A call's arguments with the defaults that it took. */
export function argumentsOf({ call, settled }: Pick<Result, "call" | "settled">): ToolArgs {
  return { ...(call.args as ToolArgs), ...settled };
}

/** A figure may lead somewhere if a plan gave it, if its row is a finding, or if that holds values of the table. */
export function canDrill(
  { plan, call, leads }: Pick<Result, "plan" | "call" | "leads">,
  columns: Figure["columns"],
): boolean {
  if (plan || leads || call.tool === "key_drivers") return true;
  return !["run_sql", "forecast"].includes(call.tool) && columns.some(({ source, fn }) => source && !fn);
}
