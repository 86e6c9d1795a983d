import { range } from "@/lib/base/lists";
import { addPeriods } from "@/lib/plan/periods";
import { HAN_NUMBER, numberOf, WHOLE_NUMBER } from "./numbers";
import { entries } from "./text";

export type PeriodGrain = "day" | "week" | "month" | "quarter" | "year";

/**
 * A period as it was written: a `symbolic` name, a place in the calendar (`month` is its first), or `ago` periods
 * before now. Only the data can say which one "March" or "last month" is. `half` is the first or second half of a year, and
 * `fiscalStart` the month in which the writer says that fiscal years begin.
 */
export type Period = { grain: PeriodGrain; symbolic?: string; fromJanuary?: true } & Partial<Record<Count, number>>;
type Count = "year" | "yearsAgo" | "month" | "day" | "ago" | "half" | "fiscalStart";

const MONTHS = entries(
  "jan(?:uary)? feb(?:ruary)? mar(?:ch)? apr(?:il)? may(?!.(?:i|we|you|be|have)\\b) june? july? aug(?:ust)? sep(?:t|tember)? oct(?:ober)? nov(?:ember)? dec(?:ember)?",
);
const ORDINALS = entries("first second third fourth");
const HAN_GRAINS = { day: "天日", week: "周", month: "月", quarter: "季", year: "年" };
/** How far back a word reaches. All others mean now. */
const ago = (word = ""): number =>
  /^(上上|前)$/.test(word) ? 2 : Number(/^(last|previous|prior|yesterday|[上去昨])$/.test(word));

