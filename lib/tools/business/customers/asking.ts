import { addPeriods, parsePeriod } from "@/lib/plan/periods";
import { msg } from "@/lib/present/messages";
import type { CustomerShow } from "@/lib/present/messages/business/customers";
import { nounIn } from "@/lib/present/things";
import type { Asking, Heard, Phrase, Proposal } from "../../asking/asking";
import { cuesOf, measuresOf, ownColumns, wordsOf } from "../../asking/heard";
import { asksForList, breakdownOf, describeCall, goingOn, timingOf, valuesLikeCues } from "../asking";
import type { Timing } from "../over-time";
import { customerColumns } from "./settle";

type Reading = { show: CustomerShow; args?: object; used?: (Phrase | undefined)[]; guessed?: boolean };

/** Two whole periods of one length, and how many lie from the first to the second. */
function twoPeriods({
  periods,
}: Heard): { first: string; second: string; apart: number; grain: Timing["grain"] } | undefined {
  const [first = "", second = "", third] = [...new Set(periods.flatMap((one) => one.periods))].sort();
  const [a, b] = [parsePeriod(first), parsePeriod(second)];
  const listed = periods.every(({ filters }) => filters[0]?.op === "period");
  if (!a || !b || third || !listed || a.step.grain !== b.step.grain || a.step.grain === "hour") return undefined;
  let apart = 0;
  while (addPeriods(a.start, a.step.grain, apart) < b.start) apart++;
  return { first, second, apart, grain: a.step.grain };
}

function cohortsOf(heard: Heard): Reading {
  const two = twoPeriods(heard);
  const said = [...wordsOf(heard, "share|first"), ...heard.grains];
  if (two)
    return {
      show: "cohorts",
      args: { period: two.first, grain: two.grain, after: two.apart },
      used: [...heard.periods, ...said],
    };
  const next = heard.cues.find(({ cue }) => cue.startsWith("next:"));
  const [number] = heard.numbers.filter(({ op, percent }) => !op && !percent);
  const grain = next?.cue.slice("next:".length) ?? heard.grains[0]?.grain;
  const after = next ? 1 : heard.grains[0] && number?.value;
  const used = [...said.filter((one) => !("grain" in one) || one.grain === grain), after && !next ? number : undefined];
  return { show: "cohorts", args: { grain, after }, used };
}

function readingsOf(heard: Heard): Reading[] {
  const has = (...cues: string[]): boolean => heard.cues.some(({ cue }) => cues.includes(cue.replace(/:.*/, "")));
  const shares = wordsOf(heard, "share");
  const list = asksForList(heard) && !ownColumns(heard).some(({ grouped }) => grouped);
  const two = twoPeriods(heard);
  if (has("rfm")) return [{ show: "rfm", used: ownColumns(heard).filter(({ text }) => /^segment/i.test(text)) }];
  if (has("cohort", "next") || (has("first") && has("again", "retention"))) return [cohortsOf(heard)];
  if (has("repeat")) return [{ show: "repeat", used: shares }];
  if (has("lost", "retention") || (has("again") && two)) {
    const args = {
      list: (list && has("lost")) || undefined,
      ...(two?.apart === 1 && { period: two.second, grain: undefined }),
    };
    const lost: Reading = {
      show: has("lost") ? "lost" : "kept",
      args,
      used: [...shares, ...(two?.apart === 1 ? heard.periods : [])],
    };
    // Only a rate over time tells whether cohorts are meant.
    return has("retention") && !heard.periods[0] ? [lost, cohortsOf(heard)] : [lost];
  }
  if (has("again")) return [{ show: "repeat", used: shares, guessed: true }];
  const amount = measuresOf(heard).find(({ measure }) => measure.fn === "sum" && !measure.per);
  const args = { amount: amount?.measure.column, list: (list && !has("returning")) || undefined };
  const same = heard.periods.filter(({ periods }) => periods.join() === heard.periods[0]?.periods.join());
  return has("new", "first", "returning")
    ? [{ show: "new", args, used: [amount, ...shares, ...same, ...wordsOf(heard, "vs|unit")] }]
    : [];
}

