import type { CleanStep, Plan } from "./plan";

// Cleaning steps as parts of a plan.

export function stepsOn(steps: CleanStep[] = []): CleanStep[] {
  return steps.filter(({ off }) => !off);
}

/** The cleaning of a plan and of its steps. */
export function cleaningIn(plan: Plan | undefined): CleanStep[] {
  return [...(plan?.steps ?? []), plan].flatMap((part) => stepsOn(part?.clean));
}

/** Each table that a plan, as it was read, cleans. */
export function cleanedParts(plan: Plan | undefined): { table: string; steps: CleanStep[] }[] {
  const parts = [...(plan?.steps ?? []), plan].flatMap((part) => {
    const table = part?.table ?? "";
    return part?.clean?.length ? { table, steps: part.clean } : [];
  });
  return parts.filter(({ table }, at) => parts.findIndex((other) => other.table === table) === at);
}

/** The plan with the cleaning of `table` changed wherever it reads that table, or nothing if it only joins it. */
export function withCleaning(plan: Plan, table: string, change: (steps: CleanStep[]) => CleanStep[]): Plan | undefined {
  const stepNames = (plan.steps ?? []).map(({ name }) => name);
  let changed = false;
  function cleaned<Part extends Plan & { sql?: string }>(part: Part, implied = table): Part {
    if (part.sql || (part.table ?? implied) !== table) return part;
    changed = true;
    const clean = change(part.clean ?? []);
    return { ...part, clean: clean.length > 0 ? clean : undefined };
  }
  const next = {
    ...cleaned(plan, stepNames.at(-1)),
    ...(plan.steps && { steps: plan.steps.map((one) => cleaned(one)) }),
  };
  return changed && !stepNames.includes(table) ? next : undefined;
}