const YEAR = String.raw`(?<year>(?:1[5-9]|20)\d\d)(?!\d)`;
const ANY_YEAR = `(?:${YEAR}|(?<which>this|last) year)`;
const HAN_YEAR = `(?:${YEAR} ?年|(?<which>[今去前])年)的? ?`;
const MONTH = `(?<name>${MONTHS.join("|")})\\b`;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?\b`;
const GRAIN = "(?<grain>day|week|month|quarter|year)";
const HAN_GRAIN = "个?(?<grain>[天日周月年]|季度?)";
const SMALL = `\\d\\d?|${HAN_NUMBER}`;

type Parts = Record<string, string | undefined>;

function grainOf({ grain = "day" }: Parts): PeriodGrain {
  return (Object.entries(HAN_GRAINS).find(([, han]) => han.includes(grain.charAt(0)))?.[0] ?? grain) as PeriodGrain;
}

function calendar({ year, which, quarter, name, month, day }: Parts): Period {
  const inYear = year || which ? { year: Number(year) || undefined, yearsAgo: which ? ago(which) : undefined } : {};
  if (quarter)
    return { grain: "quarter", ...inYear, month: (ORDINALS.indexOf(quarter) + 1 || numberOf(quarter)) * 3 - 2 };
  if (!name && !month) return { grain: "year", ...inYear, month: 1 };
  const index = month ? numberOf(month) : MONTHS.findIndex((pattern) => name?.startsWith(pattern.slice(0, 3))) + 1;
  return { grain: day ? "day" : "month", ...inYear, month: index, day: day ? numberOf(day) : 1 };
}

function recent(parts: Parts): Period {
  const [grain, count] = parts.half ? (["month", 6] as const) : [grainOf(parts), numberOf(parts.count ?? "1")];
  return { grain, symbolic: `last_${count}_${grain}s` };
}

const relative = (parts: Parts): Period => ({ grain: grainOf(parts), ago: ago(parts.which) });
const latest = (parts: Parts): Period => ({ grain: grainOf(parts), symbolic: `latest_${grainOf(parts)}` });
const toDate = (): Period => ({ grain: "year", symbolic: "year_to_date" });

function halfYear(parts: Parts): Period {
  const half = /1|上|first/.test(parts.half ?? "") ? 1 : 2;
  return { ...calendar(parts), grain: "quarter", month: half * 6 - 5, half };
}

/** "The first six months of 2025", by the last of them. */
function opening(parts: Parts): Period {
  const month = numberOf(parts.count ?? "") * (grainOf(parts) === "quarter" ? 3 : 1);
  return { ...calendar(parts), grain: "month", month, fromJanuary: true };
}

function fiscal({ fy = "", quarter, lead = quarter }: Parts): Period {
  const year = `FY${fy.replace(/^\d\d(?!\d)/, "20$&")}`;
  return lead ? { grain: "quarter", symbolic: `${year}-Q${numberOf(lead)}` } : { grain: "year", symbolic: year };
}

function fiscalRelative(parts: Parts): Period {
  const grain = grainOf(parts);
  return { grain, symbolic: `${ago(parts.which) ? "previous" : "latest"}_fiscal_${grain}` };
}

/** "Starts in April". With a year it also names the fiscal year that began then. */
function fiscalStart(parts: Parts): Period {
  const { month = 1, year } = calendar(parts);
  return { grain: "year", fiscalStart: month, symbolic: year ? `FY${year + Number(month > 1)}` : undefined };
}

const FISCAL = "(?:fiscal|financial)";
const FY = String.raw`(?<fy>(?:20)?\d\d(?:/(?:20)?\d\d)?)(?!\d)`;
const BEGINS = "(?:that |which )?(?:start(?:s|ed|ing)?|begin(?:s|ning)?|began)(?: in| on| from)?";

const FORMS = (
  [
    [`(?:q(?<lead>[1-4]),? (?:of )?)?(?:fy ?|${FISCAL}(?: year)? )${FY}(?:[- ]?q(?<quarter>[1-4]))?`, fiscal],
    [`${FY} ?财年(?:的?(?:第?(?<quarter>[1-4一二三四])(?:季度|财季)|q(?<lead>[1-4])))?`, fiscal],
    [`(?<which>this|current|last|previous|prior) ${FISCAL} (?<grain>year|quarter)`, fiscalRelative],
    ["(?<which>[本这上])一?个?财(?<grain>[年季])", fiscalRelative],
    [
      `fytd|${FISCAL} (?:ytd|year[- ]to[- ]date)|本?财年至今`,
      () => ({ grain: "year", symbolic: "fiscal_year_to_date" }),
    ],
    [
      `(?<=(?:${FISCAL} years?|fy),? \\(?)${BEGINS} (?:1(?:st)? )?${MONTH}(?: 1(?:st)?\\b)?(?:,? ${YEAR})?`,
      fiscalStart,
    ],
    [`(?<=财年[(是]?)[从自于]?(?:每年|${YEAR}年)?(?<month>${SMALL})月(?:份|1[日号])?(?:开始|起算?)`, fiscalStart],
    [`${YEAR}[-/](?<month>\\d\\d?)(?:[-/](?<day>\\d\\d?))?(?!\\d)`, calendar],
    [`${YEAR}[- ]?h(?<half>[12])`, halfYear],
    [`(?:${HAN_YEAR})?(?<half>[上下])半年`, halfYear],
    [`(?<half>h[12]\\b|(?:first|second) half)(?:(?: of)? (?:${ANY_YEAR}|the year))?`, halfYear],
    [`${YEAR}[- 年]?q(?<quarter>[1-4])`, calendar],
    [`q(?<quarter>[1-4])(?:(?: of|,)?[- ]?${ANY_YEAR})?`, calendar],
    [`(?:${HAN_YEAR})?前(?<count>[二两三23])个?(?<grain>季)度`, opening],
    [`${HAN_YEAR}[前头](?<count>${SMALL})个(?<grain>月)`, opening],
    [`first (?<count>${WHOLE_NUMBER}) (?<grain>month|quarter)s of ${ANY_YEAR}`, opening],
    [`(?<quarter>${ORDINALS.join("|")}) quarter(?:(?: of)? ${ANY_YEAR})?`, calendar],
    [`${MONTH} ${DAY},? ${YEAR}`, calendar],
    [`${DAY} ${MONTH},? ${YEAR}`, calendar],
    [`${MONTH}(?:(?: of|,)? ${ANY_YEAR})?`, calendar],
    [`(?:${HAN_YEAR})?第?(?<quarter>[1-4一二三四])季度`, calendar],
    [`(?:${HAN_YEAR})?(?<month>${SMALL}) ?月份?(?:(?<day>${SMALL})[日号])?`, calendar],
    // The 1 of 1-6月.
    [`(?:${HAN_YEAR})?(?<month>${SMALL})(?=[-~–—到至](?:${SMALL})月)`, calendar],
    [`${YEAR} ?年度?(?:全年)?`, calendar],
    ["ytd|year[- ]to[- ]date|so far this year|this year so far|年初至今|今年以来", toDate],
    ["(?<grain>month|quarter)[- ]to[- ]date", latest],
    [`(?:last|past|latest|recent) (?<count>${WHOLE_NUMBER}) ${GRAIN}s?`, recent],
    [`(?:最近|过去|近)的? ?(?:(?<half>半年)|(?<count>${WHOLE_NUMBER}) ?${HAN_GRAIN})`, recent],
    ["(?:latest |most recent |最新一?个?)(?<grain>day|week|month|quarter|year|月份?|季度)", latest],
    [`(?<which>this|current|last|previous|prior) ${GRAIN}\\b`, relative],
    ["(?<which>today|yesterday)", relative],
    [`(?<which>上上|[本这上])一?${HAN_GRAIN}度?`, relative],
    ["(?<which>[今去昨前])(?<grain>[年天])", relative],
  ] satisfies [string, (parts: Parts) => Period][]
).map(([pattern, read]) => ({ pattern: new RegExp(pattern, "y"), read }));

/** The period that begins at an offset of a lower-case text. */
export function readPeriod(text: string, at: number): { end: number; period: Period } | undefined {
  for (const { pattern, read } of FORMS) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return { end: pattern.lastIndex, period: read(match.groups ?? {}) };
  }
  return undefined;
}

function label(date: Date, grain: PeriodGrain): string {
  const day = date.toISOString().slice(0, 10);
  if (grain === "quarter") return `${day.slice(0, 4)}-Q${Math.floor(date.getUTCMonth() / 3) + 1}`;
  return day.slice(0, { year: 4, month: 7, week: 10, day: 10 }[grain]);
}

/** The period that lies `ago` periods before a date, as a plan writes it. */
export function periodBefore(date: Date, grain: PeriodGrain, ago: number): string {
  return label(new Date(addPeriods(+date, grain, -ago)), grain);
}

/** `fixed` is missing where only the engine can work the period out, and both where there is no such date. */
export type Settled = { fixed?: string; symbolic?: string; stale?: boolean };

/** Counts from today while the data is current, and otherwise from the data's last day. */
export function settle(period: Period, today: Date, lastDay: Date): Settled {
  const { grain, symbolic, ago, month = 1, day = 1, yearsAgo } = period;
  if (symbolic?.startsWith("FY")) return { fixed: symbolic };
  if (symbolic) return { symbolic, fixed: /^latest_[^wf]/.test(symbolic) ? label(lastDay, grain) : undefined };
  const unit = ago === undefined ? "year" : grain;
  const stale = label(lastDay, unit) < periodBefore(today, unit, 1);
  const now = stale ? lastDay : today;
  if (ago !== undefined) {
    const name = [`latest_${grain}`, `previous_${grain}`][ago];
    if (grain === "week") return { symbolic: name, stale: true };
    const followsData = label(now, grain) === label(lastDay, grain);
    return { fixed: periodBefore(now, grain, ago), symbolic: followsData ? name : undefined, stale };
  }
  const latestYear = lastDay.getUTCFullYear() - (month > lastDay.getUTCMonth() + 1 ? 1 : 0);
  const year = period.year ?? (yearsAgo === undefined ? latestYear : now.getUTCFullYear() - yearsAgo);
  const date = new Date(Date.UTC(year, month - 1, day));
  const fixed = period.half ? `${year}-H${period.half}` : label(date, grain);
  return date.getUTCMonth() === month - 1 ? { fixed, stale: stale && yearsAgo !== undefined } : {};
}

/** The months of a list or a range of periods. There are none unless each is made of months and names no year. */
export function monthsOfAnyYear(said: { period?: Period }[], isRange: boolean): number[] {
  const each = said.map(({ period }) => {
    if (!period?.month || period.grain === "day" || (period.year ?? period.yearsAgo) !== undefined) return [];
    return range(period.half ? 6 : period.grain === "month" ? 1 : 3, period.month);
  });
  if (each.some((months) => months.length === 0)) return [];
  const [first = 0, last = 0] = [each[0]?.[0], each.at(-1)?.at(-1)];
  return isRange ? range(last - first + 1, first) : each.flat();
}

export function isFiscal(period?: Period): boolean {
  return period?.fiscalStart !== undefined || /FY|fiscal/.test(period?.symbolic ?? "");
}
