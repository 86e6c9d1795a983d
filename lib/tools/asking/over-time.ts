import { periodBefore } from "@/lib/language/periods";
import { describeMeasure } from "@/lib/plan/describe";
import { addPeriods, cellOfTime, parsePeriod, parseSymbolicPeriod, periodName } from "@/lib/plan/periods";
import type { Filter, Measure } from "@/lib/plan/plan";
import type { Asking, Heard, Phrase } from "./asking";
import { cuesOf, isAmount, measuresOf, ownColumns, wordsOf } from "./heard";
import { DRIVES, earlierOf, isTriggered, proposal, speaksOfChange, WHY } from "./statistical";

// The tools that study a figure over time. "Why?" and "forecast that" go on from the question before.

type Change = { from: string; to: string };

const MONTHS_IN: Record<string, number> = { month: 1, quarter: 3, year: 12 };
const IN_A_YEAR: Record<string, number> = { year: 1, quarter: 4, month: 12, week: 52, day: 365 };

function measureBefore(heard: Heard): Measure | undefined {
  const { measure, measures } = earlierOf(heard);
  return measure ?? measures?.[0];
}

/** The figure that a question names, or else the one before it, with its filters but not its period. */
function seriesOf(heard: Heard): { measure?: Measure; phrase?: Phrase; kept?: Filter[] } {
  const [phrase] = [...measuresOf(heard), ...ownColumns(heard).filter(({ thing, grouped }) => thing && !grouped)];
  const isTimeless = ({ column }: Filter): boolean => column !== heard.time?.column;
  const kept = earlierOf(heard).filters?.filter(isTimeless) ?? [];
  if (phrase) return { measure: phrase.measure, phrase, kept: wordsOf(heard, "they|follow")[0] ? kept : [] };
  if (heard.tables[0]) return { measure: { fn: "count" } };
  const earlier = measureBefore(heard);
  if (!earlier) return { kept };
  const { show, window, ...measure } = earlier;
  const filters = measure.filters?.filter(isTimeless);
  const isOfPeriod = filters?.length !== measure.filters?.length;
  return { measure: isOfPeriod ? { ...measure, filters, as: undefined } : measure, kept };
}

/** A period, and the one before it or a year before. A half year or a fiscal one has none in the calendar's terms. */
function changeInto(to: string, yearly: unknown): Change | undefined {
  const period = /H|FY/.test(to) ? undefined : parsePeriod(to);
  if (!period || period.step.grain === "hour") return undefined;
  const { grain } = period.step;
  return { from: periodBefore(new Date(period.start), grain, yearly ? Number(IN_A_YEAR[grain]) : 1), to };
}

/** The period that some filters name, if they name one and no more. */
function periodIn(filters: Filter[] = [], { time }: Heard): string | undefined {
  const [during, other] = filters.filter(({ column }) => column === time?.column);
  if (!time || other || !(during?.op === "period" || during?.op === "eq")) return undefined;
  const found = parseSymbolicPeriod(String(during.value))?.(+time.lastDay);
  const isWhole = found && found.end === addPeriods(found.start, found.step.grain, 1);
  return isWhole ? periodName(cellOfTime(found.start), found.step.grain, found.fiscalStart) : String(during.value);
}

/** The change that the answer before told of, or else the change into the period that it was about. */
function changeBefore(heard: Heard): Change | undefined {
  const { time, from, to, filters, measures = [] } = { ...earlierOf(heard), ...heard.result?.compared };
  if (from && to) return time === heard.time?.column ? { from, to } : undefined;
  const [first, second] = measures.flatMap((one) => periodIn(one.filters, heard) ?? []).sort();
  if (first && second) return { from: first, to: second };
  const during = periodIn(filters, heard);
  const yearly = measures[0]?.show?.startsWith("yoy") || wordsOf(heard, "show:yoy_pct")[0];
  return during ? changeInto(during, yearly) : undefined;
}

/** The change between the periods that a question names, or into the one; with none, into the latest. */
function changeNamed(heard: Heard, latest: string): Change | undefined {
  const named = heard.periods.slice(0, 2).flatMap((one) => one.periods);
  const bounds = heard.periods.some(({ filters }) => filters[0]?.part || /^[gl]t/.test(filters[0]?.op ?? ""));
  const [first = latest, second] = named.toSorted();
  if (bounds || named.length > 2 || !parsePeriod(first)) return undefined;
  return second ? { from: first, to: second } : changeInto(first, wordsOf(heard, "show:yoy_pct")[0]);
}

