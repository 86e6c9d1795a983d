import { unique } from "@/lib/base/lists";
import { inFormula } from "@/lib/plan/formula";
import type { Filter, Measure, Plan } from "@/lib/plan/plan";
import { isTemporal } from "@/lib/present/column-kind";
import { msg } from "@/lib/present/messages";
import { cuesOf, filtersOf, groupsOf, isAmount, ownColumns, wordsOf } from "../heard";
import { AGGREGATE_WORDS, aggregatesIn, named, proposal, type Reading } from "./reading";

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 };

/** "Average days from Created to Closed", "how long does it take to resolve a ticket", "paid more than 30 days after". */
export const elapsed: Reading = {
  triggers: {
    day: "day 天 天数",
    hour: "hour 小时",
    minute: "minute 分钟",
    any: "how_long time lead_time duration turnaround 多久 多长时间 时长 用时 耗时 周期 间隔 时间",
  },
  cues: { ...AGGREGATE_WORDS, after: "after since", within: "within 内 以内", filler: "take 花 相隔" },
  implies: "between|to",
  propose(heard) {
    const { schema, table, numbers } = heard;
    const dates = schema.tables.find(({ name }) => name === table)?.columns.filter(isTemporal) ?? [];
    const phrases = ownColumns(heard).filter(({ role, grouped }) => role === "date" && !grouped);
    const said = unique(phrases.map(({ column }) => column));
    if (cuesOf(heard, "after")[0]) said.reverse();
    // A table usually has its dates in the order in which they happen.
    const ends = said[1]
      ? said
      : unique(
          [dates[0]?.name, said[0] === dates[0]?.name ? undefined : said[0], dates[1]?.name].flatMap(
            (name) => name ?? [],
          ),
        );
    const [from, to] = ends.map((end) => dates.find(({ name }) => name === end));
    if (!from || !to || said[2] || ownColumns(heard).some(isAmount)) return [];
    const unit = (["hour", "minute"] as const).find((one) => cuesOf(heard, one)[0]) ?? "day";
    const [a, b] = [inFormula(from.name), inFormula(to.name)];
    const timed = unit !== "day" || (from.type === "datetime" && to.type === "datetime");
    const formula = timed ? `(epoch(${b}) - epoch(${a})) / ${SECONDS_IN[unit]}` : `date_diff('day', ${a}, ${b})`;
    const name = named(heard, msg("reading-elapsed", { unit, from: from.name, to: to.name }));
    const [bound] = numbers;
    const op = bound?.op ?? (cuesOf(heard, "within")[0] && "lte");
    const limits: Filter[] =
      bound && op
        ? [{ column: name, op, ...(bound.to ? { values: [bound.value, bound.to] } : { value: bound.value }) }]
        : [];
    const counts = heard.measures.filter(({ measure }) => measure.fn.startsWith("count"));
    const shares = limits[0] ? wordsOf(heard, "share") : [];
    const fns = aggregatesIn(heard);
    const [where, by] = [filtersOf(heard), groupsOf(heard)];
    const measures: Measure[] =
      fns[0] || !limits[0]
        ? (fns[0] ? fns : ["avg" as const]).map((fn) => ({ fn, column: name }))
        : shares[0]
          ? [{ fn: "rate", filters: limits }]
          : counts.map(({ measure }) => measure);
    const plan: Plan = {
      table,
      calculated: [{ name, formula }],
      filters: [...where.value, ...(shares[0] ? [{ column: name, op: "not_blank" as const }] : limits)],
      groupBy: by.value,
      measures,
    };
    // A period could be that of either date.
    if (heard.time && heard.time.column !== from.name && !said[0]) return [];
    const things = ownColumns(heard).filter(({ column, grouped }) => column === heard.occasions.column && !grouped);
    const asked = [...counts.filter(({ measure }) => limits[0] || measure.fn === "count"), ...wordsOf(heard, "count")];
    const used = [
      ...heard.cues,
      ...phrases,
      op ? bound : undefined,
      ...asked,
      ...shares,
      ...things,
      ...where.used,
      ...by.used,
    ];
    const sure = said[1] || (said[0] && dates.length === 2 && (fns[0] || limits[0]));
    return [proposal(plan, used, { guessed: !sure })];
  },
};
