import { textIn } from "@/components/ui/locale";
import { toClauses, valuesOf } from "@/lib/plan/edits";
import type { Filter, Group, Measure } from "@/lib/plan/plan";
import { formatCell } from "@/lib/present/format";
import type { Locale } from "@/lib/present/locale";
import { columnIn, type EditScope, type Scalar } from "./scope";
import { editText } from "./text";
import { fnWords, grainWords, opWords, periodWords, showWords } from "./words";

const MOST_NAMED_VALUES = 3;

export type Describe = {
  filters(filters: Filter[]): string;
  measure(measure: Measure): string;
  divisor(column: string, fn: Measure["perFn"]): string;
  grouping(group: Group): string;
  names(names: string[]): string;
};

/** The parts of a plan in words, short enough for a chip. */
export function describer(scope: EditScope, locale: Locale): Describe {
  const t = textIn(editText, locale);
  const [fns, grains] = [textIn(fnWords, locale), textIn(grainWords, locale)];
  const periods = new Map(Object.entries(textIn(periodWords, locale)));

  function names(all: string[]): string {
    const more = all.length - MOST_NAMED_VALUES;
    return t.list(all.slice(0, MOST_NAMED_VALUES)) + (more > 0 ? t.andMore(more) : "");
  }
  function operand(filter: Filter): string {
    const { type, format, name } = columnIn(scope, filter.column);
    function write(value: Scalar): string {
      if (filter.key) return formatCell(value, { type, format, name, ...filter.key }, locale);
      if (filter.part) return formatCell(value, { type: "integer", grain: filter.part }, locale);
      if (type === "text" && filter.op !== "period") return String(value);
      if (typeof value === "string") return periods.get(value) ?? value.replaceAll("_", " ");
      return filter.op === "period" ? String(value) : formatCell(value, { type: "integer", format, name }, locale);
    }
    if (filter.result) return t.earlier(filter.top);
    if (filter.aggregate) return t.its(fns[filter.aggregate]);
    const values = valuesOf(filter).map(write);
    return filter.otherColumn ?? (filter.op === "between" ? values.join(" – ") : names(values));
  }
  function one(filter: Filter): string {
    const subject = `${filter.column} ${textIn(opWords, locale)[filter.op]}`;
    return filter.op === "blank" || filter.op === "not_blank" ? subject : `${subject} ${operand(filter)}`;
  }
  function filters(all: Filter[]): string {
    return t.list(toClauses(all).map((clause) => clause.map(one).join(` ${t.or} `)));
  }
  function divisor(column: string, fn: Measure["perFn"] = "sum"): string {
    if (fn === "sum" || fn === "count_distinct") return t.aggregateOf(fns[fn], column);
    return t.periodsOf(grains[fn], column);
  }
  function measure({ fn, column, p, per, perFn, filters: own, show, window, as }: Measure): string {
    const name = fn === "percentile" ? `P${p}` : fns[fn];
    let text = column && column !== "*" ? t.aggregateOf(name, column) : name;
    if (fn === "metric") text = column ?? name;
    if (per) text += ` ÷ ${divisor(per, perFn)}`;
    if (own?.length) text = t.where(text, filters(own));
    if (show) text += ` · ${textIn(showWords, locale)[show]}${show === "moving_avg" && window ? ` (${window})` : ""}`;
    return as && as !== text ? t.chip(as, text) : text;
  }
  function grouping({ column, grain, bins, binWidth }: Group): string {
    const detail = (grain && grains[grain]) || (binWidth && t.binsOf(binWidth)) || (bins && t.inBins(bins));
    return column + (detail ? ` · ${detail}` : "");
  }
  return { filters, measure, divisor, grouping, names };
}
