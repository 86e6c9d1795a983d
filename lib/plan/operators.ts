type Words = [en: string, zh: string];

/** A filter's `op`. The test that it stands for is built in lib/query/bind/filter.ts. */
type OperatorRow = {
  words: Words;
  /** Its words on a date, where they differ. */
  timeWords?: Words;
  values: "none" | "one" | "two" | "many";
  kind: "equality" | "order" | "pattern" | "blank" | "period";
  /** It says what a cell is not, and so keeps blanks. */
  negative?: boolean;
};

const IS = { words: ["is", "为"], timeWords: ["is in", "为"] } satisfies Partial<OperatorRow>;
const IS_NOT = {
  words: ["is not", "不是"],
  timeWords: ["is not in", "不是"],
  negative: true,
} satisfies Partial<OperatorRow>;
const order = (words: Words, timeWords: Words): OperatorRow => ({ words, timeWords, values: "one", kind: "order" });

const ROWS = {
  eq: { ...IS, values: "one", kind: "equality" },
  ne: { ...IS_NOT, values: "one", kind: "equality" },
  gt: order(["is over", "大于"], ["is after", "晚于"]),
  gte: order(["is at least", "不低于"], ["is no earlier than", "不早于"]),
  lt: order(["is under", "小于"], ["is before", "早于"]),
  lte: order(["is at most", "不超过"], ["is no later than", "不晚于"]),
  in: { ...IS, values: "many", kind: "equality" },
  not_in: { ...IS_NOT, values: "many", kind: "equality" },
  between: { words: ["is between", "介于"], values: "two", kind: "order" },
  contains: { words: ["contains", "包含"], values: "many", kind: "pattern" },
  not_contains: { words: ["does not contain", "不包含"], values: "many", kind: "pattern", negative: true },
  starts_with: { words: ["starts with", "开头是"], values: "many", kind: "pattern" },
  ends_with: { words: ["ends with", "结尾是"], values: "many", kind: "pattern" },
  blank: { words: ["is blank", "为空"], values: "none", kind: "blank" },
  not_blank: { words: ["is not blank", "不为空"], values: "none", kind: "blank" },
  period: { ...IS, values: "one", kind: "period" },
} satisfies Record<string, OperatorRow>;

export type Op = keyof typeof ROWS;
export const OPERATORS: Record<Op, OperatorRow> = ROWS;
export const OPS = Object.keys(ROWS) as [Op, ...Op[]];

export const COMPARISONS = ["eq", "ne", "gt", "gte", "lt", "lte"] as const satisfies Op[];
export type Comparison = (typeof COMPARISONS)[number];

export function isComparison(op: Op): op is Comparison {
  return COMPARISONS.some((comparison) => comparison === op);
}

export function isNegative(op: Op): boolean {
  return OPERATORS[op].negative === true;
}

/** The op that takes several values where this one takes one. */
export function listOp(op: Op): Op {
  return ({ eq: "in", ne: "not_in" } as Partial<Record<Op, Op>>)[op] ?? op;
}
