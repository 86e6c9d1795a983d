import type { TableSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Message } from "@/lib/present/messages";
import { type Column, column } from "@/lib/tree/expr";
import { type Rel, scan, select } from "@/lib/tree/rel";
import type { RunContext } from "../context";
import type { Field, FieldStyle } from "./field";

export type Opened = { rel: Rel; notes: Message[] };

/** A table that is computed, as a step is. It stands in a schema beside the stored ones. */
export type DerivedTable = TableSchema & {
  columns: (TableSchema["columns"][number] & { origin?: ColumnRef; style?: FieldStyle })[];
  /** A board's period has not been applied to it, and so applies to what reads it. */
  history?: boolean;
  /** Its rows, with these columns in this order. */
  open(context: RunContext): Promise<Opened>;
};

/** One use of a table in a query, with columns of its own. */
export type Reached = {
  name: string;
  alias?: string;
  /** A step, or a table that the plan joins by itself. */
  joined?: boolean;
  columns: Field[];
  derived?: DerivedTable;
  /** A row's place in its file. */
  position?: Column;
  open(context: RunContext): Promise<Opened>;
};

export function isDerived(table: TableSchema): table is DerivedTable {
  return "open" in table;
}

function reachDerived(table: DerivedTable): Reached {
  const own: DerivedTable["columns"][number][] = table.columns;
  const columns = own.map((one) => column(one.name, one, { origin: one.origin }));
  return {
    name: table.name,
    joined: true,
    derived: table,
    columns: columns.map((one, at) => ({ ...one, table: table.name, style: own[at]?.style })),
    async open(context) {
      const { rel, notes } = await table.open(context);
      return {
        rel: select(
          rel,
          columns.map((one, at) => ({ column: one, expr: rel.columns[at] as Column })),
        ),
        notes,
      };
    },
  };
}

/** `rowPosition` names the hidden column that holds a row's place, unless a column of the user's hides it. */
export function reach(table: TableSchema, rowPosition?: string): Reached {
  if (isDerived(table)) return reachDerived(table);
  const hidden = table.columns.some(({ name }) => name.toLowerCase() === rowPosition);
  const rel = scan(table, rowPosition && !hidden ? column(rowPosition, { type: "integer" }) : undefined);
  return {
    name: table.name,
    columns: rel.columns.map((one) => ({ ...one, table: table.name, stored: true })),
    position: rel.position,
    open: async () => ({ rel, notes: [] }),
  };
}
