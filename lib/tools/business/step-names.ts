import { uniqueNamer } from "@/lib/base/free-name";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Plan } from "@/lib/plan/plan";
import type { Locale } from "@/lib/present/locale";
import { named } from "@/lib/query/bind/names";

// An analysis's plan is the same for every reader. Its steps are named for each when they are shown.

const NAMES = new Map(
  Object.entries({
    days: { en: "Calendar", zh: "日历" },
    periods: { en: "Periods", zh: "各期间" },
    history: { en: "Rows of all time", zh: "全部历史记录" },
    known: { en: "Last day of the data", zh: "数据截止日" },
    firsts: { en: "First purchases", zh: "首次购买" },
    members: { en: "Cohort members", zh: "同期群成员" },
    visits: { en: "Active periods", zh: "活跃期间" },
    each: { en: "Per customer", zh: "按客户汇总" },
    scored: { en: "RFM scores", zh: "RFM 评分" },
    contents: { en: "Items in each basket", zh: "每单的商品" },
    beside: { en: "Other items in it", zh: "同单的其他商品" },
    "all baskets": { en: "Number of baskets", zh: "总单数" },
    "at or past": { en: "At or past each stage", zh: "到达或越过各阶段" },
    ranked: { en: "Largest first", zh: "从大到小排名" },
    "summed actuals": { en: "Summed actuals", zh: "实际汇总" },
    "each target once": { en: "Each target once", zh: "去重后的目标" },
    "summed targets": { en: "Summed targets", zh: "目标汇总" },
    "actuals and targets": { en: "Actuals beside targets", zh: "实际与目标对照" },
    "each period": { en: "Each period's result", zh: "各期结果" },
    "left entries": { en: "Entries of the first table", zh: "第一张表的条目" },
    "right entries": { en: "Entries of the second table", zh: "第二张表的条目" },
    "compared entries": { en: "Compared entries", zh: "比对结果" },
  }),
);

/** A number at the end only keeps a name apart from a user's. */
export function stepName(name: string, locale: Locale): string {
  return NAMES.get(name.replace(/( 2)+$/, ""))?.[locale] ?? name;
}

/** The same plan, with its steps named for a reader. */
export function withStepNames(plan: Plan, { tables }: DatasetSchema, locale: Locale): Plan {
  const free = uniqueNamer(tables.map(({ name }) => name));
  const names = new Map<string | undefined, string>();
  const reading = <Part extends Plan>(part: Part): Part => ({
    ...part,
    table: names.get(part.table) ?? part.table,
    join: part.join?.map((one) => ({ ...one, table: names.get(one.table) ?? one.table })),
  });
  const steps = plan.steps?.map((step) => {
    const named = { ...reading(step), name: free(stepName(step.name, locale)) };
    names.set(step.name, named.name);
    return named;
  });
  return { ...reading(plan), steps };
}

/** Names for an analysis's own steps and columns that no name of the user's can be taken for. */
export function ownNames<Key extends string>({ tables }: DatasetSchema, ...keys: Key[]): Record<Key, string> {
  const taken = tables.flatMap(({ name, columns }) => [name, ...columns.map((column) => column.name)]);
  const free = (name: string): string => (named(taken, name, String)[0] ? free(`${name} 2`) : name);
  return Object.fromEntries(keys.map((key) => [key, free(key.replace(/[A-Z]/g, " $&").toLowerCase())])) as Record<
    Key,
    string
  >;
}
