import { describeFilters } from "@/lib/plan/describe";
import { msg } from "@/lib/present/messages";
import { SURVEY_FIGURES } from "@/lib/present/messages/business/survey";
import { cellWording } from "@/lib/present/result-roles";
import type { Computed } from "@/lib/results/result";
import { type AnalysisContext, recordsOf, withHeadings } from "../analysis";
import { comparison, figuresIn, notesKept } from "../figures";
import { ownNames } from "../step-names";
import { plan } from "./plan";
import { endsOf } from "./rating-scale";
import type { Settled } from "./settle";

export async function present(
  given: Computed,
  settled: Settled,
  { schema, ask }: AnalysisContext,
): Promise<Partial<Computed>> {
  const { show, question, scale, found, answers, filters, groupBy = [] } = settled;
  const n = ownNames(schema, ...SURVEY_FIGURES);
  const headings = SURVEY_FIGURES.map((figure) => [n[figure], msg("survey-figure", { figure })]);
  const columns = withHeadings(given.columns, Object.fromEntries(headings));
  const whole = groupBy[0] ? await ask(plan({ ...settled, groupBy: [] }, schema)) : given;
  const [key] = whole.columns;
  const options = recordsOf(whole).flatMap((row) =>
    show === "options" && key && row[key.name] !== null
      ? { name: cellWording(row[key.name] ?? null, key), share: Number(row[n.chose]) }
      : [],
  );
  const said = msg("says-survey", {
    ...{ show, question, figures: figuresIn(whole, n), where: describeFilters(filters) },
    options: options.toSorted((a, b) => b.share - a.share).slice(0, 3),
  });
  const overTime = groupBy.some(({ grain }) => grain);
  const compared = comparison(
    { ...given, columns },
    [n[show === "options" ? "chose" : show]],
    overTime ? {} : { kind: "bar" },
  );
  return {
    ...compared,
    columns,
    summary: [said, ...(groupBy[0] && show !== "options" ? compared.summary : [])],
    notes: [
      ...(scale ? [msg("survey-scale", { ...endsOf(scale), guessed: found?.guessed })] : []),
      msg("survey-definition", { show, answers: answers?.map(String) }),
      ...notesKept(given),
      ...compared.notes,
    ],
  };
}
