import { z } from "zod";
import { appError, badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { sidesOfScale } from "@/lib/datasets/label-order";
import { rowFacts } from "@/lib/datasets/row-facts";
import { describeFilters } from "@/lib/plan/describe";
import { inFormula as q } from "@/lib/plan/formula";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { isNumeric, spacedName } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { SURVEY_FIGURES, type SurveyShow, scaleWording } from "@/lib/present/messages/business/survey";
import { cellWording } from "@/lib/present/result-roles";
import { findTable } from "@/lib/query/bind/names";
import type { Computed } from "@/lib/results/result";
import type { Heard, Proposal } from "../asking/asking";
import { cuesOf, ownColumns, wordsOf } from "../asking/heard";
import { type AnalysisContext, defineAnalysis, recordsOf, withHeadings } from "./analysis";
import {
  BREAKDOWN_ARGUMENTS,
  breakdownInput,
  breakdownOf,
  columnFor,
  comparison,
  describeCall,
  figuresIn,
  nameInput,
  notesKept,
  ownNames,
  rankedBy,
  tableFor,
} from "./breakdown";
import { formula, textInFormula } from "./figures";
import { endsOf, holds, SCALE_NAMES, SCALES, scaleOf } from "./rating-scale";

const SHOWN = ["nps", "agree", "disagree", "options", "picks"] as const;
const RECOMMENDS = /recommend|\be?nps\b|推荐/;
const RATED = /satisf|agree|\b1 (to )?[457]\b|满意|同意|1 ?[457] ?分/;
const NPS = { detractor: 6, promoter: 9, most: 10 };
/** With so many answers and none above 5, the scale is not that of an NPS. */
const TELLING_ANSWERS = 20;

const input = z.strictObject({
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
type Settled = Args & Required<Pick<Args, "show" | "table" | "question">> & { found?: { guessed: boolean } };

/** The columns that a figure can be had of. */
function questionsFor(schema: DatasetSchema, table: string, show: SurveyShow): string[] {
  const { lists, orders } = rowFacts(schema, table);
  const numbers = (pattern: RegExp): string[] =>
    findTable(schema, table).columns.flatMap((one) =>
      one.type === "integer" && pattern.test(spacedName(one.name)) ? one.name : [],
    );
  if (show === "nps") return numbers(RECOMMENDS);
  if (show === "options" || show === "picks") return lists.map(({ column }) => column);
  return [...orders.flatMap(({ column, labels }) => (sidesOfScale(labels).agree[0] ? column : [])), ...numbers(RATED)];
}

const figuresOf = (schema: DatasetSchema, table: string): SurveyShow[] =>
  SHOWN.filter((show) => questionsFor(schema, table, show)[0]);

function settle(args: Args, schema: DatasetSchema): Settled {
  const suits = (table: string): SurveyShow | undefined =>
    figuresOf(schema, table).find(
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
async function look(settled: Settled, { ask }: AnalysisContext): Promise<Settled> {
  const { table, show, question, answers } = settled;
  if (show === "options" || show === "picks" || answers?.[0] !== undefined) return settled;
  const filters: Filter[] = [{ column: question, op: "not_blank" }];
  const { rows } = await ask({ table, filters, groupBy: [{ column: question }], sort: [{ column: question }] });
  const [cells, given] = [rows.map(([cell]) => cell), rows.reduce((sum, [, count]) => sum + Number(count), 0)];
  const [least, most] = [Number(cells[0]), Number(cells.at(-1))];
  if (show === "nps") {
    if (least < 0 || most > NPS.most || (most <= 5 && least > 0 && given >= TELLING_ANSWERS))
      throw appError(422, msg("nps-scale", { question, least, most }));
    return settled;
  }
  const ratings = { least, most, given };
  if (settled.scale && given > 0 && !holds(settled.scale, ratings))
    throw appError(422, msg("survey-off-scale", { question, least, most, ...endsOf(settled.scale) }));
  const { scale, guessed = false } = settled.scale ? { scale: settled.scale } : (scaleOf(question, ratings) ?? {});
  const sides = scale ? SCALES[scale] : sidesOfScale(cells.map(String));
  if (!sides.agree[0] && !sides.disagree[0]) throw appError(422, msg("survey-no-scale", { question }));
  return { ...settled, scale, answers: sides[show], found: { guessed } };
}

/** An empty place in a list is no item, and some forms end every list with a separator. */
function itemCount(list: string, separator: string): string {
  const plain = separator === ";" ? list : `replace(replace(${list}, ';', 'x'), ${textInFormula(separator)}, ';')`;
  return `coalesce(length(replace(regexp_replace(replace(${plain}, ' ', ''), '[^;]+', 'x'), ';', '')), 0)`;
}

function plan(settled: Settled, schema: DatasetSchema): Plan {
  const { table, show, question, answers, filters = [], groupBy = [] } = settled;
  const n = ownNames(schema, ...SURVEY_FIGURES, "asked");
  const answered = [...filters, { column: question, op: "not_blank" as const, narrows: true }];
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

async function present(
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

function propose(heard: Heard): Proposal[] {
  const { schema, table, time } = heard;
  // In 对物流满意的比例, the word that asks has gone into the question's name.
  const agrees = ownColumns(heard).some(({ text, grouped }) => !grouped && /(?<!不)(满意|同意|认同)$/.test(text));
  const cued = SHOWN.filter((show) => cuesOf(heard, show)[0] || (show === "agree" && agrees));
  const shares = [...wordsOf(heard, "share"), ...cuesOf(heard, "share")];
  const counts = heard.measures.filter(({ measure }) => measure.fn === "count" && !measure.column);
  const [unit] = time ? heard.grains : [];
  return (cued.includes("picks") ? ["picks" as const] : cued).flatMap((show) => {
    const all = questionsFor(schema, table, show);
    const named = ownColumns(heard).filter(({ column }) => all.includes(column));
    const averages = heard.measures.filter(
      ({ measure: { column = "", fn } }) =>
        all.includes(column) && (show === "picks" ? fn === "count_distinct" : show === "nps" && fn === "avg"),
    );
    const values = heard.filters.filter(
      ({ filters }) =>
        show.endsWith("agree") &&
        filters.every(({ column, op }) => all.includes(column) && (op === "eq" || op === "in")),
    );
    const meant =
      [named.map(({ column }) => column), averages.map(({ measure }) => String(measure.column)), all].find(
        (some) => some[0],
      ) ?? [];
    const by = breakdownOf({ ...heard, filters: heard.filters.filter((one) => !values.includes(one)) }, all);
    const said = values
      .flatMap(({ filters }) => filters.flatMap(({ value, values: several }) => several ?? value ?? []))
      .map(String);
    // "Agree" alone names its whole side of the scale, and "strongly agree" that one answer.
    const answers = said[1] || /\s|非常|很|完全/.test(said[0] ?? "") ? said : undefined;
    const groupBy = [
      ...(unit && time ? [{ column: time.column, grain: unit.grain }] : []),
      ...(by.value.groupBy ?? []),
    ];
    const filters = [...(by.value.filters ?? []), ...heard.periods.flatMap((one) => one.filters)];
    const ranks =
      groupBy[0] || show === "options"
        ? heard.rankings.filter(
            ({ limit, measure }) =>
              !limit && (!measure || measure.fn === "count" || all.includes(String(measure.column))),
          )
        : [];
    const cues = heard.cues.filter(
      ({ cue }) => show === "picks" || !cued.some((other) => other === cue && other !== show),
    );
    const used = [
      ...cues,
      ...named,
      ...averages,
      ...values,
      ...by.used,
      ...heard.periods,
      unit,
      ...ranks,
      ...counts,
      ...shares,
      ...(show === "picks" ? wordsOf(heard, "fn:avg|by") : []),
    ];
    // A plain count of those who agree is a query, as is anything about a column that is not a list.
    const unasked =
      show === "options"
        ? !named[0]
        : show.endsWith("agree") && !shares[0] && !ranks[0] && !/rate|率|度/i.test(cuesOf(heard, show)[0]?.text ?? "");
    if (show === "picks" && !wordsOf(heard, "fn:avg")[0]) return [];
    if (show === "options" && (unasked || by.value.filters?.some(({ column }) => all.includes(column)))) return [];
    return meant.slice(0, 4).map((question) => {
      const args = { table, show, question, answers, groupBy, filters };
      return { args, label: describeCall(msg("survey-reading", { show, question }), args), used, guessed: unasked };
    });
  });
}

export const survey = defineAnalysis({
  name: "survey",
  description:
    "A survey question: nps, the share that agree or disagree, the share choosing each of a multi-select's options, or picks per person.",
  guide: `nps: of a 0-10 question, in points from -100 to 100, with the shares of promoters, passives and detractors. agree, disagree: the share of those who answered; the answers on that side of the scale are found for you, so give scale only if the user states it. options: for a column with a list in each cell, the count and the share of all respondents for each item. picks: items per respondent. Example: {"show":"nps","groupBy":[{"column":"Team"}]}`,
  input,
  arguments: [
    {
      name: "show",
      type: "choice",
      label: { en: "Show", zh: "指标" },
      options: {
        nps: { en: "NPS", zh: "净推荐值" },
        agree: { en: "Share that agrees", zh: "同意比例" },
        disagree: { en: "Share that disagrees", zh: "不同意比例" },
        options: { en: "Each option", zh: "各选项" },
        picks: { en: "Options per person", zh: "人均选择项数" },
      },
    },
    { name: "question", type: "column", label: { en: "Question", zh: "题目" } },
    {
      name: "scale",
      type: "choice",
      label: { en: "Scale", zh: "量表" },
      options: Object.fromEntries(SCALE_NAMES.map((scale) => [scale, scaleWording(endsOf(scale))])),
      optional: true,
    },
    { name: "answers", type: "values", of: "question", label: { en: "Counting", zh: "计入的回答" }, optional: true },
    ...BREAKDOWN_ARGUMENTS,
  ],
  fits: (schema) => schema.tables.some(({ name }) => figuresOf(schema, name)[0]),
  settle,
  look,
  plan,
  present,
  review: ({ table, filters, categories }, schema) =>
    (["nps", "agree", "options"] as const).flatMap((show) =>
      questionsFor(schema, table, show)
        .slice(0, 3)
        .map((question) => {
          const by =
            show === "options"
              ? undefined
              : categories.find((one) => !questionsFor(schema, table, "agree").includes(one));
          const title = msg("review-tile", { of: msg("verbatim", { text: question }), by });
          return {
            section: "closer",
            title,
            args: { table, filters, show, question, groupBy: by ? [{ column: by }] : [] },
          };
        }),
    ),
  asking: {
    triggers: {
      nps: "nps enps eNPS net_promoter net_promoter_score nps_score eNPS_score 净推荐值 净推荐 净推荐分",
      agree:
        "agree agreement agreement_rate favourable favorable favourability favorability satisfied satisfaction_rate csat top_2_box top_two_box 同意 认同 赞同 满意 满意率 同意率 认同度",
      disagree: "disagree disagreement unfavourable unfavorable dissatisfied unsatisfied 不同意 不认同 不满意 不满意率",
      options: "option each_option popular most_popular 每项 各项 每种 选项 各选项 每个选项 最受欢迎",
      share: "比例 占比 百分之多少",
      picks: "per_person per_respondent per_employee each_person average_number_of on_average 每人 人均 每位受访者",
    },
    cues: {
      filler: "choose chose chosen pick picked selected ticked say said 选择 选 勾选 表示 受访者 受访人",
    },
    implies: "rows|attribute",
    precedes: true,
    propose,
    starter(schema) {
      const table = schema.tables.find(({ name }) => figuresOf(schema, name)[0]);
      const [show] = table ? figuresOf(schema, table.name) : [];
      return (
        table && show && msg("survey-starter", { show, question: String(questionsFor(schema, table.name, show)[0]) })
      );
    },
  },
});
