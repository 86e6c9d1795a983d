import { type Message, msg } from "@/lib/present/messages";
import { toClauses } from "./edits";
import type { Filter, Group, Measure, Plan } from "./plan";

// A plan in plain words before it has run, for the options of a choice.

const verbatim = (text: unknown): Message => msg("verbatim", { text: String(text) });

function describeFilter({ column, op, value, values = [], part, aggregate, otherColumn, result }: Filter): Message {
  if (result) return msg("filter-earlier", { column, negative: op === "not_in" });
  const given = [value ?? otherColumn ?? [], values].flat();
  const time = op === "period" || given.some((one) => typeof one === "string" && /^\d{4}(-[\dQH]|$)/.test(one));
  const said = given.map((one) => verbatim(op === "period" ? String(one).replaceAll("_", " ") : one));
  return msg("filter-wording", {
    column: part ? msg("grain-label", { column, grain: part }) : column,
    op,
    values: aggregate ? [msg("filter-aggregate", { fn: aggregate })] : said,
    time,
  });
}

export function describeFilters(filters: Filter[] = []): Message | undefined {
  return (
    filters[0] && msg("filter-clauses", { clauses: toClauses(filters).map((clause) => clause.map(describeFilter)) })
  );
}

export function describeMeasure({ fn, p, column, per, perFn, filters, show, window }: Measure): Message {
  const of = msg("measure-label", { fn, p, column, per, perFn, where: describeFilters(filters) });
  return show ? msg("show-label", { show, of, window }) : of;
}

export function describeGroup({ column, grain }: Group): Message {
  if (grain === "fiscal_year" || grain === "fiscal_quarter")
    return msg("grain-label", { column, grain: grain === "fiscal_year" ? "year" : "quarter", fiscal: true });
  return grain ? msg("grain-label", { column, grain }) : verbatim(column);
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
