import { fold } from "@/lib/base/text-match";
import { storedOf } from "@/lib/datasets/dataset";
import { cleaningIn } from "@/lib/plan/clean";
import { ignoresRepeats } from "@/lib/plan/functions";
import type { CleanStep, Plan } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/query/context";
import type { Computed, Fix } from "@/lib/results/result";
import type { Finding } from "./find";
import { findingsAtHand } from "./findings";

// Which findings bear on an answer. Blanks do too, but every answer already says what it did with them.

export function describeFinding({ kind, table, columns, rows, names }: Finding): Message {
  return msg("finding", { kind, table, columns, rows, names });
}

export function fixOf(finding: Finding, text = describeFinding(finding)): Fix {
  const { kind, table, columns, fix, show } = finding;
  return {
    table,
    step: fix,
    text,
    label: msg("finding-fix", { kind, column: columns[0] }),
    show: { tool: "query", args: show },
  };
}

/** A maximum or a count of distinct values is the same however often a row is there. */
function countsRows(plan: Plan | undefined): boolean {
  const { measures = [], distinct } = plan?.steps?.[0] ?? plan ?? {};
  return measures.length > 0 ? !measures.every(({ fn, perFn }) => ignoresRepeats(fn) && !perFn) : !distinct;
}

function isFixedBy({ kind, columns: [column = ""], fix }: Finding, step: CleanStep): boolean {
  if (step.op !== fix.op) return false;
  if (kind === "duplicates") return true;
  const named = [step.column ?? [], step.columns ?? [], (step.filters ?? []).map((filter) => filter.column)].flat();
  return named.some((name) => fold(name) === fold(column)) || step.keep === "repeated";
}

/** The answer, with a note and a fix for each finding that distorts it. */
export async function withDistortions(computed: Computed, { dataset, trace }: RunContext): Promise<Computed> {
  if (computed.fixes) return computed;
  const stored = storedOf(dataset);
  const { plan } = computed;
  const read = [...trace.columns];
  const names = new Set([
    ...read.map(({ table }) => table),
    ...[plan, ...(plan?.steps ?? [])].map((one) => one?.table),
  ]);
  const tables = stored.tables.filter(({ name }) => names.has(name));
  const findings = (await Promise.all(tables.map((table) => findingsAtHand(stored, table)))).flat();
  // A list of rows shows each cell as it is, and only its filters and its order depend on them.
  const listing = plan && !plan.measures?.length && !plan.distinct && !plan.steps;
  const deciding = listing && [
    ...(plan.filters ?? []).filter(({ key }) => !key),
    ...(plan.limit ? (plan.sort ?? []) : []),
  ];
  const distorts = ({ kind, table, columns }: Finding): boolean => {
    if (kind === "duplicates" || kind === "keys") return countsRows(plan);
    if (deciding) return kind !== "blanks" && deciding.some(({ column }) => column === columns[0]);
    return kind !== "blanks" && columns.every((name) => read.some((one) => one.table === table && one.column === name));
  };
  const steps = cleaningIn(plan);
  const bearing = findings.filter((one) => distorts(one) && !steps.some((step) => isFixedBy(one, step)));
  if (bearing.length === 0) return computed;
  const notes = bearing.map((one) => msg("finding-distorts", { kind: one.kind, finding: describeFinding(one) }));
  return { ...computed, notes: [...computed.notes, ...notes], fixes: bearing.map((one, at) => fixOf(one, notes[at])) };
}
