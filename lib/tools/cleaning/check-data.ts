import { z } from "zod";
import { describeFinding, fixOf } from "@/lib/cleaning/distortions";
import { copiesFinding, countCopies, type Finding } from "@/lib/cleaning/find";
import { findingsOf } from "@/lib/cleaning/findings";
import type { DatasetSchema, TableSchema } from "@/lib/datasets/dataset";
import { storedOf } from "@/lib/datasets/dataset";
import { msg } from "@/lib/present/messages";
import { findTable } from "@/lib/query/bind/names";
import { uncleaned } from "@/lib/query/clean/cleaned-table";
import { columnNamed } from "@/lib/query/clean/stage";
import type { Computed, ComputedColumn } from "@/lib/results/result";
import { allOf, call, isBlank } from "@/lib/tree/expr";
import { select, where } from "@/lib/tree/rel";
import { defineTool, type Run } from "../tool";

const name = z.string().min(1).max(500);

function heading(
  name: "problem" | "table" | "column" | "rows" | "duplicates",
  type: ComputedColumn["type"],
): ComputedColumn {
  return { name, type, label: msg("finding-heading", { name }) };
}

const BARE = { notes: [], sql: "", chart: null };

/** Counts every copy, also where the table's findings put them down to chance. */
function duplicatesIn(schema: DatasetSchema, table: TableSchema, by: string[]): Run {
  const stage = uncleaned(schema, table);
  const key = by.map((one) => columnNamed(stage, one));
  const columns = key.map((one) => one.name);
  return async (context) => {
    const { rel } = await stage.open(context);
    const keyless = allOf(key.map(isBlank));
    const { copies } = await countCopies(keyless ? select(where(rel, call("not", keyless)), key) : rel, context);
    return {
      ...BARE,
      columns: [heading("duplicates", "integer")],
      rows: [[copies]],
      rowCount: 1,
      summary: [msg("duplicates-counted", { table: table.name, columns, rows: copies })],
      fixes: copies > 0 ? [fixOf(copiesFinding(table, columns, copies))] : [],
    };
  };
}

function report(findings: Finding[], tables: string[]): Computed {
  return {
    ...BARE,
    columns: [
      heading("problem", "text"),
      heading("table", "text"),
      heading("column", "text"),
      heading("rows", "integer"),
    ],
    rows: findings.map(({ kind, table, columns, rows }) => [kind, table, columns.join(", ") || null, rows]),
    rowCount: findings.length,
    summary: [msg("findings-counted", { tables, count: findings.length })],
    notes: findings.map(describeFinding),
    fixes: findings.map((one) => fixOf(one)),
  };
}

export const checkData = defineTool({
  name: "check_data",
  description: "List data quality problems. With duplicates, only count duplicate rows, whole or by these columns.",
  input: z.strictObject({
    table: name.optional(),
    duplicates: z.boolean().optional(),
    by: z.array(name).max(20).optional(),
  }),
  prepare({ table, duplicates, by = [] }, schema) {
    const tables = table ? [findTable(schema, table)] : schema.tables;
    if (duplicates || by[0]) return duplicatesIn(schema, tables[0] as TableSchema, by);
    return async ({ dataset, signal }) => {
      const stored = storedOf(dataset);
      const own = stored.tables.filter((one) => tables.some(({ name }) => name === one.name));
      const findings: Finding[] = [];
      for (const one of own) findings.push(...(await findingsOf(stored, one, true, signal)));
      return report(
        findings,
        own.map((one) => one.name),
      );
    };
  },
});
