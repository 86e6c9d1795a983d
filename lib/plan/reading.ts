import { isTemporal } from "@/lib/present/column-kind";
import { listOf } from "@/lib/present/counts";
import type { CellStyle } from "@/lib/present/format";
import type { Bilingual } from "@/lib/present/locale";
import { toClauses, valuesOf } from "./edits";
import { isNegative, OPERATORS } from "./operators";
import type { Filter, Group, Join, Measure, PlanStep } from "./plan";
import {
  aggregateWords,
  amongWords,
  asWritten,
  bilingual,
  clausesWords,
  conditionWords,
  earlierWords,
  grainWords,
  measureWords,
  PERIOD_NAMES,
  showWords,
  valueWords,
} from "./words";

// A plan's parts in words, as they are written and before any has run.

/** The columns that are known, which say how their values are written. */
type Known = (CellStyle & { name: string })[];

const MOST_NAMED = 3;

export function readPeriod(period: string): Bilingual {
  return new Map(Object.entries(PERIOD_NAMES)).get(period) ?? asWritten(period.replaceAll("_", " "));
}

export function readNames(names: string[]): Bilingual {
  const [first, more] = [names.slice(0, MOST_NAMED), names.length - MOST_NAMED];
  return {
    en: first.join(", ") + (more > 0 ? ` +${more}` : ""),
    zh: first.join("、") + (more > 0 ? `等 ${names.length} 项` : ""),
  };
}

function readFilter(filter: Filter, known: Known): Bilingual {
  const { column, op, key, part, aggregate, otherColumn, result, among } = filter;
  if (result) return earlierWords(column, isNegative(op));
  if (among) return amongWords([column, ...(among.also ?? [])], among.step);
  const values = valuesOf(filter);
  const style = known.find(({ name }) => name === column);
  const looksDated = values.some((value) => typeof value === "string" && /^\d{4}(-[\dQH]|$)/.test(value));
  const time = !part && (op === "period" || (style ? isTemporal(style) : looksDated));
  const write = (value: (typeof values)[number]): Bilingual => {
    if (part) return valueWords(value, { type: "integer", grain: part });
    if (key && (style || key.grain)) return valueWords(value, { type: "date", ...style, ...key });
    if (time) return readPeriod(String(value));
    if (typeof value === "string")
      return style && style.type !== "text" ? asWritten(value) : valueWords(value, { type: "text" });
    return valueWords(value, style ?? { name: column, type: typeof value === "number" ? "integer" : "boolean" });
  };
  const other = aggregate ? aggregateWords(aggregate) : otherColumn && asWritten(otherColumn);
  const said = OPERATORS[op].values === "none" ? [] : other ? [other] : values.slice(0, MOST_NAMED).map(write);
  const subject = part ? grainWords(column, part) : asWritten(column);
  return conditionWords(subject, op, said, values.length - MOST_NAMED, time);
}

export function readFilters(filters: Filter[], known: Known = []): Bilingual {
  return clausesWords(toClauses(filters).map((clause) => clause.map((filter) => readFilter(filter, known))));
}

export function readMeasure(measure: Measure, known: Known = []): Bilingual {
  const { fn, formula, p, per, perFn, filters = [], show, window } = measure;
  const column = measure.column === "*" ? undefined : (formula ?? measure.column);
  const flagged = fn === "rate" && column && !filters[0];
  const own: Filter[] = flagged ? [{ column, op: "eq", value: true }] : filters;
  const time = known.some((one) => one.name === column && isTemporal(one));
  const label = { fn, p, column, per, perFn, time, flag: flagged ? column : undefined };
  const words = measureWords(label, own[0] && readFilters(own, known));
  return show ? showWords(show, words, window) : words;
}

export function readGroup({ column, grain, bins, binWidth }: Group): Bilingual {
  if (grain) return grainWords(column, grain);
  if (binWidth) return { en: `${column} (bins of ${binWidth})`, zh: `${column}（每 ${binWidth} 一组）` };
  return bins ? { en: `${column} (about ${bins} bins)`, zh: `${column}（约 ${bins} 个区间）` } : asWritten(column);
}

function readJoinKind(kind: Join["kind"], table: string): Bilingual {
  return {
    left: { en: `with ${table}, where there is a match`, zh: `关联${table}，保留没有对应项的行` },
    inner: { en: `with ${table}, matches only`, zh: `关联${table}，只保留有对应项的行` },
    full: { en: `side by side with ${table}`, zh: `与${table}并列，两边的行都保留` },
    semi: { en: `that have a match in ${table}`, zh: `在${table}中出现过的` },
    anti: { en: `that never appear in ${table}`, zh: `从未在${table}中出现的` },
  }[kind ?? "left"];
}

export function readJoin({ table, kind, on = [] }: Join): Bilingual {
  if (on.length === 0 && kind !== "semi" && kind !== "anti")
    return { en: `with every row of ${table}`, zh: `搭配${table}的每一行` };
  const keys = on.map(({ left, right, op = "eq" }) =>
    op === "eq"
      ? asWritten(left === right ? left : `${left} = ${right}`)
      : conditionWords(asWritten(left), op, [asWritten(right)]),
  );
  const by = bilingual((locale) =>
    listOf(
      keys.map((key) => key[locale]),
      locale,
    ),
  );
  const { en, zh } = readJoinKind(kind, table);
  return keys[0] ? { en: `${en} (by ${by.en})`, zh: `${zh}（按${by.zh}）` } : { en, zh };
}

/** What a step gives, in one line. */
export function readStep(step: PlanStep, known: Known = []): Bilingual {
  const {
    sql,
    calendar,
    table = "",
    join = [],
    filters = [],
    groupBy = [],
    measures = [],
    calculated = [],
    select,
  } = step;
  if (sql) return { en: "the rows of an SQL statement", zh: "一条 SQL 语句的结果" };
  if (calendar) return { en: `every day that ${table} covers`, zh: `${table}所涵盖的每一天` };
  const names = (parts: Bilingual[]): Bilingual =>
    bilingual((locale) => readNames(parts.map((part) => part[locale]))[locale]);
  const figures = names(measures.map((one) => (one.as ? asWritten(one.as) : readMeasure(one, known))));
  const by = names(groupBy.map(readGroup));
  const listed = readNames(select ?? []);
  const added = readNames(select ? [] : calculated.map(({ name }) => name));
  const where = readFilters(filters, known);
  const joins = join.map((one) => readJoin(one));
  const what = {
    en: [figures.en || (by.en ? "row count" : listed.en || "rows"), by.en && `by ${by.en}`, table && `from ${table}`]
      .filter(Boolean)
      .join(" "),
    zh:
      (table && `${table}中`) +
      (by.zh && `按${by.zh}统计`) +
      (figures.zh || (by.zh ? "记录数" : `的${listed.zh || "记录"}`)),
  };
  const adds = measures.length === 0 && added.en;
  return {
    en: [what.en, ...joins.map(({ en }) => en), where.en && `where ${where.en}`, adds && `adding ${added.en}`]
      .filter(Boolean)
      .join(", "),
    zh: [what.zh, ...joins.map(({ zh }) => zh), where.zh && `条件：${where.zh}`, adds && `增加${added.zh}`]
      .filter(Boolean)
      .join("，"),
  };
}
