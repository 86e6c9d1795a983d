import { z } from "zod";
import type { User } from "@/lib/accounts/access";
import { describeFinding, fixOf } from "@/lib/cleaning/distortions";
import type { Finding } from "@/lib/cleaning/find";
import { findingId } from "@/lib/cleaning/findings";
import { type Outcome, previewSteps, type Trial } from "@/lib/cleaning/preview";
import { sourceOf } from "@/lib/cleaning/replay";
import { type StoredDataset, schemaOf, type Table } from "@/lib/datasets/dataset";
import { holdData, requireDataset } from "@/lib/datasets/repository";
import { describeStep } from "@/lib/plan/describe";
import { type CleanStep, cleanStepsSchema } from "@/lib/plan/plan";
import type { Locale } from "@/lib/present/locale";
import { render } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import { withSaved } from "@/lib/tools/saved/open";
import { type Breakage, breakage } from "../refresh/breakage";
import { requireTable } from "../stored-tables";

// Cleaning as the API and the page get it.

export type ShownStep = { step: CleanStep; text: string; problem?: string };
export type ShownFinding = Pick<Finding, "kind" | "table" | "columns" | "rows" | "fix" | "show"> & {
  id: string;
  text: string;
  fixLabel: string;
};
export type CleaningPreview = Omit<Outcome, "skipped"> & Breakage & { steps: Omit<ShownStep, "step">[] };

/** The steps take the place of the table's own, unless they come `afterKept`, as those of one question do. */
const trialSchema = z.strictObject({
  steps: cleanStepsSchema,
  at: z.int().min(0).optional(),
  afterKept: z.boolean().optional(),
});

function inWords(steps: CleanStep[], skipped: Outcome["skipped"], locale: Locale): Omit<ShownStep, "step">[] {
  return steps.map((step, at) => {
    const problem = skipped.find((one) => one.at === at)?.problem;
    return { text: render(describeStep(step), locale), problem: problem && render(problem, locale) };
  });
}

export function keptSteps({ cleaning }: Table, locale: Locale): ShownStep[] {
  const { steps = [], skipped = [] } = cleaning ?? {};
  return inWords(steps, skipped, locale).map((words, at) => ({ ...words, step: steps[at] as CleanStep }));
}

export function toShownFinding(finding: Finding, locale: Locale): ShownFinding {
  const { names: _names, ...shown } = finding;
  const [text, fixLabel] = [render(describeFinding(finding), locale), render(fixOf(finding).label, locale)];
  return { ...shown, id: findingId(finding), text, fixLabel };
}

type Asker = {
  user: User;
  params: { id: string; table: string };
  signal: AbortSignal;
  body<T>(schema: z.ZodType<T>): Promise<T>;
};

/** The table as it was read holds what its steps hide and drop, so it is only for those who may change them. */
export async function onTrial<T>(
  { user, params, signal, body }: Asker,
  work: (trial: Trial) => Promise<T>,
): Promise<T> {
  const readable = await requireDataset(user, params.id);
  const { steps, at, afterKept } = await body(trialSchema);
  return holdData(afterKept ? readable : await requireDataset(user, params.id, "write"), async (stored) => {
    const dataset: StoredDataset = afterKept ? await withSaved(stored) : stored;
    const table = afterKept
      ? (findTable(schemaOf(dataset), params.table) as Table)
      : requireTable(dataset, params.table);
    return work({ dataset, table, start: afterKept ? table : sourceOf(table), steps, at, signal });
  });
}

export async function cleaningPreview(trial: Trial, user: User, locale: Locale): Promise<CleaningPreview> {
  const { dataset, table, steps } = trial;
  const { skipped, ...outcome } = await previewSteps(trial);
  const tables = dataset.tables.map((one) => (one === table ? { ...one, columns: outcome.columns } : one));
  const kept = dataset.ownerId === user.id && !dataset.stored;
  const broken = kept
    ? await breakage(user, dataset, { ...schemaOf(dataset), tables })
    : { broken: [], brokenTiles: [] };
  return { ...outcome, ...broken, steps: inWords(steps, skipped, locale) };
}
