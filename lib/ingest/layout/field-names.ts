import { isYear, kindOf } from "./cell-kind";
import { isHeaderWord, mentionsTotal, wordingOf } from "./words";

const FIGURE =
  /\b(actual|average|balance|bonus|budget|cash|credit|debit|discount|expense|experience|export|fee|forecast|growth|headcount|height|hour|import|income|length|loss(e)?|margin|max|mean|median|min|pay|plan|points|population|profit|revenue|salar(y|ie)|sales|share|spend|staff|stock|tax|tenure|turnover|variance|visit|volume|wage|weight|width|win)s?\b|(额|量|数|率|价|费|薪|龄|分|比|值|工资|薪水|人口|面积|奖金|收入|支出|成本|利润|预算|实际|目标|计划|库存|身高|体重|年限|成绩)$/i;
/** The columns of a list of marks, whose figures are all alike. */
const SUBJECT =
  /^(art|biology|chemistry|english|geography|history|math(s|ematics)?|music|physics|reading|science|writing|语文|数学|英语|物理|化学|生物|历史|地理|政治|体育)$/i;
const PERIOD =
  /^((jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|q[1-4]|h[12]|w\d\d?|fy ?\d+)\b|(19|20)\d\d\D|[\d一二三四五六七八九十][月年季周]/i;
/** `unit_price`, `HireDate`, `x`, `Q12`, `Depth (m)`. */
const WRITTEN_AS_NAME = /^[a-z]\w*_\w+$|[a-z]{3}[A-Z]|^[a-z]{1,2}\d?$|^[A-Z]\d\d?$|[(（][^A-Z]{1,6}[)）]$|%/;

export function isPeriod(cell: string): boolean {
  return isYear(cell) || kindOf(cell) === "date" || PERIOD.test(cell);
}

/** Whether anything in a cell's wording speaks for a column's name. */
export function readsAsName(cell: string): boolean {
  const worded = [FIGURE, SUBJECT, WRITTEN_AS_NAME].some((pattern) => pattern.test(cell));
  return worded || isHeaderWord(cell) || mentionsTotal(cell) || isPeriod(cell);
}

/** Stricter than `readsAsName`: "Store 4" and "Team Red" are values. */
export function namesField(cell: string): boolean {
  return !/\d/.test(cell) && (wordingOf(cell) !== "other" || FIGURE.test(cell));
}
