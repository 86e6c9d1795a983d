import { isFiscal, monthsOfAnyYear, type Settled, settle } from "@/lib/language/periods";
import { isHan } from "@/lib/language/text";
import type { Filter } from "@/lib/plan/plan";
import { msg } from "@/lib/present/messages";
import { type Field, isTime } from "../read/fields";
import type { Token } from "../read/token";
import { ask, misplaced, pick } from "./halt";
import { ABSENT, as, type Context, is, joins, type Place, present, type Rules } from "./rewrite";

/** The column that time words refer to: the one that a clause names, or else the table's own. */
export function timeField({ vocabulary }: Context, clause: Token[], about: Token): Field {
  const named = clause.find((word) => is(word, "event|time"));
  return pick(named ?? { ...about, concept: "date", fields: vocabulary.times }, isTime);
}

export const lastDay = ({ role, column: { profile } }: Field): Date =>
  new Date(role === "year" ? `${profile.max}-12-31` : String(profile.max).slice(0, 10));

function settled({ today, notes }: Context, word: Token, field: Field): Settled {
  const last = lastDay(field);
  if (!word.period || Number.isNaN(+last) || (field.role === "year" && word.period.grain !== "year")) misplaced([word]);
  const period = settle(word.period, today, last);
  const end = String(field.column.profile.max).slice(0, 10);
  if (period.stale) notes.push(msg("planner-from-data", { typed: word.text, lastDay: end }));
  return period;
}

function fixed(context: Context, word: Token, field: Field): string | number {
  const period = settled(context, word, field).fixed ?? misplaced([word]);
  return field.role === "year" ? Number(period) : period;
}

/** Four digits are a year next to a word of time, or where the data lies near that year and nothing is compared. */
function isYear({ before, after, clause, vocabulary: { times } }: Place, { text, gap, number = 0 }: Token): boolean {
  if (!/^(1[5-9]|20)\d\d$/.test(text) || times.length === 0) return false;
  const subject = clause[clause.indexOf(before) - 1] ?? ABSENT;
  if (is(before, "cmp"))
    return /after|before|since|until|earl|later|prior|早|晚|自/i.test(before.text) || is(subject, "time");
  if (is(before, "time") || /^(in|during)/.test(gap) || is(after, "post:gt|post:lt")) return true;
  if (is(before, "bins|numeric") && /^(is|=|of|为|是)$/.test(gap)) return false;
  const distance = (cell: unknown): number => number - Number.parseInt(String(cell), 10);
  return times.some(({ column: { profile } }) => distance(profile.min) >= -3 && distance(profile.max) <= 3);
}

/** Makes a filter of periods. The time column beside them, if there is one, is used up. */
function during(place: Place, column: Token, word: Token, filter: (field: Field) => Omit<Filter, "column">): Token[] {
  const field = timeField(place, [column, ...place.clause], word);
  const filters = [{ column: field.name, ...filter(field) }];
  const grouped = is(place.before, "by|vs|sort") ? column : ABSENT;
  const { value, values } = filters[0] ?? {};
  const periods = (values ?? [(word.period && settled(place, word, field).fixed) ?? value]).map(String);
  return [grouped, as("filter", word, { arg: "time", fields: [field], filters, periods, grain: word.period?.grain })];
}

/** "December of each year" is every December. */
function inEveryYear({ has }: Place, words: Token[], isRange = false): Omit<Filter, "column"> | undefined {
  const values = has("grain:year|every:year") ? monthsOfAnyYear(words, isRange) : [];
  return values[0] ? { op: "in", part: "month_of_year", values } : undefined;
}

/** A range or a list of periods. In "January to March 2024" the one year is that of both. */
function several(place: Place, column: Token, op: "between" | "in", words: [Token, ...Token[]]): Token[] {
  const hasYear = ({ period }: Token): boolean => (period?.year ?? period?.yearsAgo) !== undefined;
  const dated = words.map(({ period, ...word }, at): Token => {
    const { year, yearsAgo } = [...words.slice(at), ...words.toReversed()].find(hasYear)?.period ?? {};
    return { ...word, period: period && { year, yearsAgo, ...period } };
  });
  return during(place, column, words[0], (field) => {
    const values = dated.map((word) => fixed(place, word, field));
    const alike = words.every(({ period }) => period?.grain === words[0].period?.grain);
    // "November to February" runs over a year's end, and "March 2024 and 2025" may mean two Marches.
    if (op === "in" ? !alike : words[2] || (alike && `${values[0]}` > `${values[1]}`)) misplaced(words);
    return inEveryYear(place, words, op === "between") ?? { op, values: values.sort() };
  });
}

/** The rows that have begun and not ended. A date is named only where the data has some that lie ahead. */
export function activeFilters({ vocabulary: { span }, today }: Context): Filter[] {
  if (!span) return [];
  const [column, value] = [span.end.name, today.toISOString().slice(0, 10)];
  const begun: Filter[] = lastDay(span.start) > today ? [{ column: span.start.name, op: "lte", value }] : [];
  if (!(lastDay(span.end) > today)) return [...begun, { column, op: "blank" }];
  return [...begun, { column, op: "blank", or: -1 }, { column, op: "gt", value, or: -1 }];
}

const [WEEK, WORKDAYS] = ["1234567", { arg: "12345" }];
const FISCAL = "grain:fiscal_year|grain:fiscal_quarter";
const isToDate = ({ period }: Token): boolean => period?.symbolic === "year_to_date";

