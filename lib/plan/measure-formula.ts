import { inFormula, parseFormula, type Syntax } from "./formula";
import { isAggregate } from "./functions";
import { isTimeGrain } from "./periods";
import type { Calculated, Measure } from "./plan";

// A measure as the text that people type for it, and back.

function aggregateIn(syntax: Syntax | undefined): { fn: string; column?: string; p?: number } | undefined {
  if (syntax?.kind !== "call" || syntax.where || syntax.over) return undefined;
  const { name, distinct, args } = syntax;
  const [operand, p, ...more] = args;
  if (more.length > 0 || (operand && operand.kind !== "name") || (distinct && name !== "count")) return undefined;
  const column = operand?.name;
  if (name === "percentile") return p?.kind === "number" ? { fn: name, column, p: Number(p.text) } : undefined;
  return p ? undefined : { fn: distinct ? "count_distinct" : name, column };
}

/** One aggregate, or a ratio of two, keeps its parts, by which analyses can explain it. Any other is a formula. */
export function measureOf(formula: string, isName: (text: string) => boolean): Measure {
  const whole: Measure = { fn: "formula", formula };
  const syntax = parseFormula(formula, isName);
  if (syntax.kind === "unreadable") return whole;
  const parts = syntax.kind === "operator" && syntax.fn === "divide" ? syntax.args : [syntax];
  const [top, bottom] = parts.map(aggregateIn);
  const fn = top?.fn as Measure["fn"];
  if (!top || !(fn === "rate" || isAggregate(fn))) return whole;
  if (parts.length === 1) return { ...top, fn };
  const perFn = bottom?.fn.replace(/s$/, "");
  const divides = perFn === "sum" || perFn === "count_distinct" || isTimeGrain(perFn);
  if (!bottom?.column || !divides || !["sum", "count", "count_distinct"].includes(fn)) return whole;
  return { ...top, fn, per: bottom.column, ...(perFn !== "sum" && { perFn }) };
}

/** Text that `measureOf` reads as the same figure. */
export function formulaOf(
  { fn, formula, column, p, per, perFn = "sum" }: Measure,
  calculated: Calculated[] = [],
): string {
  if (formula) return formula;
  // With arithmetic inside, it is read back as a formula, which knows only SQL's own functions.
  const short = calculated.length === 0;
  const call = (name: string, of?: string): string => {
    const plain = of === undefined || /^[\p{L}_][\p{L}\p{N}_]*$/u.test(of) ? (of ?? "") : inFormula(of);
    const operand = calculated.find((one) => one.name === of)?.formula ?? plain;
    if (name === "count_distinct") return `count(distinct ${operand})`;
    if (isTimeGrain(name)) return short ? `${name}s(${operand})` : `count(distinct date_trunc('${name}', ${operand}))`;
    if (name !== "percentile") return `${name}(${operand})`;
    return short ? `percentile(${operand}, ${p})` : `quantile_cont(${operand}, ${Number(p) / 100})`;
  };
  return per ? `${call(fn, column)} / ${call(perFn, per)}` : call(fn, column);
}
