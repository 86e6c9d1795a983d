import type { Operator } from "./functions";

// Reads an SQL expression. What its names and functions mean is decided when it is bound.

/** Rows before (negative) or after this one; null is the partition's end. */
export type Frame = { unit: "rows" | "range"; from: number | null; to: number | null };
export type WindowSyntax = { partition: Syntax[]; order: { by: Syntax; desc: boolean }[]; frame?: Frame };

/** `at` is its place in the formula. An argument of a call also has the `span` of its whole text. */
export type Syntax = { at: number; span?: [from: number, to: number] } & (
  | { kind: "name"; name: string; end: number }
  | { kind: "number"; text: string }
  | { kind: "literal"; value: string | boolean | null }
  | { kind: "interval"; count: Syntax; unit: string }
  | { kind: "operator"; fn: Operator; args: Syntax[] }
  | { kind: "call"; name: string; args: Syntax[]; distinct?: boolean; where?: Syntax; over?: WindowSyntax }
  | { kind: "cast"; value: Syntax; type: string }
  | { kind: "case"; branches: [when: Syntax, then: Syntax][]; otherwise?: Syntax }
);

/** Where reading stopped, and what was needed there. */
export type Unreadable = { kind: "unreadable"; at: number; expected: string };

type Token = { text: string; word: string; at: number };

const TOKEN =
  /"(?:[^"]|"")+"|`[^`]+`|'(?:[^']|'')*'|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?(?![\p{L}\p{N}_])|[\p{L}\p{N}_][\p{L}\p{N}_.]*|<>|[<>!=]=|\|\||::|\S/giu;