/** "Our fiscal year starts in April" is a fact about the dataset, which is kept there before anything is answered. */
function fiscalStart({ vocabulary: { schema }, clause }: Place, year: Token, said: Token): Token[] | undefined {
  const { fiscalStart: month, symbolic } = said.period ?? {};
  if (!month) return undefined;
  const options = [{ label: msg("planner-fiscal-start", { month }), first: { meanings: { fiscalYearStart: month } } }];
  if (month !== schema.meanings.fiscalYearStart) ask(said, { prompt: msg("planner-unsure"), options });
  const repeated = clause.some((word) => word !== year && word !== said && (is(word, FISCAL) || isFiscal(word.period)));
  return symbolic ? [said] : repeated ? [] : [year];
}

export const TIME_RULES: Rules = {
  "fiscal start: grain:fiscal_year period": fiscalStart,
  "fiscal word: grain|period": ({ vocabulary: { schema }, notes }, word) => {
    const unset = (is(word, FISCAL) || isFiscal(word.period)) && schema.meanings.fiscalYearStart === 1;
    return unset && void notes.push(msg("planner-fiscal-january"));
  },
  "year: number": (place, word) =>
    isYear(place, word) && as("period", word, { period: { grain: "year", year: word.number, month: 1 } }),
  "grain before period: !by|which|most|many|top grain period": (_, { arg }, word) =>
    (word.gap ? word.gap === "of" && arg === word.period?.grain : arg === "year") && word,
  // "YTD through September" is January to September.
  "end of a year to date: to|cmp:lte? period": ({ clause, has }, _, end) => {
    const { period } = end;
    const opens = period?.month && period.grain !== "year" && (period.fromJanuary || clause.some(isToDate));
    if (!opens || has("period:ytd")) return undefined;
    return [{ ...end, period: { ...period, month: 1, day: 1 } }, as("to", end), { ...end, arg: "ytd" }];
  },
  "year to date: period": ({ has }, word) => isToDate(word) && has("period:ytd") && [],
  "bound after period: period post": (_, period, post) => [as("cmp", post), period],
  // "Vs last year" asks for each figure's change, unless it follows another year, or "compare" opens the question.
  "against the last: vs|and|to? period|grain vs|than|cmp:lt?": ({ before, after, has }, open, word, close) => {
    const grain = is(close, "cmp") ? is(word, "grain") && word.arg : word.period?.ago === 1 && word.period.grain;
    const compares = has("vs") && (word.gap === "with" || (is(open, "to") && before.gap !== "from"));
    const against = is(open, "vs") || compares || (present(open) && is(close, "vs|than"));
    const ends = is(after, "absent|follow") || (present(before) && is(after, "by"));
    const shows = grain && against && ends && (word.period?.grain ?? "") !== before.period?.grain;
    return shows ? as("show", word, { arg: grain === "year" ? "yoy_pct" : `change_pct:${grain}` }) : undefined;
  },
  "listed period: period and|or? period and|or? period": (_, first, joint, next, last, end) =>
    joins(joint, next) && joins(last, end) && [{ ...first, listed: [...(first.listed ?? []), next] }, last, end],
  "two periods: time? between? period to|and|or|vs|than? period between?": (place, time, open, a, joint, b, close) => {
    const op = [open, joint, close].some((word) => is(word, "between|to")) ? "between" : "in";
    return joins(joint, b) && !isHan(joint.gap) && several(place, time, op, [a, ...(a.listed ?? []), b]);
  },
  "up to a period: !by|filter to:word period": ({ clause, has }, to, end) =>
    !has("vs|than|change|moved|show|cue") &&
    clause.every((word) => word === end || !is(word, "period|filter:time")) && [as("cmp", to, { arg: "lte" }), end],
  "time bound: time? cmp period": (place, column, cmp, word) =>
    during(place, column, word, (field) => ({ op: cmp.arg as "gt", value: fixed(place, word, field) })),
  "period: time? period": (place, column, word) =>
    during(place, column, word, (field) => {
      if (field.role === "year") return { op: "eq", value: fixed(place, word, field) };
      const value = settled(place, word, field).symbolic ?? fixed(place, word, field);
      return inEveryYear(place, [word]) ?? { op: "period", value };
    }),
  "working days: !by grain:weekday": ({ has, after }, word) =>
    /^weekday/i.test(word.text) &&
    (has("days") || word.gap === "on" || is(after, "+quantity")) &&
    as("days", word, WORKDAYS),
  "several days: days and|or|to? days": (_, first, joint, last) => {
    const all = is(joint, "to") ? WEEK.repeat(2).match(`${first.arg}.*?${last.arg}`)?.[0] : first.arg + last.arg;
    return joins(joint, last) && !!all && all.length < WEEK.length && { ...first, arg: all };
  },
  "weekdays: days": (place, word) =>
    during(place, ABSENT, word, ({ role }) =>
      role === "date" ? { op: "in", part: "weekday", values: [...word.arg].map(Number) } : misplaced([word]),
    ),
  "headcount: count:staff": ({ vocabulary, has }, word) =>
    [as("count", word, { arg: "tally" })].concat(vocabulary.span && !has("now") ? as("now", word) : []),
  // Who was active at another time takes a count for each period.
  "active: now": (place, word) =>
    place.has("filter:time|grain|every|trend|event")
      ? misplaced([word])
      : as("filter", word, { arg: "now", filters: activeFilters(place) }),
  "happened: event": ({ has, before }, word) => {
    const [field, another] = word.fields;
    if (!field?.column.profile.blanks || another || before.end === word.end || has("filter:time|time|cue"))
      return undefined;
    return [as("filter", word, { arg: "flag", filters: [{ column: field.name, op: "not_blank" }] }), word];
  },
};
