import { unique } from "@/lib/base/lists";
import { describeFilters, describeMeasure } from "@/lib/plan/describe";
import { mergeFilters } from "@/lib/plan/merge-filters";
import { namesMoney } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import type { Asking, Heard, Proposal } from "../../asking/asking";
import { cuesOf, earlierCall, filtersOf, isAmount, measuresOf, ownColumns, wordsOf } from "../../asking/heard";
import { amountsOf, firstNamed } from "../columns";
import { type Args, usualMeasure } from "./settle";

const THINGS = [
  /\b(customer|client)( name| id)?$|客户(名称)?$/,
  /\b(product|item|sku|vendor|supplier)( name)?$|(产品|商品|供应商)(名称)?$/,
];

function propose(heard: Heard): Proposal[] {
  const earlier = earlierCall<Args>(heard, "pareto");
  const cut =
    heard.numbers.find(({ percent, value, op }) => percent && value > 0 && value <= 100 && !op) ??
    cuesOf(heard, "half").map((one) => ({ ...one, value: 50 }))[0];
  const [named, classes] = [cuesOf(heard, "pareto")[0], cuesOf(heard, "abc")[0]];
  const counts = heard.measures.filter(
    ({ measure }) =>
      measure.fn === "count_distinct" ||
      (measure.fn === "count" && /many|多少|几/i.test(heard.measures[0]?.text ?? "")),
  );
  const labels = ownColumns(heard).filter((one) => !isAmount(one) && one.role !== "date");
  const [counted] = cut ? counts : [];
  const subject = counted?.measure.column ? undefined : (labels.find(({ grouped }) => grouped) ?? labels[0]);
  const figure = measuresOf(heard).find((one) => one !== counted) ?? labels.find((one) => one !== subject && one.thing);
  if (
    !named &&
    !classes &&
    !(cut && (counted || subject)) &&
    !(earlier && (subject?.grouped || (figure && wordsOf(heard, "follow")[0]) || cut) && !heard.cues[0])
  )
    return [];
  const goesOn = named || (figure && (subject || counted)) ? undefined : earlier;
  const by = subject
    ? unique([subject.column, (subject.thing && subject.key) || subject.column])
    : counted?.measure.column
      ? [counted.measure.column]
      : goesOn?.by;
  const usual = firstNamed(findTable(heard.schema, heard.table).columns, ...THINGS)?.name;
  const measure =
    figure?.measure.fn === "avg" && !heard.measures.includes(figure)
      ? { ...figure.measure, fn: "sum" as const }
      : (figure?.measure ?? goesOn?.measure ?? usualMeasure(heard.schema, heard.table));
  const asksShare =
    cut && wordsOf(heard, "share:part").some(({ start }) => start < cut.start && start < (subject?.start ?? 0));
  const view =
    counted || asksShare
      ? "count"
      : classes && !wordsOf(heard, "which")[0] && !subject?.grouped
        ? "classes"
        : cut && !named && !goesOn
          ? "top"
          : goesOn?.view;
  const where = filtersOf(heard);
  const filters = mergeFilters(goesOn?.filters, where.value);
  const args = {
    table: heard.table,
    by: by ?? [usual],
    measure,
    share: cut ? cut.value / 100 : goesOn?.share,
    view,
    filters,
  };
  const label = msg("pareto-reading", {
    of: describeMeasure(measure),
    by: args.by[0] ?? "",
    share: args.share ?? 0.8,
    view,
    where: describeFilters(filters),
  });
  return [
    {
      args,
      label,
      guessed: !by,
      used: [
        ...heard.cues,
        cut,
        counted,
        subject,
        figure,
        ...where.used,
        ...heard.rankings.filter(({ desc, limit }) => desc && !limit),
      ],
    },
  ];
}

export const paretoAsking: Omit<Asking, "tool"> = {
  triggers: {
    pareto:
      "pareto 80/20 80-20 cumulative_share cumulative_percentage cumulative_percent 帕累托 二八 二八法则 累计占比 累积占比 累计百分比",
    abc: "abc",
    makes:
      "make_up made_up account_for contribute generate drive bring bring_in produce represent cover reach take_to_reach 贡献 占 占到 占了 构成 带来 创造 产生 达到",
  },
  cues: { half: "half 一半", filler: "classification classify class rule principle need needed 分类 法则" },
  implies: "share:part|fn:sum|by|show:running_total|sort|order:desc|first|chart:pareto|generic:kind",
  propose,
  starter({ tables }) {
    const [question] = tables.flatMap((table) => {
      const [things, [amount]] = [firstNamed(table.columns, ...THINGS), amountsOf(table)];
      return things && amount && namesMoney(amount.name) && table.rowCount > 50
        ? msg("pareto-starter", { of: amount.name, by: things.name })
        : [];
    });
    return question;
  },
};
