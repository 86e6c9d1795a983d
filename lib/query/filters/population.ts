import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { joinSql, tableSql } from "../scope/joins";
import type { Scope } from "../scope/scope";
import { type BoundFilter, bindFilter } from "./bind-filter";
import { onlyNarrows } from "./condition";
import { coverageNote } from "./coverage";
import { type Clauses, clausesSql, clausesWording, resolveFilters, type Subject } from "./resolve-filters";

/** The rows that a call is about, with values, periods, joins and the default filter resolved. */
export type Population = {
  /** The call's own filters, and those that the dataset adds. */
  clauses: Clauses;
  defaults: Clauses;
  /** `from … where …`, with any further conditions. */
  source(...conditions: string[]): string;
  /** The same for other clauses, or with a column moved in time. */
  sourceFor(clauses: Clauses, conditions?: string[], subject?: Subject): string;
  /** The filters in words, if there are any. */
  where?: Message;
  /** A noun phrase: "all 8 rows of employees", "the 4 rows where Department is IT". */
  wording(rows?: number): Message;
  /** The sentence that says how many rows passed. */
  counted(rows: number): Message;
  notes: Message[];
  /** What to add when no row passed: the dates that the data does cover. */
  emptyNotes(): Promise<Message[]>;
};

/** Asking for a category by name ("former staff") replaces the default filter on its column. */
function defaultFilters(scope: Scope): BoundFilter[] {
  const stored = scope.schema.meanings.defaultFilters.filter(({ table }) => table === scope.table.name);
  const bound = scope.allRows
    ? []
    : stored.flatMap(({ filters }) => filters).map((filter) => bindFilter(scope, filter));
  const asked = scope.filters.filter(
    ({ field, filter }) =>
      ["text", "boolean"].includes(field.type) && ["eq", "in"].includes(filter.op) && !onlyNarrows(filter),
  );
  const replaced = bound.filter(({ field }) => asked.some((own) => own.field.sql === field.sql));
  const alternatives = new Set(replaced.flatMap(({ filter }) => filter.or ?? []));
  return bound.filter((one) => !replaced.includes(one) && !alternatives.has(one.filter.or ?? Number.NaN));
}

/** Call it after every field has been named, so that their joins are known. */
export async function resolvePopulation(scope: Scope, context: RunContext): Promise<Population> {
  const { table } = scope;
  const added = defaultFilters(scope);
  const joins = await Promise.all([...scope.joins].map((relation) => joinSql(relation, context)));
  const from = [`from ${tableSql(context.dataset, table.name)}`, ...joins].join("\n");
  const sourceFor: Population["sourceFor"] = (some, conditions = [], subject = undefined) => {
    const tests = [...clausesSql(scope, some, context, subject), ...conditions];
    return tests.length > 0 ? `${from}\nwhere ${tests.join("\n  and ")}` : from;
  };
  const defaults = await resolveFilters(added, context, sourceFor);
  const clauses = await resolveFilters(scope.filters, context, (some) => sourceFor([...defaults, ...some]));
  const all = [...defaults, ...clauses];
  const where = all.length > 0 ? clausesWording(all) : undefined;
  // A warehouse table may have grown since it was opened.
  const fileRows = scope.schema.kind === "duckdb" ? table.rowCount : undefined;
  const times = all.flat().filter(({ field, step }) => field.origin && (step || isTemporal(field)));
  return {
    clauses,
    defaults,
    sourceFor,
    where,
    source: (...conditions) => sourceFor(all, conditions),
    wording: (rows) =>
      where ? msg("rows-where", { rows, where }) : msg("rows-of-table", { rows: fileRows ?? rows, table: table.name }),
    counted: (rows) => msg("says-row-count", { rows, where, table: table.name, of: fileRows }),
    notes: [
      ...(defaults.length > 0 ? [msg("default-filter-applied", { where: clausesWording(defaults) })] : []),
      ...all.flat().flatMap(({ notes = [] }) => notes),
    ],
    emptyNotes: () => {
      const fields = new Map(times.map(({ field }) => [field.sql, field]));
      return Promise.all([...fields.values()].map((field) => coverageNote(field, context)));
    },
  };
}
