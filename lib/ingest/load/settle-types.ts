import { unique } from "@/lib/base/lists";
import type { Sheet } from "../formats/sheet";
import { isFilled } from "../layout/cell-kind";
import type { Layout } from "../layout/layout";
import type { Habits, ReadOptions } from "../recipe";
import { EMPTY, fallbackReading, inferReading, textReading } from "../types/infer";
import type { Context, Once, Reading } from "../types/reading";
import { isMissing, tidy } from "../types/spelling";
import { mergeCells, type OddCell, type OddColumn } from "./odd-cells";
import { type Loaded, type LoadedColumn, workingName } from "./typed-table";

export type Guess = LoadedColumn & { context: Context };

/** What the columns agree on, where any of them proves it. */
export function habitsOf(guesses: Guess[]): Habits {
  const habits: Habits = {};
  const [order, ...orders] = unique(guesses.flatMap(({ reading }) => reading.settles?.dateOrder ?? []));
  const [mark, ...marks] = unique(guesses.flatMap(({ reading }) => reading.settles?.decimal ?? []));
  if (order && orders.length === 0) habits.dateOrder = order;
  if (mark && marks.length === 0) habits.decimal = mark;
  return habits;
}

/** Lets columns that could be read two ways follow the others. */
export function followHabits(guesses: Guess[], sheet: Sheet): Guess[] {
  const shared = { ...habitsOf(guesses), ...sheet.habits };
  return guesses.map((guess) => {
    const { reading, context, evidence } = guess;
    const habits = { ...context.habits, ...shared };
    const open = !reading.infallible && !reading.settles && evidence.some((text) => /\d[-/.,]\d/.test(text));
    if (!open || JSON.stringify(habits) === JSON.stringify(context.habits)) return guess;
    return { ...guess, context: { ...context, habits }, reading: inferReading(evidence, { ...context, habits }) };
  });
}

export function firstGuesses(
  sheet: Sheet,
  layout: Layout,
  names: string[],
  options: ReadOptions,
  earlier: Habits,
): Guess[] {
  const guesses = names.map((name, index): Guess => {
    const type = options.types?.find(({ column }) => column === name)?.type;
    const decimal = sheet.columns?.[index]?.pointed ? "." : options.decimal;
    const chosen = { type, dateOrder: options.dateOrder, decimal: sheet.habits?.decimal ? undefined : decimal };
    const context = { name, chosen, habits: { ...earlier, ...sheet.habits }, separator: sheet.separator };
    const evidence = layout.sample.map((row) => row[index] ?? "").filter(isFilled);
    return {
      sql: workingName(name),
      context,
      evidence,
      reading: sheet.readings?.[index] ?? inferReading(evidence, context),
    };
  });
  return followHabits(guesses, sheet);
}

export function sameReading(a: Reading, b: Reading): boolean {
  const inline: Once = (sql) => sql;
  return a.sql("c", inline) === b.sql("c", inline);
}

/** The cells that are neither values nor marks for "no value". */
export function straysOf({ cells }: OddColumn): OddCell[] {
  return cells.filter(({ text }) => tidy(text) !== "" && !isMissing(tidy(text)));
}

/** How many cells held a value and are blank now. A spreadsheet's error, such as #REF!, stands for a value too. */
export function unreadCount(odd: OddColumn | undefined): number {
  if (!odd) return 0;
  const errors = odd.cells.filter(({ text }) => /^#.+[!?]$/.test(text) && isMissing(text));
  return mergeCells([...straysOf(odd), ...errors], odd.unlisted).count;
}

/** A better guess, given the cells that this one failed on. With `learn` off, the choice is between it and text. */
export async function revise(
  { shop, table }: Loaded,
  guess: Guess,
  odd: OddColumn | undefined,
  learn: boolean,
): Promise<Guess> {
  if (!odd) return guess;
  const strays = straysOf(odd);
  const texts = strays.map(({ text }) => text);
  const known = new Set(guess.evidence);
  const evidence = [...guess.evidence, ...texts.filter((text) => !known.has(text))];
  const reading =
    learn && evidence.length > guess.evidence.length ? inferReading(evidence, guess.context) : guess.reading;
  if (!sameReading(reading, guess.reading)) return { ...guess, evidence, reading };
  // With no number or date to be missing from, NA and None are values.
  if (reading === EMPTY)
    return odd.cells.some(({ text }) => tidy(text)) ? { ...guess, reading: textReading(evidence) } : guess;
  const unread = mergeCells(strays, odd.unlisted).count;
  const [read] = unread > 0 ? await shop.row(`select count(${guess.sql}) from ${table}`) : [];
  const fallback = fallbackReading(texts, unread / (unread + Number(read)), guess.context, reading.type, evidence);
  return { ...guess, evidence, reading: fallback ?? reading };
}

/** Dates that looked ambiguous at the top of the file are settled by any later day past the 12th. */
export async function confirmOrder({ shop, table }: Loaded, guess: Guess): Promise<Guess> {
  const assumptions = guess.reading.assumptions ?? [];
  const assumed = assumptions.find((each) => each === "day-first" || each === "month-first");
  if (!assumed) return guess;
  const [proven] = await shop.row(`select bool_or(day(${guess.sql}) > 12) from ${table}`);
  // Dates in other spellings prove nothing about these.
  if (!proven || guess.evidence.some((text) => /^\d{4}|[a-z]{3}/i.test(text))) return guess;
  const settles = { dateOrder: assumed === "day-first" ? ("dmy" as const) : ("mdy" as const) };
  return {
    ...guess,
    reading: { ...guess.reading, settles, assumptions: assumptions.filter((each) => each !== assumed) },
  };
}
