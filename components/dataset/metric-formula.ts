import type { Meanings } from "@/lib/datasets/meanings";
import { isTimeGrain, type TimeGrain } from "@/lib/plan/periods";
import type { Measure } from "@/lib/plan/plan";

export type Metric = Meanings["metrics"][number];
type Definition = Pick<Metric, "measure" | "calculated">;

/** An aggregate, or a grain, which counts the periods of a date and can only divide. */
type Fn = Measure["fn"] | TimeGrain;

const FUNCTIONS = new Map<string, Fn>(
  (
    [
      ["sum", "total", "求和", "合计"],
      ["avg", "average", "mean", "平均", "平均值"],
      ["count", "计数"],
      ["count_distinct", "countd", "distinctcount", "去重计数"],
      ["median", "中位数"],
      ["min", "最小值"],
      ["max", "最大值"],
      ["range"],
      ["stddev", "stdev", "标准差"],
      ["percentile", "百分位"],
      ["rate", "占比"],
      ["hour", "hours", "小时数"],
      ["day", "days", "天数"],
      ["week", "weeks", "周数"],
      ["month", "months", "月数"],
      ["quarter", "quarters", "季度数"],
      ["year", "years", "年数"],
    ] as const
  ).flatMap((names) => names.map((name) => [name, names[0]] as const)),
);

/** A quoted name, in SQL's or a spreadsheet's way, or else one character. */
const PIECE = /"(?:[^"]|"")*"|\[[^\]]*\]|[\s\S]/g;
const HALF_WIDTH: Record<string, string> = { "（": "(", "）": ")", "，": ",", "÷": "/", "×": "*" };

function quoted(name: string): string {
  return /^[\p{L}_][\p{L}\p{N}_]*$/u.test(name) ? name : `"${name.replaceAll('"', '""')}"`;
}

/** Quotes the table's own names, longest first, so that one may hold spaces, brackets or a slash without quotes. */
function withQuotedNames(text: string, columns: string[]): string {
  const names = columns
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  const any = names.join("|");
  const pattern = `"(?:[^"]|"")*"|\\[(${any})\\]|(?<![\\p{L}\\p{N}_])(${any})(?![\\p{L}\\p{N}_]|\\s*[(（]| of )`;
  return text.replace(new RegExp(pattern, "giu"), (whole, bracketed?: string, bare?: string) => {
    const typed = bracketed ?? bare;
    if (typed === undefined || (bare !== undefined && /^\d+$/.test(bare))) return whole;
    const name =
      columns.find((column) => column === typed) ?? columns.find((c) => c.toLowerCase() === typed.toLowerCase());
    return `"${(name ?? typed).replaceAll('"', '""')}"`;
  });
}

/** Splits at a character that is outside all brackets and quotes. */
function splitAt(separator: string, text: string): string[] {
  const parts = [""];
  let depth = 0;
  for (const piece of text.match(PIECE) ?? []) {
    const plain = HALF_WIDTH[piece] ?? piece;
    depth += Number(plain === "(") - Number(plain === ")");
    if (depth < 0) return [];
    if (plain === separator && depth === 0) parts.push("");
    else parts[parts.length - 1] += plain;
  }
  return depth === 0 ? parts.map((part) => part.trim()) : [];
}

type Call = { fn: Fn; operand: string; p?: number };

function readCall(text: string): Call | undefined {
  const [, name = "", bracketed, worded] = /^([\p{L}_]+)(?:\s*\((.*)\)| of (.*))$/isu.exec(text) ?? [];
  const fn = FUNCTIONS.get(name.toLowerCase());
  const [operand, p, ...extra] = splitAt(",", bracketed ?? worded ?? "");
  if (!fn || operand === undefined || extra.length > 0 || (fn === "percentile") !== (p !== undefined)) return undefined;
  if (p !== undefined) return { fn, operand, p: Number(p) };
  if (fn === "count" && /^distinct\s/i.test(operand)) return { fn: "count_distinct", operand: operand.slice(9).trim() };
  return { fn, operand: operand === "*" ? "" : operand };
}

/** Reads `sum(Profit) / sum(Sales)` and its like. The server checks the names and the arithmetic inside. */
export function readFormula(text: string, columns: string[]): Definition | undefined {
  const named = withQuotedNames(text.trim().replace(/^=/, ""), columns);
  const calls = splitAt("/", named.replace(/ (over|divided by) (?=\p{L}+( of |\())/iu, "/")).map(readCall);
  const [top, bottom] = calls;
  if (!top || isTimeGrain(top.fn) || calls.length > 2) return undefined;
  const calculated: NonNullable<Definition["calculated"]> = [];
  function columnFor(operand: string): string | undefined {
    if (operand === "") return undefined;
    if (/^"(?:[^"]|"")*"$/.test(operand)) return operand.slice(1, -1).replaceAll('""', '"');
    // Names are matched without their punctuation, so the letter keeps "-Sales" from standing in for Sales.
    const name = `f(${operand.replaceAll('"', "")})`;
    if (!calculated.some((known) => known.name === name)) calculated.push({ name, formula: operand });
    return name;
  }
  const measure: Measure = { fn: top.fn, column: columnFor(top.operand), p: top.p };
  if (calls.length === 2) {
    if (bottom?.fn === "count" && bottom.operand === "") measure.per = columnFor("1");
    else if (bottom?.fn === "sum" && bottom.operand) measure.per = columnFor(bottom.operand);
    else if (bottom?.operand && (bottom.fn === "count_distinct" || isTimeGrain(bottom.fn))) {
      Object.assign(measure, { per: columnFor(bottom.operand), perFn: bottom.fn });
    } else return undefined;
  }
  return calculated.length > 0 ? { measure, calculated } : { measure };
}

/** The text that `readFormula` reads as this definition. */
export function writeFormula({ measure, calculated = [] }: Definition): string {
  function call(fn: string, column?: string, p?: number): string {
    const operand = calculated.find(({ name }) => name === column)?.formula ?? (column ? quoted(column) : "");
    if (fn === "sum" && operand === "1") return "count()";
    if (fn === "count_distinct") return `count(distinct ${operand})`;
    if (isTimeGrain(fn)) return `${fn}s(${operand})`;
    return `${fn}(${operand}${p === undefined ? "" : `, ${p}`})`;
  }
  const top = call(measure.fn, measure.column, measure.p);
  return measure.per ? `${top} / ${call(measure.perFn ?? "sum", measure.per)}` : top;
}
