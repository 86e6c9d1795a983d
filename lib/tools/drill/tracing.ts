import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Cell } from "@/lib/engines/engine";
import type { Plan } from "@/lib/plan/plan";
import type { Locale } from "@/lib/present/locale";
import type { BoundPlan } from "@/lib/query/bind/plan";
import { bindSteps } from "@/lib/query/steps";
import { bindStatement } from "../sql/bind-statement";

/** What finding a figure's rows works with. `ask` runs a plan, where only the data can say whether they are right. */
export type Tracing = { schema: DatasetSchema; locale: Locale; ask(plan: Plan): Promise<Cell[][]> };

export function bind({ schema }: Pick<Tracing, "schema">, plan: Plan): Promise<BoundPlan> {
  return bindSteps(schema, plan, bindStatement);
}

export function isNear(a: Cell | undefined, b: Cell | undefined): boolean {
  const [x, y] = [Number(a ?? 0), Number(b ?? 0)];
  return a === b || Math.abs(x - y) <= 1e-9 * Math.max(1, Math.abs(x));
}
