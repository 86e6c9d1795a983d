import { unique } from "@/lib/base/lists";
import type { ColumnSchema } from "@/lib/datasets/dataset";
import { describeGroup, describeMeasure, describePlan } from "@/lib/plan/describe";
import { AGGREGATES } from "@/lib/plan/functions";
import type { Filter, Group, Measure, Plan, PlanStep } from "@/lib/plan/plan";
import { isNumeric, namesMoney } from "@/lib/present/column-kind";
import { type Message, msg, render } from "@/lib/present/messages";
import type { Asking, Heard, Phrase, Proposal } from "../asking";

/** A general way to read a question that takes steps or a formula. Its call is a plan like any other. */
export type Reading = Omit<Asking, "tool">;

/** A name for a step's column, in the question's language. */
export const named = ({ locale }: Heard, message: Message): string => render(message, locale);

/** A figure's name as a column: "Sales" for its total, so that "median Sales per order" reads well. */
export function figureName(measure: Measure): Message {
  const { fn, column, filters, per } = measure;
  const [only, another] = filters ?? [];
  if (
    fn === "count" &&
    only &&
    !another &&
    /^(eq|period)$/.test(only.op) &&
    /^[^_]{4,}$|[^ -~]/.test(String(only.value)) &&
    typeof only.value === "string"
  )
    return msg("reading-rows-with", { value: only.value });
  if (fn === "count_distinct" && column && !filters) return msg("reading-count", { column });
  return fn === "sum" && column && !filters && !per ? msg("verbatim", { text: column }) : describeMeasure(measure);
}

/** The total of the first column of money, for a question that names no figure. */
export function moneyOf({ schema, table }: Heard): Measure | undefined {
  const columns = schema.tables.find(({ name }) => name === table)?.columns ?? [];
  const money = columns.filter(
    (column) => isNumeric(column) && namesMoney(column.name) && !/price|unit|价/i.test(column.name),
  );
  const isPlain = (column: ColumnSchema): boolean =>
    isNumeric(column) && /^(sales|revenue|amount|actuals?|(line.)?total|销售额|金额|实际)$/i.test(column.name);
  const plainest = columns.find(isPlain) ?? money[0];
  return plainest && { fn: "sum", column: plainest.name };
}

/** A step's groups, as the plan on it takes them up again. */
export const regrouped = (groups: Group[]): Group[] => groups.map(({ column }) => ({ column }));

/** Its columns are named for what they hold, so the last step and the filters of the first describe the plan. */
export function proposal(args: Plan, used: (Phrase | undefined)[], rest: Partial<Proposal> = {}): Proposal {
  const filters = [...(args.filters ?? []), ...(args.steps?.[0]?.filters ?? [])];
  const table = args.table ?? args.steps?.at(-1)?.name;
  return { args: { ...args, table }, label: describePlan({ ...args, filters }), used, ...rest };
}

/** As cues, aggregates stand apart from the column that the grammar would give them to. */
export const AGGREGATE_WORDS = {
  avg: "average avg mean on_average 平均 平均值",
  median: "median typical 中位数",
  max: "maximum max highest largest biggest longest 最大 最高 最长",
  min: "minimum min lowest smallest shortest 最小 最低 最短",
};

export function aggregatesIn({ cues }: Heard): Measure["fn"][] {
  return unique(cues.flatMap(({ cue }) => AGGREGATES.find((fn) => fn === cue) ?? []));
}

export const SHARE_WORDS = "share percentage percent proportion % account_for make_up 占 占比 比例 比重 百分比";

/** A step with a row for each group. Rows that lack the last, such as those with no customer, belong to none. */
export function stepPer(heard: Heard, groupBy: Group[], filters: Filter[]): PlanStep {
  const unit = groupBy.at(-1) ?? { column: "" };
  const known: Filter[] = heard.withBlanks.includes(unit.column) ? [{ column: unit.column, op: "not_blank" }] : [];
  const name = named(heard, msg("reading-each", { of: describeGroup(unit) }));
  return { name, table: heard.table, filters: [...filters, ...known], groupBy };
}
