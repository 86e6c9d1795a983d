import type { Filter } from "@/lib/plan/plan";
import { misplaced } from "../grammar/halt";
import { ABSENT, type Context, is } from "../grammar/rewrite";
import type { Token } from "../read/token";

/** Words that may be left over: they tie a sentence together, and no plan could say them. */
export const CONNECTIVE =
  "and|only|both|to:word|all|any|altogether|analyse|which|rows|plot|split|event|they|follow|whole|generic:value|match:contains|style|facet|color|single|respectively";

/** The phrases of a clause. A builder takes those that it has a place for, and none but connectives may remain. */
export class Clause {
  private left: Token[];
  /** Whether it opens as an English yes/no question does. */
  readonly inverted: boolean;

  constructor(
    readonly tokens: Token[],
    readonly context: Context,
    /** As it was typed. */
    readonly text = "",
  ) {
    this.left = tokens;
    this.inverted = /^(is|are|was|were|do|does|did|has|have)\b/i.test(text);
  }

  /** The phrases of a sort, taken or not. */
  all(tags: string): Token[] {
    return this.tokens.filter((word) => is(word, tags));
  }

  has(tags: string): boolean {
    return this.all(tags).length > 0;
  }

  peek(tags: string): Token[] {
    return this.left.filter((word) => is(word, tags));
  }

  take(tags: string, fits: (word: Token) => boolean = () => true): Token[] {
    const taken = this.peek(tags).filter(fits);
    this.left = this.left.filter((word) => !taken.includes(word));
    return taken;
  }

  /** The phrases before and after another. */
  around({ start, kind }: Token): [Token, Token] {
    const at = this.tokens.findIndex((word) => word.start === start && word.kind === kind);
    return [this.tokens[at - 1] ?? ABSENT, this.tokens[at + 1] ?? ABSENT];
  }

  /** The "each" or "per" before a word for the rows. */
  perRow(): string | undefined {
    return this.all("rows").find(({ by }) => by)?.by;
  }

  /** Takes a phrase that a plan has one place for. Saying the same twice is fine. */
  takeOne(tags: string): Token | undefined {
    const [first, ...others] = this.take(tags);
    const said = ({ arg, number, fields }: Token): string => [arg, number, fields[0]?.name].join();
    return first && others.some((other) => said(other) !== said(first)) ? misplaced(others) : first;
  }

  takeFilters(): Filter[] {
    return this.take("filter").flatMap((word) => word.filters);
  }

  finish(): void {
    const unused = this.left.filter((word) => !is(word, CONNECTIVE));
    if (unused.length > 0) misplaced(unused);
    const events = this.all("event");
    if (events.some(({ fields }) => fields[0] !== events[0]?.fields[0])) misplaced(events);
  }
}

/** Leaves out what is empty, so that a plan says only what was asked. */
export function compact<T extends object>(value: T): T {
  const empty = (part: unknown): boolean =>
    part === undefined || (typeof part === "object" && Object.keys(part ?? {}).length === 0);
  return Object.fromEntries(Object.entries(value).filter(([, part]) => !empty(part))) as T;
}
