import { best, count, unique } from "@/lib/base/lists";
import type { Assumption } from "@/lib/present/messages/ingest/assumptions";
import { quoteText } from "@/lib/sql/quote";
import type { DateOrder } from "../recipe";
import { type DateSpelling, MONTH, spellingOf, ZONE } from "./date-format";
import { monthNumber } from "./month-names";
import { type Candidate, type Context, type Once, wordsOf } from "./reading";

const DIGIT_DATES: { pattern: string; value(cell: string): string; assumption: Assumption; timed?: true }[] = [
  {
    pattern: String.raw`(?:19|20)\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])`,
    value: (cell) => `try_strptime(${cell}, '%Y%m%d')`,
    assumption: "compact-dates",
  },
  // A spreadsheet's day numbers, from 1954 to 2064, in a cell that lost its format.
  {
    pattern: String.raw`[2-5]\d{4}`,
    value: (cell) => `date '1899-12-30' + ${cell}::integer`,
    assumption: "serial-dates",
  },
  {
    pattern: String.raw`[2-5]\d{4}(?:\.\d+)?`,
    value: (cell) => `timestamp '1899-12-30' + to_seconds(round(${cell}::double * 86400))`,
    assumption: "serial-dates",
    timed: true,
  },
];
/** Names of dates. "Cost per day", "Sales to date" and "Jobs created" are not. */
const DATE_NAMES = [
  /(?<!\bto[ -])\b(date|dt|datum|yyyymmdd)$|^date (?!key|id)/,
  /^(day|month|dob|birthday|hired|joined|created|updated|modified|deadline|expiry|expires|fecha)$/,
  /^(\w+ed|paid|sent|due) (on|at)$|^(week|month|period) (end|start|beginn|commenc)(ing)?$/,
  /(日期|生日|月份|(入职|离职|出生|创建|更新|下单|交易|付款|发货|注册|到期)(时间|日))$/,
];
/** A year of two digits from this on is of the last century. */
const CENTURY_TURNS = 2050;

type OrderChoice = { order: DateOrder; settled?: boolean; assumed?: boolean; conflict?: boolean };

function chooseOrder(texts: string[], { chosen, habits }: Context): OrderChoice {
  if (chosen.dateOrder) return { order: chosen.dateOrder };
  const ordered = texts.filter((text) => /^\D*\d\d?[-/.] ?\d\d?[-/.]/.test(text));
  const fitting = (order: DateOrder): string[] => ordered.filter((text) => spellingOf(text, order));
  const [dmy, mdy, ymd] = [fitting("dmy"), fitting("mdy"), fitting("ymd")];
  if (ymd.length > unique([...dmy, ...mdy]).length) return { order: "ymd", settled: true };
  const both = count(dmy, (text) => spellingOf(text, "mdy"));
  if (dmy.length > both || mdy.length > both) {
    const conflict = dmy.length > both && mdy.length > both;
    return { order: dmy.length > mdy.length ? "dmy" : "mdy", settled: !conflict, conflict };
  }
  if (habits.dateOrder) return { order: habits.dateOrder };
  // American programs drop the zeros and write AM and PM; most others pad.
  const american = ordered.some((text) => /^\d\/|^\d\d\/\d\/|[ap]m$/i.test(text));
  return { order: american ? "mdy" : "dmy", assumed: both > 0 };
}

/** Digits alone are a date only where the column's name, or the user, says so. */
function digitsCandidate(texts: string[], { name, chosen }: Context): Candidate | undefined {
  if (!chosen.type && !DATE_NAMES.some((pattern) => pattern.test(wordsOf(name)))) return undefined;
  const candidates = DIGIT_DATES.map(({ pattern, value, assumption, timed }): Candidate => {
    const type = chosen.type ?? (timed ? "datetime" : "date");
    return {
      type,
      sql: (cell) => `case when regexp_full_match(${cell}, '${pattern}') then (${value(cell)})::${type} end`,
      accepts: (text) => new RegExp(`^${pattern}$`).test(text),
      assumptions: chosen.type ? [] : [assumption],
    };
  });
  const fitting = ({ accepts }: Candidate): number => count(texts, accepts);
  const found = best(candidates, fitting);
  return found && fitting(found) > texts.length * 0.9 ? found : undefined;
}

