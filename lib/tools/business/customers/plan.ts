import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import { repeatPlan, rfmPlan } from "./buyers";
import { cohortsPlan } from "./cohorts";
import { movementPlan } from "./movement";
import type { Settled } from "./settle";
import { namesOf } from "./steps";

export function plan(settled: Settled, schema: DatasetSchema): Plan {
  const n = namesOf(schema);
  if (settled.show === "cohorts") return cohortsPlan(settled, schema, n);
  if (settled.show === "repeat") return repeatPlan(settled, schema, n);
  return settled.show === "rfm" ? rfmPlan(settled, n) : movementPlan(settled, schema, n);
}
