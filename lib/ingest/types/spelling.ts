import { quoteText } from "@/lib/sql/quote";

// Each rule here has a JavaScript form, for guessing from some cells, and an SQL form, for reading all of them.

const WIDE_SPACES = ["\u00a0", "\u202f", "\u3000"];
const SPACES = `\0 \t\r\n${WIDE_SPACES.join("")}`;
const VARIANTS = "０１２３４５６７８９．，％－＋（）／：＄￥−–’\u00a0\u202f\u2009\u3000";
const STANDARD = "0123456789.,%-+()/:$¥--'    ";
const VARIANT = new RegExp(`[${VARIANTS}]`, "g");
const OUTER_SPACES = new RegExp(`^[${SPACES}]+|(?<![${SPACES}])[${SPACES}]+$`, "g");

/** `="007"` and `` `007 `` are how banks and shops keep a spreadsheet from retyping a cell. */
const GUARD = '^(?:="(.*)"|`([^`]*))$';
const GUARDED = new RegExp(GUARD);

export const isGuarded = (cell: string): boolean => GUARDED.test(cell);
export const unguarded = (cell: string): string => cell.replace(GUARDED, "$1$2");
export const unguardedSql = (cell: string): string => `regexp_replace(${cell}, '${GUARD}', '\\1\\2')`;

function standardOf(variant: string): string {
  return STANDARD.charAt(VARIANTS.indexOf(variant));
}

/** A cell without a guard, outer spaces, full-width forms or typographic signs. */
export function tidy(text: string): string {
  return unguarded(text).replace(VARIANT, standardOf).replace(OUTER_SPACES, "");
}

/** `translate` costs as much as twenty `replace`s, but a column with many variants is likely to have more. */
const MOST_REPLACED = 4;

/** SQL for only as much tidying as `texts` need, since a clean column should not pay for it. */
export function tidying(texts: string[]): ((cell: string) => string) | undefined {
  const untidy = texts.filter((text) => text !== tidy(text));
  if (untidy.length === 0) return undefined;
  const variants = [...VARIANTS].filter((sign) => untidy.some((text) => text.includes(sign)));
  const spaced = untidy.some((text) => unguarded(text).length !== tidy(text).length);
  const guarded = untidy.some(isGuarded);
  return (written) => {
    const cell = guarded ? unguardedSql(written) : written;
    const standard =
      variants.length > MOST_REPLACED
        ? `translate(${cell}, ${quoteText(VARIANTS)}, ${quoteText(STANDARD)})`
        : variants.reduce((sql, sign) => `replace(${sql}, '${sign}', ${quoteText(standardOf(sign))})`, cell);
    return spaced ? trimSql(standard) : standard;
  };
}

function trimSql(cell: string): string {
  return `trim(${cell}, ${quoteText(SPACES)})`;
}

/** A text cell without outer spaces. `trim` is slow, so cells that plainly need none go round it. */
export function textSql(cell: string, mostlyAscii: boolean): string {
  const plain = mostlyAscii
    ? `${cell} between '!' and '~' and reverse(${cell}) between '!' and '~'`
    : `${cell} >= '!' and not (${WIDE_SPACES.map((space) => `prefix(${cell}, '${space}')`).join(" or ")}
        or regexp_matches(${cell}, ${quoteText(`[${SPACES}]$`)}))`;
  return `case when ${plain} then ${cell} else nullif(${trimSql(cell)}, '') end`;
}

const MISSING =
  /^(n\/?a|n\.a\.?|n\/?d|n\.d\.?|nan|nat|[-+]?inf(inity)?|none|null|nil|missing|unknown|tb[acd]|redacted|withheld|suppressed|not (available|applicable)|no data|\\n|<na>|\(blank\)|\[[a-z]{1,3}\]|\((na|[a-z])\)|[x?:/!~]|#+|\*+|-+|—+|\.+|…+|[$£€¥] *-|- *[$£€¥]|#(n\/a|div\/0!|value!|ref!|name\?|num!|null!)|无|暂无|空|未知|缺失|不详)$/i;

/** Whether a tidied cell is a usual way of writing "no value". Such a cell is still a value in a text column. */
export function isMissing(text: string): boolean {
  // Statistical offices write c for confidential, u for unreliable and z for not applicable.
  return MISSING.test(text) || /^[cuz]$|^: ?[a-z]{1,3}$/.test(text);
}
