import { z } from "zod";
import { appError, badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { sidesOfScale } from "@/lib/datasets/label-order";
import { rowFacts } from "@/lib/datasets/row-facts";
import type { Filter } from "@/lib/plan/plan";
import { isNumeric, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import type { SurveyShow } from "@/lib/present/messages/business/survey";
import { findTable } from "@/lib/query/bind/names";
import type { AnalysisContext } from "../analysis";
import { breakdownInput, nameInput } from "../breakdown";
import { columnFor, tableFor } from "../columns";
import { endsOf, holds, SCALE_NAMES, SCALES, scaleOf } from "./rating-scale";

export const SHOWN = ["nps", "agree", "disagree", "options", "picks"] as const;
const RECOMMENDS = /recommend|\be?nps\b|推荐/;
/** Those whom a question is not for are as those who left it blank. */
const NO_ANSWER = /^(n\/?a|not applicable|does not apply|prefer not to (say|answer)|不适用|不涉及|不愿透露)$/i;
const RATED = /satisf|agree|\b1 (to )?[457]\b|满意|同意|1 ?[457] ?分/;
export const NPS = { detractor: 6, promoter: 9, most: 10 };
/** With so many answers and none above 5, the scale is not that of an NPS. */
const TELLING_ANSWERS = 20;

export const input = z.strictObject({
  show: z.enum(SHOWN).optional(),
  question: nameInput,
  scale: z.enum(SCALE_NAMES).optional(),
  /** Those that count as agreeing, or as disagreeing. */
  answers: z
    .array(z.union([z.string().max(500), z.number()]))
    .max(50)
    .optional(),
  ...breakdownInput,
});

type Args = z.infer<typeof input>;

export type Settled = Args &
  Required<Pick<Args, "show" | "table" | "question">> & { found?: { guessed?: boolean; unasked: string[] } };

/** The columns that a figure can be had of. */
export function questionsFor(schema: DatasetSchema, table: string, show: SurveyShow): string[] {
  const { lists, orders } = rowFacts(schema, table);
  const numbers = (pattern: RegExp): string[] =>
    findTable(schema, table).columns.flatMap((one) =>
      (show === "nps" ? isNumeric(one) : one.type === "integer") && pattern.test(spacedName(one.name)) ? one.name : [],
    );
  if (show === "nps") return numbers(RECOMMENDS);
  if (show === "options" || show === "picks") return lists.map(({ column }) => column);
  return [...orders.flatMap(({ column, labels }) => (sidesOfScale(labels).agree[0] ? column : [])), ...numbers(RATED)];
}

export const showsFor = (schema: DatasetSchema, table: string): SurveyShow[] =>
  SHOWN.filter((show) => questionsFor(schema, table, show)[0]);

export function settle(args: Args, schema: DatasetSchema): Settled {
  const suits = (table: string): SurveyShow | undefined =>
    showsFor(schema, table).find(
      (show) =>
        show === (args.show ?? show) && (!args.question || questionsFor(schema, table, show).includes(args.question)),
    );
  const table = tableFor(schema, args.table, ({ name }) => suits(name));
  const show = args.show ?? suits(table.name) ?? "options";
  const question = columnFor(table, "question", args.question, questionsFor(schema, table.name, show)[0]);
  const { type = "integer" } = table.columns.find(({ name }) => name === question) ?? {};
  if (show === "nps" && !isNumeric({ type }))
    throw badInput(msg("needs-number-column", { use: show, column: question, type }));
  const answers = show.endsWith("agree") ? args.answers : undefined;
  // Answers that are named leave nothing to a scale, and words carry their own.
  const scale = show.endsWith("agree") && answers?.[0] === undefined && isNumeric({ type }) ? args.scale : undefined;
  return { ...args, table: table.name, show, question, answers, scale };
}

/** Which answers agree is in the cells, and so is whether the scale is the right one. */
export async function look(settled: Settled, { ask }: AnalysisContext): Promise<Settled> {
  const { table, show, question, answers } = settled;
  if (show === "options" || show === "picks") return settled;
  const filters: Filter[] = [{ column: question, op: "not_blank" }];
  const { rows } = await ask({ table, filters, groupBy: [{ column: question }], sort: [{ column: question }] });
  const [cells, given] = [rows.map(([cell]) => cell), rows.reduce((sum, [, count]) => sum + Number(count), 0)];
  const [least, most] = [Number(cells[0]), Number(cells.at(-1))];
  if (show === "nps") {
    if (least < 0 || most > NPS.most || (most <= 5 && least > 0 && given >= TELLING_ANSWERS))
      throw appError(422, msg("nps-scale", { question, least, most }));
    return settled;
  }
  const unasked = cells
    .filter((cell) => typeof cell === "string" && NO_ANSWER.test(cell.trim()) && !answers?.includes(cell))
    .map(String);
  if (answers?.[0] !== undefined) return { ...settled, found: { unasked } };
  const ratings = { least, most, given };
  if (settled.scale && given > 0 && !holds(settled.scale, ratings))
    throw appError(422, msg("survey-off-scale", { question, least, most, ...endsOf(settled.scale) }));
  const { scale, guessed = false } = settled.scale ? { scale: settled.scale } : (scaleOf(question, ratings) ?? {});
  const sides = scale ? SCALES[scale] : sidesOfScale(cells.map(String));
  if (!sides.agree[0] && !sides.disagree[0]) throw appError(422, msg("survey-no-scale", { question }));
  return { ...settled, scale, answers: sides[show], found: { guessed, unasked } };
}