const explainChange: Asking = {
  tool: "explain_change",
  triggers: { why: WHY, drives: DRIVES },
  implies: "change|moved|show|more|than|cmp|vs|between",
  propose(heard) {
    const { time, periods } = heard;
    const { measure, phrase, kept } = seriesOf(heard);
    const split = ownColumns(heard).find((one) => one !== phrase && !isAmount(one) && one.column !== time?.column);
    const isNew = isTriggered(heard);
    const isAsked = isNew
      ? speaksOfChange(heard) || (!phrase && cuesOf(heard, "why")[0])
      : (phrase ?? periods[0])
        ? wordsOf(heard, "follow")[0]
        : split;
    if (!time || !measure || !isAsked) return [];
    const earlier = earlierOf(heard);
    const goesOn = !periods[0] && (!isNew || measure.column === measureBefore(heard)?.column);
    const told = goesOn ? changeBefore(heard) : undefined;
    const change = told ?? changeNamed(heard, periodBefore(time.lastDay, time.yearly ? "year" : "month", 0));
    if (!change) return [];
    const by = split?.column ?? (isNew ? undefined : earlier.by);
    const args = { measure, time: time.column, ...change, until: told && earlier.until, by };
    // The question before was about a period, which the latest month need not be.
    const dated = [...(earlier.filters ?? []), ...(measureBefore(heard)?.filters ?? [])];
    const guessed = goesOn && !told && !phrase && dated.some(({ column }) => column === time.column);
    const wording = { form: "change", of: describeMeasure(measure), ...change, by } as const;
    const used = [phrase, split, ...periods.slice(0, 2)];
    return proposal(heard, { args, used, wording, kept }).map((one) => ({ ...one, guessed }));
  },
};

/** The months from the data's last one to the end of a period that reaches past it. */
function monthsUntil(period: string | undefined, lastDay: Date): number | undefined {
  const end = new Date((parsePeriod(period ?? "")?.end ?? 0) - 1);
  const months = (end.getUTCFullYear() - lastDay.getUTCFullYear()) * 12 + end.getUTCMonth() - lastDay.getUTCMonth();
  return months > 0 ? months : undefined;
}

const forecast: Asking = {
  tool: "forecast",
  triggers: { forecast: "forecast predict projection 预测 预估 预计" },
  cues: { ahead: "next coming future ahead 未来 接下来 今后 下" },
  implies: "trend",
  propose(heard) {
    const { time, grains, numbers, periods } = heard;
    const { measure, phrase, kept } = seriesOf(heard);
    if (!time || !measure || !isTriggered(heard)) return [];
    const count = numbers.find(({ op, percent }) => !op && !percent);
    const lead = count ?? cuesOf(heard, "ahead")[0];
    const unit = lead && grains.find(({ start }) => start > lead.start);
    const step = grains.find((one) => one !== unit);
    const future = unit ? undefined : periods.find((one) => monthsUntil(one.periods.at(-1), time.lastDay));
    const length = unit ? (count?.value ?? 1) : (monthsUntil(future?.periods.at(-1), time.lastDay) ?? 6);
    const measuredIn = unit?.grain ?? (future ? "month" : step?.grain) ?? (time.yearly ? "year" : "month");
    // A year or a quarter ahead is best seen month by month.
    const grain =
      step?.grain ?? (time.yearly ? "year" : length === 1 && measuredIn in MONTHS_IN ? "month" : measuredIn);
    const ahead = grain === measuredIn ? length : (length * Number(MONTHS_IN[measuredIn])) / Number(MONTHS_IN[grain]);
    if (!(ahead > 0)) return [];
    const args = { measure, time: time.column, grain, periods: Math.ceil(ahead) };
    const dated = ownColumns(heard).find(({ column }) => column === time.column);
    const wording = { form: "forecast", of: describeMeasure(measure), grain, periods: args.periods } as const;
    const used = [phrase, unit && count, unit, step, future, dated];
    // "Forecast 2024" in data that holds 2024 does not ask for a forecast from that year alone.
    const guessed = periods.some((one) => one !== future && one.filters[0]?.op === "period");
    return proposal(heard, { args, used, wording, kept }).map((one) => ({ ...one, guessed }));
  },
};

export const OVER_TIME: Asking[] = [explainChange, forecast];
