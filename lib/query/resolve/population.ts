import { isTemporal } from "@/lib/present/column-kind";
import { type Message, msg } from "@/lib/present/messages";
import { type Expr, keyOf } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";
import { readBy } from "../bind/filter";
import type { Scope } from "../bind/scope";
import { isCleaned } from "../bind/tables";
import { thingsIn } from "../bind/things";
import type { RunContext } from "../context";
import { type Clauses, clausesNotes, clausesWording, resolveFilters } from "./clauses";
import { coverageNote } from "./coverage";
import { type OpenRows, openRows } from "./rows";

/** The rows that a call is about, with values, periods, joins and the default filters resolved. */
export type Population = OpenRows & {
  /** The call's own filters, and those with the dataset's and a board's. */
  clauses: Clauses;
  all: Clauses;
  /** Its rows, or those among them that meet further conditions. */
  rows(...conditions: Expr[]): Rel;
  /** How many they are, where that is known without a query. */
  size?: number;
  /** The filters in words, if there are any. */
  where?: Message;
  /** A noun phrase: "all 8 rows of employees", "the 4 rows where Department is IT". */
  wording(rows?: number): Message;
  /** How many rows its table has, where that is known without a query. */
  outOf?: number;
  /** What to add when no row passed: the dates that the data does cover. */
  emptyNotes(): Promise<Message[]>;
};

/** `reads` are all the fields that the call will use besides its filters'. They say which related tables it needs. */
export async function resolvePopulation(scope: Scope, context: RunContext, reads: Expr[]): Promise<Population> {
  const { schema, table, filters, base, joins } = scope;
  const { noun } = thingsIn(scope);
  const open = await openRows(scope, context, [...reads, ...readBy(filters)], filters);
  const given = [...open.defaults, ...open.board];
  const clauses = await resolveFilters(
    filters,
    open.context,
    () => open.rowsFor([]),
    (some) => open.rowsFor([...given, ...some]),
  );
  const all = [...open.defaults, ...clauses, ...open.board];
  const matching = joins.flatMap(({ how, right, scope: other }) =>
    right ? [] : [[{ wording: msg("filter-matching", { table: other.table.name, negative: how === "anti" }) }]],
  );
  const where = all.length + matching.length > 0 ? clausesWording([...all, ...matching]) : undefined;
  // A warehouse table may have grown since it was opened.
  const { stacked } = base.derived ?? {};
  const fileRows =
    scope.schema.kind === "duckdb" && !base.derived && !isCleaned(table) && joins.length === 0
      ? table.rowCount
      : undefined;
  const times = all.flat().filter(({ field, step }) => field.origin && (step || isTemporal(field)));
  return {
    ...open,
    clauses,
    all,
    where,
    size: where ? undefined : fileRows,
    rows: (...conditions) => open.rowsFor(all, conditions),
    outOf: fileRows,
    wording: (rows) =>
      where
        ? msg("rows-where", {
            rows: stacked ? undefined : rows,
            where,
            noun,
            table: schema.tables.length > 1 && !base.derived && !noun ? table.name : undefined,
          })
        : msg("rows-of-table", {
            rows: stacked ? undefined : (fileRows ?? rows),
            table:
              stacked?.join(" + ") ??
              [table, ...joins.flatMap(({ right }) => right ?? [])].map(({ name }) => name).join(" + "),
            noun,
          }),
    notes: [...open.notes, ...clausesNotes(clauses)],
    emptyNotes: () => {
      const fields = new Map(times.map(({ field }) => [keyOf(field), field]));
      return Promise.all([...fields.values()].map((field) => coverageNote(field, open.context)));
    },
  };
}
