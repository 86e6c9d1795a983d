import { msg } from "@/lib/present/messages";
import type { Asking, Heard, Proposal } from "../../asking/asking";
import { cuesOf, ownColumns, wordsOf } from "../../asking/heard";
import { breakdownOf, describeCall } from "../asking";
import { questionsFor, SHOWN, showsFor } from "./settle";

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

export const surveyAsking: Omit<Asking, "tool"> = {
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
    const table = schema.tables.find(({ name }) => showsFor(schema, name)[0]);
    const [show] = table ? showsFor(schema, table.name) : [];
    return (
      table && show && msg("survey-starter", { show, question: String(questionsFor(schema, table.name, show)[0]) })
    );
  },
};