function propose(heard: Heard): Proposal[] {
  const columns = customerColumns(heard.schema, heard.table);
  if (!columns) return [];
  const thing = nounIn(columns.customer);
  const isOwn = (column?: string): boolean =>
    column !== undefined &&
    (Object.values(columns).includes(column) || nounIn(column) === thing) &&
    column !== columns.amount;
  const named = ownColumns(heard).filter(({ column, grouped }) => isOwn(column) && !grouped);
  const counts = heard.measures.filter(
    ({ measure: { fn, column } }) =>
      (fn === "count" && !column) || (fn === "count_distinct" && nounIn(String(column)) === thing),
  );
  // "New orders" and "new products" are not about customers.
  const aboutThem =
    counts.some(({ measure }) => measure.column) ||
    named.some(({ column }) => nounIn(column) === thing) ||
    heard.cues.some(({ cue, text }) => !/^(new|first|lost|filler)$/.test(cue) || /客|customer/i.test(text));
  const timing = timingOf(heard);
  const [trend] = wordsOf(heard, "trend");
  const date = heard.time?.column;
  return readingsOf(heard).map(({ show, args, used = [], guessed }) => {
    const by = breakdownOf(heard, [
      columns.customer,
      columns.date,
      ...(show === "rfm"
        ? ownColumns(heard)
            .filter((one) => used.includes(one))
            .map(({ column }) => column)
        : []),
    ]);
    const call = goingOn(heard, "customers", {
      show,
      ...timing.value,
      ...(trend && !timing.value.grain && { grain: "month" }),
      ...by.value,
      ...args,
    });
    return {
      args: call,
      label: describeCall(msg("customers-reading", { show, noun: thing }), call),
      used: [...heard.cues, ...named, ...counts, ...timing.used, ...by.used, ...used, trend],
      guessed:
        guessed ||
        !aboutThem ||
        valuesLikeCues(heard).length > 0 ||
        date !== columns.date ||
        (cuesOf(heard, "lost").length > 0 && cuesOf(heard, "new").length > 0),
    };
  });
}

export const customersAsking: Omit<Asking, "tool"> = {
  triggers: {
    cohort: "cohort cohort_analysis by_cohort retention_curve 同期群 群组分析 留存曲线 队列分析",
    retention: "retention retention_rate retained retain keep kept 留存 留存率 保留率",
    new: "new newly acquired acquire acquisition gained 新 新增 新客 拉新 获客",
    first:
      "after_their_first_order after_their_first_purchase after_the_first_order first_order first_ordered first_purchase first_purchased first_bought first_time 首次 首单 首购 第一次",
    returning:
      "returning_customer returning_user returning_buyer returning_client vs_returning and_returning or_returning existing_customer 老客户 老客 老用户 新老客户 新老用户 新老 回头客",
    lost: "lost lose churn churned churn_rate lapsed stopped_buying stopped_ordering 流失 流失率",
    repeat:
      "repeat repeat_rate repeat_purchase repeat_purchase_rate repurchase repurchase_rate reorder_rate 复购 复购率 回购 回购率 重复购买",
    again: "again came_back come_back 再次 回来",
    rfm: "rfm rfm_segment rfm_segmentation rfm_analysis recency 客户分层 客户价值分析",
  },
  cues: {
    "next:month": "next_month following_month a_month_later 次月",
    "next:quarter": "next_quarter following_quarter 次季 次季度",
    "next:year": "next_year following_year a_year_later 次年",
    "next:week": "next_week following_week 次周",
    "next:day": "next_day 次日",
    filler: "later came_from whose ordered bought purchased 下单 下过单 购买 没再下单 不再购买 模型",
  },
  implies: "rows|analyse",
  precedes: true,
  propose,
  starter(schema) {
    const found = schema.tables.map(({ name }) => customerColumns(schema, name)).find(Boolean);
    return found && msg("customers-starter", { noun: nounIn(found.customer) });
  },
};
