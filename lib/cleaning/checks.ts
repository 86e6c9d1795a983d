import { sumOf } from "@/lib/base/lists";
import type { Column, Table } from "@/lib/datasets/dataset";
import type { RowFacts } from "@/lib/datasets/row-facts";
import { isPlaceholderDate, REAL_DATES } from "@/lib/plan/periods";
import type { CleanStep, Filter } from "@/lib/plan/plan";
import { isNumeric, isTemporal, namesIdentifier, spacedName } from "@/lib/present/column-kind";

// What a table's profile gives reason to look for. Each rule leans to silence: a clean table must get no findings.

/** Rows that would be faulty, if there are only a few of them. */
export type Suspicion = {
  kind: "impossible" | "placeholder" | "backwards";
  columns: string[];
  filters: Filter[];
  fix: CleanStep;
  /** Above this share of the rows it is how the data is meant. */
  mostShare: number;
};

const FEW = 0.05;
const MOST_BLANK_SHARE = 0.1;

const NEVER_NEGATIVE =
  /\b(age|price|salary|wage|weight|height|hours|duration|distance|tenure|experience|headcount)\b|年龄|单价|工资|薪资|月薪|重量|身高|时长|工龄|人数/;
const A_DIFFERENCE = /\b(change|diff\w*|delta|variance|gap|adjust\w*|growth|gain|loss|balance)\b|变动|变化|差|调整|增/;
const AGE = /^(\w+ )?age$|^年龄$/;
const OF_PEOPLE = /^((customer|employee|user|patient|respondent|member) )?age$|^年龄$/;
const AT_MOST_ALL = /\b(discount|probability|share)\b|折扣率|概率|占比/;
const BIRTH = /birth|born|dob|出生|生日/;
/** What systems write for "no date". */
const EPOCHS = ["1899-12-30", "1899-12-31", "1900-01-01", "1970-01-01"];
const SEQUENCES: [start: RegExp, end: RegExp][] = [
  [/\b(start|begin|from|check ?in)|开始|起始|生效|入住/, /\b(end|to|until|expir|check ?out)|结束|截止|到期|退房/],
  [/\b(hire|join|start)|入职/, /\b(term|leav|left|exit|resign)|离职/],
  [/\b(creat|open|submit)|创建|提交/, /\b(close|resolv|complet)|关闭|解决|完成/],
  [/\b(order|purchas)|下单|订单|订购/, /\b(ship|deliver)|发货|送达|签收/],
];
const NO_NAME =
  /\b(e ?mail|url|link|website|phone|comments?|notes?|description|remarks?|password|token|hash)\b|邮箱|网址|备注|描述|说明/;

/** Whoever is at the top has none. */
const ABOVE = /\b(manager|supervisor|parent|reports to)\b|上级|主管|父/;

const says = (pattern: RegExp, { name }: Column): boolean => pattern.test(spacedName(name));

function blanking(
  kind: Suspicion["kind"],
  { name }: Column,
  tests: Omit<Filter, "column">[],
  mostShare = FEW,
): Suspicion[] {
  const filters = tests.map((test) => ({ column: name, ...test, ...(tests.length > 1 && { or: 1 }) }));
  return filters[0]
    ? [{ kind, columns: [name], filters, fix: { op: "replace", column: name, filters }, mostShare }]
    : [];
}

/** Whether nothing lies between the lowest or highest values and the far half of the range, where the rest are. */
function standsAlone({ profile: { histogram = [] } }: Column, end: "min" | "max"): boolean {
  const bins = end === "min" ? histogram : histogram.toReversed();
  return bins.length > 4 && bins.slice(1, Math.ceil(bins.length * 0.7)).every((count) => count === 0);
}

function impossible(column: Column): Suspicion[] {
  const [min, max] = [Number(column.profile.min), Number(column.profile.max)];
  const tests: Omit<Filter, "column">[] = [];
  if (min < 0 && says(NEVER_NEGATIVE, column) && !says(A_DIFFERENCE, column)) tests.push({ op: "lt", value: 0 });
  else if (/^-9{3,}$/.test(String(min)) && standsAlone(column, "min")) tests.push({ op: "eq", value: min });
  if (max > 120 && says(OF_PEOPLE, column)) tests.push({ op: "gt", value: 120 });
  else if (max > 1 && column.format?.style === "percent" && says(AT_MOST_ALL, column))
    tests.push({ op: "gt", value: 1 });
  // 999 and 9999 are also prices.
  else if ((says(AGE, column) ? /^9{3,}$/ : /^9{5,}$/).test(String(max)) && standsAlone(column, "max"))
    tests.push({ op: "eq", value: max });
  return blanking("impossible", column, tests, 0.2);
}

