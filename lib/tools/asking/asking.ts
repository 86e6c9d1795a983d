import type { DatasetSchema } from "@/lib/datasets/dataset";
import type { Filter, Grain, Measure } from "@/lib/plan/plan";
import type { Prerequisite } from "@/lib/present/choice";
import type { Locale } from "@/lib/present/locale";
import type { Message } from "@/lib/present/messages";
import type { Computed } from "@/lib/results/result";
import type { ToolCall } from "../tool";

/**
 * How a tool is asked for without a model. Where a question makes no plain query, the planner hands what it heard to
 * each tool that the question triggers. A proposal runs at once if it alone accounts for every word. Otherwise it is
 * offered as a choice. List a new one in `./index.ts`.
 */
export type Asking = {
  tool: string;
  /**
   * The words that ask for the tool, by cue: `{ churn: "attrition_rate churn 流失率" }`. Spaces separate entries, `_`
   * joins the words of a phrase, and English words match in any inflection. With none, the tool is always asked.
   */
  triggers?: Record<string, string>;
  /** Further words that it understands, but that ask for nothing by themselves. The cue `filler` needs no using. */
  cues?: Record<string, string>;
  /** Kinds of `words` that only repeat what the tool does, such as "vs|change|fn:sum". They need no using. */
  implies?: string;
  /** Where its proposal accounts for every word, it answers even what a plain query could. */
  precedes?: boolean;
  /** Its proposals run only where no other tool accounts for every word. */
  yields?: boolean;
  /** It is also asked after a call of its own, with no trigger, so that it can take a follow-up. */
  propose(heard: Heard): Proposal[];
  /** A question that shows the tool off, where the data fits. It is suggested only if the planner answers it. */
  starter?(schema: DatasetSchema): Message | undefined;
};

export type Proposal = {
  /** Where it is not the asking's own. */
  tool?: string;
  args: object;
  /** The call in plain words, as the option of a choice. `lib/plan/describe.ts` words measures and filters. */
  label: Message;
  used: (Phrase | undefined)[];
  /** It rests on a guess, so it is only ever offered. */
  guessed?: boolean;
  /** What the user must agree to before it can run. The question is then asked again. */
  first?: Prerequisite;
};

/** Part of a question. `start` is its offset there, so phrases can be told apart by their order. */
export type Phrase = { text: string; start: number };

export type ColumnPhrase = Phrase & {
  table: string;
  /** As a plan on `table` writes it. For "customers" it is Customer Name, and `key` is Customer ID. */
  column: string;
  key?: string;
  role: "quantity" | "key" | "category" | "date" | "year" | "metric";
  /** It follows "by", "each" or "per". */
  grouped: boolean;
  /** It follows "each" or "per". */
  each: boolean;
  /** It was named by the thing that it identifies, as Order ID is by "orders". */
  thing: boolean;
  /** Its total, average or number of values: whichever people mean when they don't say. */
  measure: Measure;
};

export type PeriodPhrase = Phrase & {
  /** One filter on a date column. Its `op` says whether this is a period, a range, a pair or a bound. */
  filters: Filter[];
  /** The one or two periods as `parsePeriod` reads them, or else as `parseSymbolicPeriod` does. */
  periods: string[];
  grain?: Grain;
};

/**
 * A question as it reads on one table. A tool is asked once for each table, and for each meaning of an ambiguous word;
 * proposals that come out the same count as one.
 */
export type Heard = {
  schema: DatasetSchema;
  table: string;
  today: Date;
  /** The sentence, with each phrase at its `start`, and its language. */
  question: string;
  locale: Locale;
  /** What "3 times" counts: orders where several rows make one, and otherwise rows. */
  occasions: Measure;
  withBlanks: string[];
  /** The total that a question with no figure may be after, where rows hold money. */
  amount?: Measure;
  previous?: ToolCall;
  /** What `previous` gave. */
  result?: Pick<Computed, "plan" | "columns" | "compared">;
  /** The column that time words refer to, and its last day. A table with several is heard once for each. */
  time?: { column: string; lastDay: Date; yearly: boolean };
  /** The tool's own words. One that also names a column or a table is listed there too, and using either uses both. */
  cues: (Phrase & { cue: string })[];
  /** Tables by name, and words for their rows. They need no using where they mean `table` itself. */
  tables: (Phrase & { table: string })[];
  /** Those of other tables too. */
  columns: ColumnPhrase[];
  /** "Average salary", "how many customers". */
  measures: (Phrase & { measure: Measure })[];
  /** Values and conditions. A `flag` is a yes/no column, and a `list` is "A and B" or "A vs B". `adds` marks a bound on an amount. */
  filters: (Phrase & { table: string; filters: Filter[]; form?: "flag" | "list"; adds?: boolean })[];
  periods: PeriodPhrase[];
  /** "By month", "quarterly", "days". The first two are `grouped`, and "quarterly" and "per month" are also `each`. */
  grains: (Phrase & { grain: Grain; grouped: boolean; each: boolean })[];
  /** "80%" is 80 and `percent`. "More than 3" has an `op`, and so has a range, which ends at `to`. */
  numbers: (Phrase & {
    value: number;
    percent: boolean;
    op?: Filter["op"];
    to?: number;
    aggregate?: Filter["aggregate"];
  })[];
  /** "Best", "top 5", "highest sales". */
  rankings: (Phrase & { desc: boolean; limit?: number; measure?: Measure })[];
  /** All the rest. A `kind` is a key of the planner's `GRAMMAR_WORDS`, such as "vs" or "fn:avg", or is "unknown". */
  words: (Phrase & { kind: string })[];
};
