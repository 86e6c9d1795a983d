import { quoteText } from "@/lib/sql/quote";
import { type Candidate, type Context, wordsOf } from "./reading";

// These patterns run both in JavaScript and in DuckDB. Each has five groups: the sign, days, hours, minutes and seconds.

const part = (units: string): string => String.raw`(?:(\d{1,9}(?:\.\d+)?) ?(?:${units}),? ?)?`;
const WORDED = `(-?)(?:PT?)?${part("days?|DT?|d|天")}${part("hours?|hrs?|[hH]|个?小时|時間")}${part("minutes?|mins?|[mM]|分钟?")}${part("seconds?|secs?|[sS]|秒")}`;
const CLOCK = String.raw`(-?)(?:(\d{1,6}) days?,? )?(\d{1,9}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?`;
const MINUTES = String.raw`(-?)()()(\d{1,9}):([0-5]\d(?:\.\d+)?)`;
const SECONDS_IN = [86_400, 3600, 60, 1];

const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`);
const [IS_WORDED, IS_CLOCK] = [whole(WORDED), whole(CLOCK)];

const DURATION_NAME =
  /\b(duration|elapsed|hours|hrs|minutes|mins|overtime|aht|length|time (spent|taken|worked|logged|on \w+|to \w+)|(talk|hold|handle|handling|wait|waiting|response|resolution|watch|run|lead|cycle|idle|down|total|moving) ?time|dauer|durée)\b|时长|耗时|用时|工时|历时/;

/** Two units together, as in `1h 30m`. One alone proves nothing: `5m` may be metres. */
export function isWordedDuration(text: string): boolean {
  return /\d\D+\d.*\D$/.test(text.replace(/\.\d+/g, "")) && IS_WORDED.test(text);
}

/** Lengths of time, as seconds. `07:30:00` is a time of day unless the column's name or its other values say otherwise. */
export function durationCandidate(texts: string[], { name, chosen }: Context): Candidate[] {
  const clocks = texts.filter((text) => IS_CLOCK.test(text));
  const worded = texts.some(isWordedDuration);
  const named = DURATION_NAME.test(wordsOf(name));
  const pastMidnight = clocks.some((text) => /^-|day/.test(text) || Number.parseInt(text, 10) > 24);
  // 45:30 is hours on a timesheet, minutes in a call log, and a score elsewhere.
  const short = clocks.length > 0 && clocks.every((text) => /^-?\d+:\d\d$/.test(text));
  const minutes = /\bmin(ute)?s?\b|mm:ss|分钟/.test(wordsOf(name));
  const unitNamed = minutes || /\b(hours|hrs|overtime)\b|h:mm|小时|工时/.test(wordsOf(name));
  const proven = worded || (clocks.length > 0 && (chosen.type || (short ? unitNamed : named || pastMidnight)));
  if (!proven) return [];
  const patterns = [...(short && minutes ? [MINUTES] : [CLOCK]), ...(worded ? [WORDED] : [])];
  const checks = patterns.map(whole);
  const fractions = chosen.type ? chosen.type === "number" : texts.some((text) => text.includes("."));
  const reading: Candidate = {
    type: fractions ? "number" : "integer",
    format: { style: "duration" },
    accepts: (text) => /\d/.test(text) && checks.some((check) => check.test(text)),
    assumptions:
      !worded && !minutes && clocks.some((text) => /^-?\d+:\d\d$/.test(text)) && !unitNamed ? ["hours-minutes"] : [],
    sql(cell, once) {
      const cases = patterns.map((pattern) => {
        const parts = once(`regexp_extract(${cell}, ${quoteText(`^${pattern}$`)}, ['sign', 'p0', 'p1', 'p2', 'p3'])`);
        const terms = SECONDS_IN.map((seconds, at) => `coalesce(try_cast(${parts}.p${at} as double), 0) * ${seconds}`);
        const found = `concat(${SECONDS_IN.map((_, at) => `${parts}.p${at}`)}) <> ''`;
        return `when ${found} then round(${terms.join(" + ")}, 6) * if(${parts}.sign = '-', -1, 1)`;
      });
      const seconds = once(`case ${cases.join(" ")} end`);
      return fractions ? seconds : `case when ${seconds} % 1 = 0 then ${seconds}::bigint end`;
    },
  };
  return [reading];
}