/** As a Chinese keyboard gives them. */
const PLAIN_SIGNS = new Map(Object.entries({ "（": "(", "）": ")", "，": ",", "÷": "/", "×": "*" }));
const NUMBER = /^(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
const WORD = /^[\p{L}\p{N}_]/u;
const KEYWORDS = new Set(
  "and or not is in like ilike between when then else end as from over order asc desc nulls rows range select".split(
    " ",
  ),
);
const COMPARING: Record<string, Operator> = {
  "=": "eq",
  "==": "eq",
  "<>": "ne",
  "!=": "ne",
  ">": "gt",
  ">=": "gte",
  "<": "lt",
  "<=": "lte",
};
const LEVELS: Record<string, Operator | "mod">[] = [
  { "||": "join" },
  { "+": "add", "-": "subtract" },
  { "*": "multiply", "/": "divide", "%": "mod" },
];
const LONGEST_NAME = 12;
const DEEPEST = 100;

class Parser {
  private place = 0;
  private depth = 0;
  private readonly tokens: Token[];

  constructor(
    private readonly formula: string,
    private readonly isName: (text: string) => boolean,
  ) {
    this.tokens = [...formula.matchAll(TOKEN)].map(({ 0: typed, index }) => {
      const text = PLAIN_SIGNS.get(typed) ?? typed;
      return { text, word: text.toLowerCase(), at: index };
    });
  }

  whole(): Syntax {
    const syntax = this.expression();
    return this.peek().text ? this.fail("+ - * /") : syntax;
  }

  private peek(ahead = 0): Token {
    return this.tokens[this.place + ahead] ?? { text: "", word: "", at: this.formula.length };
  }

  private next(): Token {
    const token = this.peek();
    this.place++;
    return token;
  }

  private fail(expected: string): never {
    throw { kind: "unreadable", at: this.peek().at, expected } satisfies Unreadable;
  }

  private take(...words: string[]): boolean {
    const found = words.every((word, ahead) => this.peek(ahead).word === word);
    if (found) this.place += words.length;
    return found;
  }

  private need(word: string): void {
    if (!this.take(word)) this.fail(word);
  }

  private list<T>(item: () => T): T[] {
    const items = [item()];
    while (this.take(",")) items.push(item());
    return items;
  }

  private closed<T>(inner: T): T {
    this.need(")");
    return inner;
  }

  private operator(fn: Operator | "mod", ...args: [Syntax, ...Syntax[]]): Syntax {
    return fn === "mod"
      ? { kind: "call", name: fn, args, at: args[0].at }
      : { kind: "operator", fn, args, at: args[0].at };
  }

  private expression(): Syntax {
    let left = this.conjunction();
    while (this.take("or")) left = this.operator("or", left, this.conjunction());
    return left;
  }

  private conjunction(): Syntax {
    let left = this.negation();
    while (this.take("and")) left = this.operator("and", left, this.negation());
    return left;
  }

  private negation(): Syntax {
    return !this.knownName() && this.take("not") ? this.operator("not", this.negation()) : this.comparison();
  }

  private comparison(): Syntax {
    const left = this.arithmetic();
    const sign = Object.hasOwn(COMPARING, this.peek().text) && COMPARING[this.next().text];
    if (sign) return this.operator(sign, left, this.arithmetic());
    if (this.take("is")) {
      const negative = this.take("not");
      if (this.take("null")) return this.operator(negative ? "not_null" : "is_null", left);
      const differs = this.take("distinct", "from") !== negative;
      return this.operator(differs ? "differs" : "same", left, this.arithmetic());
    }
    const negative = this.take("not");
    const test = this.membership(left) ?? (negative ? this.fail("in, like, between") : left);
    return negative ? this.operator("not", test) : test;
  }

  private membership(left: Syntax): Syntax | undefined {
    if (this.take("in", "(")) return this.operator("among", left, ...this.closed(this.list(() => this.expression())));
    if (this.take("like")) return this.operator("like", left, this.arithmetic());
    const lower = (text: Syntax): Syntax => ({ kind: "call", name: "lower", args: [text], at: text.at });
    if (this.take("ilike")) return this.operator("like", lower(left), lower(this.arithmetic()));
    if (!this.take("between")) return undefined;
    const low = this.arithmetic();
    this.need("and");
    return this.operator("between", left, low, this.arithmetic());
  }

  private arithmetic(level = 0): Syntax {
    const signs = LEVELS[level];
    if (!signs) return this.signed();
    let left = this.arithmetic(level + 1);
    while (Object.hasOwn(signs, this.peek().text)) {
      left = this.operator(signs[this.next().text] as Operator, left, this.arithmetic(level + 1));
    }
    return left;
  }

  private signed(): Syntax {
    const { at } = this.peek();
    if (this.take("-")) {
      const value = this.signed();
      if (value.kind === "number" && !value.text.startsWith("-")) return { ...value, text: `-${value.text}`, at };
      return this.operator("subtract", { kind: "number", text: "0", at }, value);
    }
    if (++this.depth > DEEPEST) this.fail(")");
    let value = this.operand();
    this.depth--;
    while (this.take("::")) value = { kind: "cast", value, type: this.typeName(), at };
    return value;
  }

  private typeName(): string {
    const { word } = this.next();
    this.take("precision");
    if (this.take("(")) this.closed(this.list(() => this.next()));
    return word;
  }

  /** How many bare words name a column here. A column may be called End, or Days in Stock. */
  private knownName(): number {
    let words = 0;
    while (words < LONGEST_NAME && WORD.test(this.peek(words).text)) words++;
    if (this.peek(words).text === "(") words--;
    if (NUMBER.test(this.peek().text) || (this.peek().word === "case" && this.peek(1).word === "when")) return 0;
    if (this.peek(1).text.startsWith("'")) return 0;
    while (words > 0 && !this.isName(this.wordsAhead(words))) words--;
    return words;
  }

  private wordsAhead(count: number): string {
    return Array.from({ length: count }, (_, ahead) => this.peek(ahead).text).join(" ");
  }

  private name(name: string, tokens: number): Syntax {
    const [{ at }, last] = [this.peek(), this.peek(tokens - 1)];
    this.place += tokens;
    return { kind: "name", name, at, end: last.at + last.text.length };
  }

  private quotedName(): Syntax {
    let [name, tokens] = ["", 0];
    for (let joined = true; joined; ) {
      const { text } = this.peek(tokens++);
      name += /^["`]/.test(text) ? text.slice(1, -1).replaceAll('""', '"') : text;
      joined = /^[^"`]*\.$/.test(text) || this.peek(tokens).text === ".";
    }
    return this.name(name, tokens);
  }

  private operand(): Syntax {
    const { text, word, at } = this.peek();
    if (this.take("(")) return this.closed(this.expression());
    if (NUMBER.test(text)) return { kind: "number", text: this.next().text, at };
    if (/^'.*'$/s.test(text))
      return { kind: "literal", value: this.next().text.slice(1, -1).replaceAll("''", "'"), at };
    if (/^["`]./s.test(text) || (WORD.test(text) && text.endsWith("."))) return this.quotedName();
    const known = this.knownName();
    if (known > 0) return this.name(this.wordsAhead(known), known);
    if (this.take("case")) return this.choice(at);
    if (this.take("interval")) return this.interval(at);
    if (!WORD.test(text) || KEYWORDS.has(word)) return this.fail(word === "select" ? "step" : "value");
    if (this.peek(1).text === "(") return this.call();
    if (this.peek(1).text.startsWith("'")) return { kind: "cast", type: this.next().word, value: this.operand(), at };
    if (this.take("null")) return { kind: "literal", value: null, at };
    if (this.take("true") || this.take("false")) return { kind: "literal", value: word === "true", at };
    let words = 1;
    while (WORD.test(this.peek(words).text) && !KEYWORDS.has(this.peek(words).word)) words++;
    return this.name(this.wordsAhead(words), words);
  }

  private interval(at: number): Syntax {
    const [, text, unit] = /^'\s*(-?\d+)\s*([a-z]*)\s*'$/.exec(this.peek().word) ?? [];
    if (text) this.next();
    const count: Syntax = text ? { kind: "number", text, at } : this.signed();
    return { kind: "interval", count, unit: unit || this.next().word, at };
  }

  private choice(at: number): Syntax {
    const subject = this.peek().word === "when" ? undefined : this.expression();
    const branches: [Syntax, Syntax][] = [];
    do {
      this.need("when");
      const when = this.expression();
      this.need("then");
      branches.push([subject ? this.operator("eq", subject, when) : when, this.expression()]);
    } while (this.peek().word === "when");
    const otherwise = this.take("else") ? this.expression() : undefined;
    this.need("end");
    return { kind: "case", branches, otherwise, at };
  }

  private argument(): Syntax {
    const { at } = this.peek();
    return { ...this.expression(), span: [at, this.peek().at] };
  }

  private call(): Syntax {
    const { word: name, at } = this.next();
    this.need("(");
    if (name === "cast" || name === "try_cast") {
      const value = this.expression();
      this.need("as");
      return this.closed({ kind: "cast", value, type: this.typeName(), at });
    }
    if (name === "extract") {
      const part = this.next().word.replaceAll("'", "");
      this.need("from");
      return this.closed({ kind: "call", name: part, args: [this.expression()], at });
    }
    const distinct = this.take("distinct");
    const args = this.take(")") || this.take("*", ")") ? [] : this.closed(this.list(() => this.argument()));
    if (this.take("within", "group", "(", "order", "by")) args.unshift(this.closed(this.argument()));
    const where = this.take("filter", "(", "where") ? this.closed(this.argument()) : undefined;
    const over = this.take("over", "(") ? this.closed(this.window()) : undefined;
    return { kind: "call", name, args, distinct, where, over, at };
  }

  private window(): WindowSyntax {
    const partition = this.take("partition", "by") ? this.list(() => this.expression()) : [];
    const term = (): WindowSyntax["order"][number] => {
      const by = this.expression();
      const desc = !this.take("asc") && this.take("desc");
      this.take("nulls", "last");
      return { by, desc };
    };
    const order = this.take("order", "by") ? this.list(term) : [];
    const unit = (["rows", "range"] as const).find((word) => this.take(word));
    if (!unit) return { partition, order };
    const [between, from] = [this.take("between"), this.edge()];
    if (between) this.need("and");
    return { partition, order, frame: { unit, from, to: between ? this.edge() : 0 } };
  }

  private edge(): number | null {
    if (this.take("current", "row")) return 0;
    if (!/^(\d{1,6}|unbounded)$/.test(this.peek().word)) this.fail("3 preceding, current row, unbounded preceding");
    const [{ word }, before] = [this.next(), this.take("preceding")];
    if (!before) this.need("following");
    return word === "unbounded" ? null : Number(word) * (before ? -1 : 1);
  }
}

/** `isName` says whether some bare words name a column. */
export function parseFormula(formula: string, isName: (text: string) => boolean): Syntax | Unreadable {
  try {
    return new Parser(formula, isName).whole();
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return thrown as Unreadable;
  }
}

export function partsOf(syntax: Syntax): (Syntax | undefined)[] {
  switch (syntax.kind) {
    case "operator":
      return syntax.args;
    case "call":
      return [
        ...syntax.args,
        syntax.where,
        ...(syntax.over?.partition ?? []),
        ...(syntax.over?.order ?? []).map(({ by }) => by),
      ];
    case "case":
      return [...syntax.branches.flat(), syntax.otherwise];
    case "cast":
      return [syntax.value];
    default:
      return syntax.kind === "interval" ? [syntax.count] : [];
  }
}

/** The names in a formula with their places, in order; none if it can't be read. */
export function namesIn(formula: string, isName: (text: string) => boolean): Extract<Syntax, { kind: "name" }>[] {
  const within = (part?: Syntax): Extract<Syntax, { kind: "name" }>[] =>
    part?.kind === "name" ? [part] : part ? partsOf(part).flatMap(within) : [];
  const syntax = parseFormula(formula, isName);
  return syntax.kind === "unreadable" ? [] : [...new Set(within(syntax))].sort((a, b) => a.at - b.at);
}

/** A name as a formula quotes it. */
export function inFormula(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}
