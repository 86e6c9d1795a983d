import { uniqueByContent } from "@/lib/base/lists";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { requireDataset, updateMeanings } from "@/lib/datasets/repository";
import { reread } from "@/lib/ingest/corrections";
import { recipesOf } from "@/lib/ingest/recipe";
import { recipeOf } from "@/lib/ingest/stored-tables";
import { checkMeanings } from "@/lib/meanings/check";
import { proposeKeys } from "@/lib/meanings/keys";
import { type PlanRequest, planQuestion } from "@/lib/planner";
import type { ChoiceOption, Prerequisite } from "@/lib/present/choice";
import { msg } from "@/lib/present/messages";
import { namedTables } from "./mentions";
import { refreshDataset, type Session } from "./session";

/** A table with a column for each month can't be asked about by month, nor set beside another, until it is unpivoted. */
function unpivots(dataset: StoredDataset, named: string[], today: Date): ChoiceOption[] {
  return recipesOf(dataset).flatMap(({ name: table, found: { periods }, options }) => {
    if (!periods || options.unpivot || !named.includes(table)) return [];
    const lastDays = dataset.tables.flatMap(({ columns }) => columns.filter(({ type }) => type === "date"));
    const latest = Number.parseInt(String(lastDays[0]?.profile.max ?? today.getUTCFullYear()), 10);
    const years = periods.needsYear && periods.year === undefined ? [latest, latest + 1] : [undefined];
    return years.map((year) => ({
      label: msg("planner-unpivot", { table, year }),
      first: { unpivot: { table, year } },
    }));
  });
}

/** The likely keys with which the question would be understood. */
async function links(request: PlanRequest): Promise<ChoiceOption[]> {
  const { dataset, signal } = request;
  const options: ChoiceOption[] = [];
  for (const { overlap: _, ...relation } of await proposeKeys(dataset, signal)) {
    const { from, to } = relation;
    const meanings = { relations: [relation] };
    const linked = {
      ...dataset,
      meanings: { ...dataset.meanings, relations: [...dataset.meanings.relations, relation] },
    };
    if ((await planQuestion({ ...request, dataset: linked })).kind !== "refusal")
      options.push({ label: msg("planner-link", { from, to }), first: { meanings } });
  }
  return options;
}

/** What a question that was not understood may need first. */
export async function prerequisitesFor(request: PlanRequest): Promise<ChoiceOption[]> {
  const { question, dataset, today } = request;
  const named = namedTables(question, dataset);
  return [...unpivots(dataset, named, today), ...(named.length > 1 ? await links(request) : [])];
}

export async function provide(session: Session, { unpivot, meanings }: Prerequisite): Promise<void> {
  const { user, signal } = session;
  const dataset = await requireDataset(user, session.dataset.id, "write");
  if (unpivot) {
    const { options } = recipeOf(dataset, unpivot.table);
    await reread(dataset, unpivot.table, { ...options, unpivot: { year: unpivot.year } }, { signal });
  }
  if (meanings) {
    const relations = meanings.relations && uniqueByContent([...dataset.meanings.relations, ...meanings.relations]);
    const change = await checkMeanings(dataset, { ...meanings, ...(relations && { relations }) }, signal);
    await updateMeanings(dataset.id, () => change);
  }
  await refreshDataset(session);
}
