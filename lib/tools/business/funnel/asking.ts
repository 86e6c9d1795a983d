import { unique } from "@/lib/base/lists";
import { describeFilters } from "@/lib/plan/describe";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import type { Asking, Heard, Proposal } from "../../asking/asking";
import { cuesOf, earlierCall, filtersOf, groupsOf, isAmount, ownColumns, valuesOf, wordsOf } from "../../asking/heard";
import { firstNamed } from "../columns";
import { type Args, STAGES, stageOf } from "./settle";

function propose(heard: Heard): Proposal[] {
  const table = findTable(heard.schema, heard.table);
  const earlier = cuesOf(heard, "funnel")[0] ? undefined : earlierCall<Args>(heard, "funnel");
  const values = valuesOf(heard);
  const column = earlier?.column ?? stageOf(table);
  // The grammar takes the first stage of "from Lead to Demo" for the verb in "lead to".
  const leads = wordsOf(heard, "relation")
    .filter(({ text }) => / to$/i.test(text))
    .map((phrase) => ({ phrase, value: phrase.text.slice(0, -3) }));
  const named = [...leads, ...values.filter((one) => one.column === column)].sort(
    (a, b) => a.phrase.start - b.phrase.start,
  );
  if (!column || !heard.cues.some(({ cue }) => cue !== "step")) return [];
  const stages = named[1] ? unique(named.map(({ value }) => String(value))) : earlier?.stages;
  const spoken = named[1] ? named.map(({ phrase }) => phrase) : [];
  const ofStage = ownColumns(heard).filter((one) => one.column === column);
  const [where, by] = [
    filtersOf(
      heard,
      named.map(({ phrase }) => phrase),
    ),
    groupsOf(heard, ofStage),
  ];
  const counted = [
    ...heard.measures,
    ...ownColumns(heard).filter(
      (one) => !one.grouped && !ofStage.includes(one) && (one.thing || one.role === "key" || isAmount(one)),
    ),
  ].filter(({ measure }) => measure.fn.startsWith("count") || measure.fn === "sum");
  const { fn, column: figure } = counted.find(({ measure }) => measure.column)?.measure ?? {};
  const filters = mergeFilters(earlier?.filters, where.value);
  const groupBy = by.value[0] ? by.value : earlier?.groupBy;
  const args = {
    ...earlier,
    table: table.name,
    column,
    stages,
    ...(figure && { [fn === "sum" ? "amount" : "who"]: figure }),
    filters,
    groupBy,
  };
  const label = msg("funnel-reading", {
    column,
    stages,
    by: (groupBy ?? []).map((one) => one.column),
    where: describeFilters(filters),
  });
  return [
    {
      args,
      label,
      used: [
        ...heard.cues,
        ...spoken,
        ...ofStage,
        ...counted.filter(({ measure }) => !measure.column || measure.column === figure),
        ...where.used,
        ...by.used,
        ...(cuesOf(heard, "drop")[0] || groupBy ? heard.rankings.filter(({ limit }) => !limit) : []),
      ],
    },
  ];
}

export const funnelAsking: Omit<Asking, "tool"> = {
  triggers: {
    funnel: "funnel funnel_chart 漏斗 漏斗图",
    conversion: "conversion conversion_rate convert converted go_on_to went_on_to 转化 转化率 转换率",
    drop: "drop_off drop-off dropoff drop_out 流失",
  },
  cues: { step: "step stage 步骤 步 环节 阶段", filler: "then 再" },
  implies: "to|by|share|cmp:gt|between|which|count",
  propose,
  starter: ({ tables }) =>
    tables.some(({ columns }) => firstNamed(columns, STAGES[0] as RegExp)) ? msg("funnel-starter") : undefined,
};
