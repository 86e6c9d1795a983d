import type { Filter, Group, Measure } from "@/lib/plan/plan";
import type { ColumnPhrase, Heard, Phrase } from "./asking";

/** Part of a call, and the phrases that it was made from. */
export type Made<T> = { value: T; used: Phrase[] };

export const isAmount = ({ role }: ColumnPhrase): boolean => role === "quantity" || role === "metric";

export function ownColumns({ columns, table }: Heard): ColumnPhrase[] {
  return columns.filter((column) => column.table === table);
}

export function cuesOf({ cues }: Heard, name: string): Phrase[] {
  return cues.filter(({ cue }) => cue === name);
}

/** `kinds` is a list such as "vs|fn:avg", in which "fn" stands for every "fn:…". */
export function wordsOf({ words }: Pick<Heard, "words">, kinds: string): Heard["words"] {
  return words.filter(({ kind }) => kinds.split("|").some((one) => kind === one || kind.startsWith(`${one}:`)));
}

/** The conditions and periods on the table that was heard, but for those in `except`. */
export function filtersOf({ filters, periods, table }: Heard, except: (Phrase | undefined)[] = []): Made<Filter[]> {
  const used = [...filters.filter((one) => one.table === table), ...periods].filter((one) => !except.includes(one));
  return { value: used.flatMap((one) => one.filters), used };
}

/** The figures that a question names, with or without their aggregates. */
export function measuresOf(heard: Heard): (Phrase & { measure: Measure })[] {
  return [...heard.measures, ...ownColumns(heard).filter(isAmount)];
}

/** The grain, then the columns that follow "by". */
export function groupsOf(heard: Heard, except: (Phrase | undefined)[] = []): Made<Group[]> {
  const { time, grains } = heard;
  const [unit] = time ? grains.filter((one) => !except.includes(one)) : [];
  const columns = ownColumns(heard).filter((one) => one.grouped && !isAmount(one) && !except.includes(one));
  const periods = time && unit ? [{ column: time.column, ...(!time.yearly && { grain: unit.grain }) }] : [];
  return {
    value: [...periods, ...columns.map(({ column }) => ({ column }))],
    used: unit ? [unit, ...columns] : columns,
  };
}

/** The arguments of the call before, if it was one of this tool's. */
export function earlierCall<Args>({ previous }: Heard, tool: string): Args | undefined {
  return previous?.tool === tool ? (previous.args as Args) : undefined;
}

/** Each value that a question says a column has, in the order said. */
export function valuesOf({ filters }: Heard): { phrase: Phrase; column: string; value: string | number | boolean }[] {
  return filters.flatMap((phrase) =>
    phrase.filters.flatMap(({ column, op, value, values = [] }) =>
      op === "eq" || op === "in" ? [value ?? [], values].flat().map((one) => ({ phrase, column, value: one })) : [],
    ),
  );
}
