import { quoteText } from "@/lib/engines/sql-text";

// Each rule here has a JavaScript form, for guessing from some cells, and an SQL form, for reading all of them.

const SPACES = "\0 \t\r\n\u00a0\u202f\u3000";
const VARIANTS = "０１２３４５６７８９．，％－＋（）／：＄￥−–’\u00a0\u202f\u2009\u3000";
const STANDARD = "0123456789.,%-+()/:$¥--'    ";
const VARIANT = new RegExp(`[${VARIANTS}]`, "g");
const OUTER_SPACES = new RegExp(`^[${SPACES}]+|(?<![${SPACES}])[${SPACES}]+$`, "g");

/** A cell without outer spaces, full-width forms or typographic signs. */
export function tidy(text: string): string {
  return text.replace(VARIANT, (sign) => STANDARD.charAt(VARIANTS.indexOf(sign))).replace(OUTER_SPACES, "");
}

/** Only as much tidying as `texts` need, since a clean column should not pay for it. */
export function tidySql(cell: string, texts: string[]): string {
  if (texts.every((text) => text === tidy(text))) return cell;
  const translated = texts.some((text) => text.search(VARIANT) >= 0);
  return trimSql(translated ? `translate(${cell}, ${quoteText(VARIANTS)}, ${quoteText(STANDARD)})` : cell);
}

function trimSql(cell: string): string {
  return `trim(${cell}, ${quoteText(SPACES)})`;
}

/** A text cell without outer spaces. `trim` is slow, so cells that plainly need none go round it. */
export function textSql(cell: string, texts: string[]): string {
  const endings = texts.some((text) => /[^ -~]/.test(text)) ? [...SPACES] : [" ", "\u00a0"];
  const plain = `${cell} >= '!' and ${cell} < '~' and not (${endings.map((space) => `suffix(${cell}, ${quoteText(space)})`).join(" or ")})`;
  return `case when ${plain} then ${cell} else nullif(${trimSql(cell)}, '') end`;
}

const MISSING =
  /^(n\/?a|n\.a\.?|n\/?d|n\.d\.?|nan|nat|[-+]?inf(inity)?|none|null|nil|missing|unknown|tb[acd]|redacted|withheld|suppressed|not (available|applicable)|no data|\\n|<na>|\(blank\)|\[[a-z]{1,3}\]|\((na|[a-z])\)|[x?:/*]|\*+|-+|—+|\.+|…+|[$£€¥] *-|- *[$£€¥]|#(n\/a|div\/0!|value!|ref!|name\?|num!|null!)|无|暂无|空|未知|缺失|不详)$/i;

/** Whether a tidied cell is a usual way of writing "no value". Such a cell is still a value in a text column. */
export function isMissing(text: string): boolean {
  // Statistical offices write c for confidential, u for unreliable and z for not applicable.
  return MISSING.test(text) || /^[cuz]$/.test(text);
}
