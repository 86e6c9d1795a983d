import { msg } from "@/lib/present/messages";
import { scaleWording } from "@/lib/present/messages/business/survey";
import { defineAnalysis } from "../analysis";
import { BREAKDOWN_ARGUMENTS } from "../breakdown";
import { present } from "./answer";
import { surveyAsking } from "./asking";
import { plan } from "./plan";
import { endsOf, SCALE_NAMES } from "./rating-scale";
import { input, look, questionsFor, settle, showsFor } from "./settle";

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
  fits: (schema) => schema.tables.some(({ name }) => showsFor(schema, name)[0]),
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
  asking: surveyAsking,
});