function parser(spellings: DateSpelling[], zones: string[]): (cell: string, once: Once) => string {
  const foreign = spellings.some(({ format }) => format.includes(MONTH));
  const words = foreign ? unique(spellings.flatMap(({ monthWord }) => monthWord ?? [])) : [];
  const swaps = words.sort((a, b) => b.length - a.length).map((word) => [word, `#${monthNumber(word)}#`]);
  if (spellings.some(({ format }) => /%p +%I/.test(format))) swaps.push(["上午", "AM "], ["下午", "PM "]);
  const all = unique(
    spellings.flatMap(({ format }) =>
      (format.includes(ZONE) ? zones : [""]).map((zone) =>
        (foreign ? format.replace(/%b/i, MONTH) : format).replace(ZONE, zone),
      ),
    ),
  );
  const formats = all.sort();
  return (cell, once) => {
    const text = swaps.reduce((sql, [from, to]) => `replace(${sql}, '${from}', '${to}')`, cell);
    const parse = (list: string[]): string => `try_strptime(${text}, [${list.map(quoteText)}])::timestamp`;
    const short = formats.filter((format) => format.includes("%y"));
    const long = formats.filter((format) => !format.includes("%y"));
    const withCentury = (date: string): string => `${date} - to_years(100 * (year(${date}) >= ${CENTURY_TURNS})::int)`;
    // %Y would take 24 for the year 24, so %y goes first.
    const readings = [
      short.length > 0 && withCentury(once(parse(short))),
      // strptime reads "infinity" and "epoch" as 1900-01-01.
      long.length > 0 && `case when ${cell} not in ('infinity', '-infinity', 'epoch') then ${parse(long)} end`,
    ];
    return `coalesce(${readings.filter(Boolean)}, null::timestamp)`;
  };
}

function minutesOf(offset: string): number {
  const size = Number(offset.slice(1, 3)) * 60 + Number(offset.slice(3).replace(":", ""));
  return offset.startsWith("-") ? -size : size;
}

/** 2010-11 and 2011-12 are financial years, not months. */
function areYearSpans(texts: string[]): boolean {
  return texts.every(
    (text) => /^\d{4}[-/]\d\d$/.test(text) && (Number(text.slice(2, 4)) + 1) % 100 === Number(text.slice(5)),
  );
}

export function dateCandidate(texts: string[], context: Context): Candidate {
  const digits = digitsCandidate(texts, context);
  if (digits) return digits;
  const { order, settled, assumed, conflict } = chooseOrder(texts, context);
  const forced = context.chosen.type;
  const spans = !forced && areYearSpans(texts);
  const spelled = new Map(texts.map((text) => [text, spans ? undefined : spellingOf(text, order)]));
  const spellings = [...spelled.values()].filter((spelling) => spelling !== undefined);
  const offsets = unique(spellings.flatMap(({ offset }) => offset ?? []));
  // In one place, summer time or not, the clock stays as written, so that each row keeps its day.
  const minutes = offsets.map(minutesOf);
  const scattered = Math.max(...minutes) - Math.min(...minutes) > 60;
  const parse = parser(spellings, scattered ? ["%z"] : offsets);
  const type = forced ?? (spellings.some(({ timed }) => timed) ? "datetime" : "date");
  const has = (pattern: RegExp): boolean => spellings.some(({ format }) => pattern.test(format));
  const assumptions: [Assumption, unknown][] = [
    [order === "dmy" ? "day-first" : "month-first", assumed],
    ["short-years", has(/%y/)],
    ["months-as-dates", has(/^(?!.*%d)/)],
    ["offsets-to-utc", scattered],
    [
      "offset-dropped",
      !scattered && (minutes.some(Boolean) || spellings.some(({ zone = "Z" }) => !/^(Z|UTC|GMT)$/i.test(zone))),
    ],
  ];
  return {
    type,
    sql(cell, once) {
      const time = once(parse(cell, once));
      return `case when ${time} >= timestamp '1000-01-01' then ${time}::${type} end`;
    },
    accepts: (text) =>
      spelled.get(text) !== undefined ||
      (conflict === true && spellingOf(text, order === "dmy" ? "mdy" : "dmy") !== undefined),
    settles: settled ? { dateOrder: order } : undefined,
    assumptions: assumptions.filter(([, applies]) => applies).map(([assumption]) => assumption),
    conflict: conflict ? "conflicting-dates" : undefined,
  };
}
