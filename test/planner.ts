import { LOCAL_USER } from "@/lib/accounts/access";
import { engineFor } from "@/lib/datasets/engine-for";
import { planQuestion } from "@/lib/planner";
import { runTool } from "@/lib/tools/run-tool";

export const TODAY = new Date("2026-01-15T12:00:00Z");

export function plan(
  dataset,
  question,
  { previous = undefined, result = { id: "earlier", columns: [] }, today = TODAY } = {},
) {
  return planQuestion({ question, dataset, engine: engineFor(dataset), previous, result, today });
}

export function run(dataset, call) {
  return runTool(dataset, call, { user: LOCAL_USER });
}

const words = (...parts) => parts.filter((part) => part !== undefined && part !== false && part !== "").join(" ");

function where(filters = []) {
  const one = ({ column, part, op, value, values, aggregate, otherColumn }) =>
    words(column, part, op, value?.toString(), values?.join("/"), aggregate, otherColumn);
  const joint = (filter, i) => (filter.or !== undefined && filters[i - 1]?.or === filter.or ? "or" : "and");
  return filters.map((filter, i) => words(i === 0 ? "where" : joint(filter, i), one(filter))).join(" ");
}

function figure({ fn, column, p, per, perFn, filters, show, window }) {
  return words(
    `${fn}${p ?? ""}(${words(column, per && `/ ${per}`, perFn !== "count_distinct" && perFn, where(filters))})`,
    show,
    window,
  );
}

function sketchQuery(plan) {
  const sort = plan.sort?.[0];
  return words(
    plan.distinct && "distinct",
    plan.measures?.map(figure).join(", ") ?? plan.select?.join(", ") ?? "*",
    plan.table && `from ${plan.table}`,
    plan.groupBy && `by ${plan.groupBy.map((group) => Object.values(group).join(":")).join(", ")}`,
    where(plan.filters),
    plan.having && words("having", plan.having[0].op, plan.having[0].value),
    sort && words(sort.desc ? "desc" : "asc", sort.column),
    plan.limit && `limit ${plan.limit}`,
    plan.nth && `nth ${plan.nth}`,
    plan.totals && "totals",
    plan.limitPer && `per ${plan.limitPer}`,
    plan.test && words("?", plan.test.op, plan.test.value),
    plan.chart &&
      `as ${Object.entries(plan.chart)
        .map(([key, value]) => (key === "kind" ? value : `${key}:${value}`))
        .join(" ")}`,
  );
}

/** What was planned, in one line that is short enough to read beside its question. */
export function sketch(planned) {
  if (planned.kind !== "calls") return planned.kind;
  const one = ({ tool, args }) => {
    if (tool === "query") return sketchQuery(args);
    const { measure, filters, ...rest } = args;
    return words(tool, measure && figure(measure), ...Object.values(rest).map(String), where(filters));
  };
  return planned.calls.map(one).join("; ");
}
