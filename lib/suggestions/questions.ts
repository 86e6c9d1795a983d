import { type StoredDataset, schemaOf } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import { planTokens } from "@/lib/planner/plan-tokens";
import { type Field, means } from "@/lib/planner/read/fields";
import { lexAll } from "@/lib/planner/read/lexer";
import { type Vocabulary, vocabulariesOf } from "@/lib/planner/read/vocabulary";
import type { Locale } from "@/lib/present/locale";
import { type Message, msg, render } from "@/lib/present/messages";
import type { StoredResult } from "@/lib/results/result";
import { askingsFor } from "@/lib/tools/asking";
import type { ToolCall } from "@/lib/tools/tool";

type Idea = Parameters<typeof msg<"planner-suggestion">>[1];

/** The columns most worth asking about, best first. */
function interesting({ fields, times, table }: Vocabulary): {
  quantities: Field[];
  categories: Field[];
  flag?: Field;
  time?: Field;
} {
  const varied = fields.filter(({ column }) => column.profile.distinct > 1);
  const first =
    (concepts: string[]) =>
    (a: Field, b: Field): number => {
      const place = ({ words, discrete }: Field): number =>
        [...concepts.map((concept) => means(words, concept)), !discrete, true].indexOf(true);
      return place(a) - place(b) || a.words.parts.length - b.words.parts.length;
    };
  const fewValues = ({ column: { profile } }: Field): boolean => profile.distinct <= Math.min(25, table.rowCount * 0.6);
  return {
    quantities: varied
      .filter(({ role, flag }) => role === "quantity" && !flag)
      .sort(first(["sales", "salary", "profit", "amount", "price", "experience"])),
    categories: varied
      .filter((field) => field.role === "category" && !field.flag && fewValues(field))
      .sort(first(["department", "region", "type"])),
    flag: varied.find(({ flag }) => flag),
    time: times.length === 1 ? times[0] : undefined,
  };
}

/** Words the ideas, and keeps those that the planner answers. Names come from the schema; no question holds a cell. */
function answerable(
  ideas: (Idea | Message)[],
  dataset: StoredDataset,
  locale: Locale,
  most: number,
  previous?: ToolCall,
): string[] {
  const questions = new Set<string>();
  for (const idea of ideas) {
    if (questions.size === most) break;
    if (Object.values<unknown>(idea).includes(undefined)) continue;
    const question = render("code" in idea ? idea : msg("planner-suggestion", idea), locale);
    const planned = planTokens(lexAll(question, dataset), { today: new Date(), previous }, true);
    if (planned.kind === "calls" && JSON.stringify(planned.calls[0]) !== JSON.stringify(previous))
      questions.add(question);
  }
  return [...questions];
}

function starters(vocabulary: Vocabulary): Idea[] {
  const { quantities, categories, flag, time } = interesting(vocabulary);
  const [measure, second] = quantities;
  const [a, b] = [measure?.name, categories[0]?.name];
  const [things] = vocabulary.fields
    .filter(
      ({ role, words, column }) =>
        role === "category" && means(words, "product customer") && column.profile.distinct > 10,
    )
    .sort((x, y) => x.column.profile.distinct - y.column.profile.distinct);
  return [
    { form: measure?.additive ? "total" : "average", a, b },
    { form: time?.role === "date" ? "monthly" : "trend", a: time && a },
    measure?.additive ? { form: "top", a, b: things?.name } : { form: "highest", a },
    { form: "rate", a: flag?.name, b },
    { form: "correlation", a, b: second?.name },
    { form: "forecast", a: time?.role === "date" && measure?.additive ? a : undefined },
    { form: "count", b: categories[1]?.name ?? b },
    { form: "highlights" },
    { form: "distribution", a },
    { form: "profile" },
  ];
}

export function starterQuestions(dataset: StoredDataset, locale: Locale): string[] {
  const [largest] = vocabulariesOf(dataset).toSorted((a, b) => b.table.rowCount - a.table.rowCount);
  if (!largest) return [];
  const schema = schemaOf(dataset);
  const analyses = askingsFor(schema).flatMap(({ starter }) => starter?.(schema) ?? []);
  const plain = starters(largest);
  return answerable([...plain.slice(0, 3), ...analyses.slice(0, 3), ...plain.slice(3)], dataset, locale, 6);
}

export function nextQuestions(dataset: StoredDataset, { call, plan, columns }: StoredResult, locale: Locale): string[] {
  const vocabularies = vocabulariesOf(dataset);
  const vocabulary = vocabularies.find(({ table }) => table.name === plan?.table) ?? vocabularies[0];
  if (!vocabulary) return [];
  const { quantities, categories, time } = interesting(vocabulary);
  const used = ({ name }: Field): boolean =>
    columns.some(({ source }) => source === name) || JSON.stringify(call.args ?? {}).includes(JSON.stringify(name));
  const a = quantities.find(used)?.name;
  const b = categories.find((field) => !used(field))?.name;
  const aggregated = call.tool === "query" && plan?.measures !== undefined && !plan.test;
  const overTime = plan?.groupBy?.some(({ column }) => column === time?.name);
  const followUps: Idea[] = overTime
    ? [
        { form: "forecast", a },
        { form: "why", a },
        { form: "also", b },
      ]
    : [
        { form: "instead", b },
        { form: "byMonth", b: time?.role === "date" ? time.name : undefined },
      ];
  const deeper: Idea[] = [
    { form: "drivers", a },
    { form: "distribution", a },
    { form: "outliers", a },
  ];
  // A question that goes deeper stays with the rows of this one, and says so.
  const among = (call.args as Plan).filters?.some(({ column }) => column !== time?.name || !overTime) ?? false;
  const related = [...(aggregated ? followUps : []), ...deeper].map((idea) =>
    /^(also|instead|byMonth)$/.test(idea.form) ? idea : { ...idea, among },
  );
  return answerable([...related, ...starters(vocabulary)], dataset, locale, 3, call);
}