function oddDates(column: Column, today: string): Suspicion[] {
  const [min, max] = [String(column.profile.min), String(column.profile.max)];
  const tests: Omit<Filter, "column">[] = [];
  const first = min.slice(0, 10);
  if (isPlaceholderDate(min) && min < REAL_DATES.from) tests.push({ op: "lt", value: "1000-01-01" });
  else if (
    EPOCHS.includes(first) &&
    (standsAlone(column, "min") || (first < "1901" && says(BIRTH, column)) || isPlaceholderDate(max))
  )
    tests.push({ op: "eq", value: first });
  if (isPlaceholderDate(max) || max.startsWith("2099-12-31")) tests.push({ op: "gte", value: "2099-12-31" });
  if (tests[0]) return blanking("placeholder", column, tests, 1);
  return blanking("impossible", column, says(BIRTH, column) && max > today ? [{ op: "gt", value: today }] : []);
}

function backwards(dates: Column[], { spans }: RowFacts): Suspicion[] {
  return dates.flatMap((start) =>
    dates.flatMap((end): Suspicion[] => {
      const follows =
        spans.some((span) => span.start === start.name && span.end === end.name) ||
        SEQUENCES.some(([from, to]) => says(from, start) && !says(to, start) && says(to, end));
      // A day is not before a moment of that day.
      if (!follows || (start.type === "datetime" && end.type === "date")) return [];
      const filters: Filter[] = [
        { column: end.name, op: "lt", otherColumn: start.name },
        // Placeholders are a finding of their own.
        { column: end.name, op: "gt", value: "1900-01-01" },
        { column: end.name, op: "ne", value: "1970-01-01" },
      ];
      const own = filters.slice(0, String(end.profile.min) < "1970-01-02" ? undefined : 1);
      return [
        {
          kind: "backwards",
          columns: [end.name, start.name],
          filters: own,
          fix: { op: "drop", filters: own },
          mostShare: 0.2,
        },
      ];
    }),
  );
}

export function suspicionsOf({ columns }: Table, facts: RowFacts, today: Date): Suspicion[] {
  const filled = columns.filter(({ profile }) => profile.min !== null);
  const dates = filled.filter(isTemporal);
  return [
    ...filled.filter((one) => isNumeric(one) && !namesIdentifier(one.name)).flatMap(impossible),
    ...dates.flatMap((one) => oddDates(one, today.toISOString().slice(0, 10))),
    ...backwards(dates.slice(0, 12), facts),
  ];
}

/** A column that is often blank is an optional one, and a blank date is something that has not happened. */
export function hasStrayBlanks(column: Column, rowCount: number): boolean {
  const { blanks } = column.profile;
  return (
    blanks > 0 &&
    blanks <= rowCount * MOST_BLANK_SHARE &&
    !isTemporal(column) &&
    !says(NO_NAME, column) &&
    !says(ABOVE, column)
  );
}

export function holdsNames(column: Column, { lists }: RowFacts): boolean {
  const { type, name, profile } = column;
  const isList = lists.some((list) => list.column === name);
  return type === "text" && profile.distinct > 1 && !namesIdentifier(name) && !says(NO_NAME, column) && !isList;
}

/** The chance that two rows agree in a column. */
function agreement({ profile: { values, blanks, distinct } }: Column, rowCount: number): number {
  const pairs = (rows: number): number => Math.max(0, rows * (rows - 1));
  const rest = rowCount - blanks - sumOf(values, ({ count }) => count);
  const others = Math.max(1, distinct - values.length);
  const agreeing = pairs(blanks) + sumOf(values, ({ count }) => pairs(count)) + others * pairs(rest / others);
  return agreeing / pairs(rowCount);
}

/** Two people can give the same answers. Only a few columns count, since the others may follow from them. */
export function areByChance({ columns, rowCount }: Table, copies: number): boolean {
  const chances = columns.map((one) => agreement(one, rowCount)).sort((a, b) => a - b);
  const pairs = (rowCount * (rowCount - 1)) / 2;
  return chances.slice(0, 3).reduce((expected, chance) => expected * chance, pairs) > copies / 10;
}

/** The identifier that would be the table's key, but for a few rows. */
export function nearKeyOf({ columns }: Table, { key }: RowFacts): Column | undefined {
  const [first] = columns
    .slice(0, 3)
    .filter((one) => namesIdentifier(one.name) && !/zip|post|phone|邮编|电话/i.test(one.name));
  // A key that was found was checked on the first rows only.
  if (key?.length === 1) return columns.find(({ name }) => name === key[0] && namesIdentifier(name));
  const numbersLines = columns.some((one) => says(/\b(line|item|seq|sku|product)\b|行号|商品|产品/, one));
  return numbersLines ? undefined : first;
}
