import { type Message, msg } from "@/lib/present/messages";
import type { CleanStep, Filter, Group, Measure, Plan } from "./plan";
import { readFilters, readGroup, readMeasure } from "./reading";

// A plan in plain words before it has run, for the options of a choice.

const verbatim = (text: unknown): Message => msg("verbatim", { text: String(text) });

export function describeFilters(filters: Filter[] = []): Message | undefined {
  return filters[0] && msg("plan-words", readFilters(filters));
}

export function describeMeasure(measure: Measure): Message {
  return msg("plan-words", readMeasure(measure));
}

export function describeGroup(group: Group): Message {
  return group.grain ? msg("plan-words", readGroup(group)) : verbatim(group.column);
}

/** A plan of one step. */
export function describePlan({
  measures,
  select,
  groupBy = [],
  filters,
  sort,
  limit,
  nth,
  having,
  test,
}: Plan): Message {
  const [order] = sort ?? [];
  const bound = having?.[0] ?? test;
  const figures = measures?.map(describeMeasure);
  const figure = (at = 0): Message => figures?.[at] ?? verbatim("");
  const against = bound?.value === undefined ? figure(test?.otherMeasure) : verbatim(bound.value);
  return msg("planner-reading", {
    figures,
    columns: select,
    by: groupBy.map(describeGroup),
    where: describeFilters(filters),
    bound: bound && msg("filter-wording", { column: figure(bound.measure), op: bound.op, values: [against] }),
    asks: test && true,
    ranked: order && {
      by: order.column ? verbatim(order.column) : figure(order.measure),
      desc: order.desc,
      limit,
      nth,
    },
  });
}

/** A cleaning step in words. They may hold values, so they are never for the model. */
export function describeStep({ spellings, apart: _apart, filters, ...step }: CleanStep): Message {
  const merged = spellings?.filter(({ values }) => values.length > 0).length;
  return msg("clean-step", { ...step, merged, where: describeFilters(filters) });
}
