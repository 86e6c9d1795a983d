import { msg } from "@/lib/present/messages";
import type { Filter } from "@/lib/query/plan";
import type { Field } from "../read/fields";
import { type Settled, settle } from "../read/periods";
import { type Token, token } from "../read/token";
import { misplaced, pick } from "./halt";
import { ABSENT, as, type Context, is, type Place, type Rules } from "./rewrite";

/** The column that time words refer to: the one that a clause names, or else the table's own. */
export function timeField({ vocabulary }: Context, clause: Token[], about: Token): Field {
  const named = clause.find((word) => is(word, "event|time"));
  if (named) return pick(named, (field) => field.role === "date" || field.role === "year");
  return vocabulary.times.length > 0
    ? pick({ ...about, concept: "date", fields: vocabulary.times })
    : misplaced([about]);
}

export function lastDay({ role, column }: Field): Date {
  return new Date(
    `${role === "year" ? `${column.profile.max}-12-31` : String(column.profile.max).slice(0, 10)}T00:00:00Z`,
  );
}

export function settled(context: Context, word: Token, field: Field): Settled {
  const last = lastDay(field);
  if (!word.period || Number.isNaN(last.getTime())) misplaced([word]);
  if (field.role === "year" && word.period.grain !== "year") misplaced([word]);
  const period = settle(word.period, context.today, last);
  if (period.stale)
    context.notes.push(
      msg("planner-from-data", { typed: word.text, lastDay: String(field.column.profile.max).slice(0, 10) }),
    );
  return period;
}

function fixed(context: Context, word: Token, field: Field): string | number {
  const period = settled(context, word, field).fixed ?? misplaced([word]);
  return field.role === "year" ? Number(period) : period;
}

/** Four digits are a year next to a word of time, or where the data lies near that year and nothing is compared. */
function isYear({ before, after, clause, vocabulary }: Place, word: Token): boolean {
  if (!/^(1[5-9]|20)\d\d$/.test(word.text) || vocabulary.times.length === 0) return false;
  if (is(before, "cmp"))
    return (
      /after|before|since|until|earl|later|prior|早|晚|自/i.test(before.text) ||
      is(clause[clause.indexOf(before) - 1] ?? ABSENT, "time")
    );
  if (is(before, "time") || /^(in|during)/.test(word.gap) || is(after, "post:gt|post:lt")) return true;
  if (is(before, "bins|numeric") && /^(is|=|of|为|是)$/.test(word.gap)) return false;
  const year = (cell: unknown): number => Number.parseInt(String(cell), 10);
  return vocabulary.times.some(
    ({ column: { profile } }) =>
      Number(word.number) >= year(profile.min) - 3 && Number(word.number) <= year(profile.max) + 3,
  );
}

/** Makes a filter of periods. The time column beside them, if there is one, is used up. */
function during(place: Place, column: Token, word: Token, filter: (field: Field) => Omit<Filter, "column">): Token[] {
  const field = timeField(place, [column, ...place.clause], word);
  const filters = [{ column: field.name, ...filter(field) }];
  const grouped = is(place.before, "by|vs|sort") ? column : ABSENT;
  return [grouped, token("filter", { ...word, arg: "time", fields: [field], filters, grain: word.period?.grain })];
}

export const TIME_RULES: Rules = {
  number: (place, word) =>
    isYear(place, word) &&
    as("period", word, { period: { form: "calendar", grain: "year", year: word.number, month: 1 } }),
  "grain:year period": ({ before }, _, period) => !is(before, "by") && !period.gap && period,
  "period post": (_, period, post) => [as("cmp", post), period],
  "period top:desc": ({ after }, period, word) =>
    word.text === "前" && !is(after, "number") && [as("cmp", word, { arg: "lt" }), period],
  "between period and period": (_, __, from, and, to) => [from, as("to", and), to],
  "time? between? period to period between?": (place, column, _, from, __, to) =>
    during(place, column, from, (field) => ({
      op: "between",
      values: [from, to].map((end) => fixed(place, end, field)).sort(),
    })),
  "time? period and|or|vs|than period": (place, column, a, _, b) =>
    during(place, column, a, (field) => ({ op: "in", values: [a, b].map((one) => fixed(place, one, field)).sort() })),
  "time? cmp period": (place, column, cmp, word) =>
    during(place, column, word, (field) => ({ op: cmp.arg as "gt", value: fixed(place, word, field) })),
  "time? period": (place, column, word) =>
    during(place, column, word, (field) => {
      if (field.role === "year") return { op: "eq", value: fixed(place, word, field) };
      return { op: "period", value: settled(place, word, field).symbolic ?? fixed(place, word, field) };
    }),
  days: (place, word) =>
    during(place, ABSENT, word, ({ role }) =>
      role === "date" ? { op: "in", part: "weekday", values: [...word.arg].map(Number) } : misplaced([word]),
    ),
  "ahead number? grain": (_, ahead, count, grain) => ({
    ...ahead,
    number: count.number ?? 1,
    grain: grain.arg as "year",
  }),
  "number grain ahead?": ({ has }, count, grain) =>
    has("tool:forecast") && as("ahead", count, { grain: grain.arg as "year" }),
};
