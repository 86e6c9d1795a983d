import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { rowFacts } from "@/lib/datasets/row-facts";
import { inFormula as q } from "@/lib/plan/formula";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { SURVEY_FIGURES } from "@/lib/present/messages/business/survey";
import { quoteText } from "@/lib/sql/quote";
import { formula, rankedBy } from "../breakdown";
import { ownNames } from "../step-names";
import { NPS, type Settled } from "./settle";

/** An empty place in a list is no item, and some forms end every list with a separator. */
function itemCount(list: string, separator: string): string {
  const plain = separator === ";" ? list : `replace(replace(${list}, ';', 'x'), ${quoteText(separator)}, ';')`;
  return `coalesce(length(replace(regexp_replace(replace(${plain}, ' ', ''), '[^;]+', 'x'), ';', '')), 0)`;
}

export function plan(settled: Settled, schema: DatasetSchema): Plan {
  const { table, show, question, answers, found, filters = [], groupBy = [] } = settled;
  const n = ownNames(schema, ...SURVEY_FIGURES, "asked");
  const answered: Filter[] = [...filters, { column: question, op: "not_blank", narrows: true }];
  if (found?.unasked[0]) answered.push({ column: question, op: "not_in", values: found.unasked, narrows: true });
  const ranking = rankedBy(schema, settled, 0);
  const share = (text: string, as: string): Measure => formula(as, text, "percent");
  if (show === "nps") {
    const [promoters, detractors] = [
      `count_if(${q(question)} >= ${NPS.promoter})`,
      `count_if(${q(question)} <= ${NPS.detractor})`,
    ];
    const measures: Measure[] = [
      { fn: "formula", formula: `100 * (${promoters} - ${detractors}) / count(*)`, format: "plain", as: n.nps },
      share(`${promoters} / count(*)`, n.promoters),
      share(`(count(*) - ${promoters} - ${detractors}) / count(*)`, n.passives),
      share(`${detractors} / count(*)`, n.detractors),
      { fn: "count", as: n.answers },
    ];
    return { table, filters: answered, groupBy, measures, ...ranking };
  }
  if (show === "agree" || show === "disagree") {
    const counted: Filter =
      answers?.[0] === undefined ? { column: question, op: "blank" } : { column: question, op: "in", values: answers };
    return {
      table,
      filters: answered,
      groupBy,
      measures: [{ fn: "rate", filters: [counted], as: n[show] }],
      ...ranking,
    };
  }
  if (show === "picks") {
    const { separator = ";" } = rowFacts(schema, table).lists.find(({ column }) => column === question) ?? {};
    const measures: Measure[] = [
      { fn: "avg", column: n.picks, as: n.picks },
      { fn: "count", as: n.respondents },
    ];
    return {
      table,
      filters,
      calculated: [{ name: n.picks, formula: itemCount(q(question), separator) }],
      groupBy,
      measures,
      ...ranking,
    };
  }
  const within = groupBy
    .map(({ column, grain }) => (grain ? `date_trunc('${grain}', ${q(column)})` : q(column)))
    .join(", ");
  if (groupBy.some(({ bins, binWidth }) => bins ?? binWidth))
    throw badInput(msg("op-takes-no-such", { op: show, argument: "bins" }));
  return {
    table,
    filters,
    calculated: [{ name: n.asked, formula: `count(*) over (${within && `partition by ${within}`})` }],
    groupBy: [...groupBy, { column: question }],
    measures: [{ fn: "count", as: n.respondents }, share(`count(*) / max(${q(n.asked)})`, n.chose)],
    sort: groupBy[0] && [...groupBy.map(({ column }) => ({ column })), { measure: 0, desc: true }],
  };
}
