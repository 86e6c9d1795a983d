import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import type { ColumnSchema, DatasetSchema } from "@/lib/datasets/dataset";
import type { ColumnRef } from "@/lib/datasets/meanings";
import type { Rows } from "@/lib/engines/engine";
import { describeRows } from "@/lib/present/describe";
import { msg } from "@/lib/present/messages";
import { planSchema } from "@/lib/query/plan";
import { drawResult } from "@/lib/query/run/drawing";
import type { ComputedColumn } from "@/lib/results/result";
import { defineTool } from "../tool";
import { firstPage } from "./first-page";
import { type Output, traceQuery } from "./lineage";
import { type Literal, literalsIn, respell } from "./literals";
import { sandboxEngine } from "./sandbox/engine";
import { checkStatement } from "./statement";
import { descendants } from "./tree";

function columnAt({ tables }: DatasetSchema, ref?: ColumnRef): ColumnSchema | undefined {
  return tables.find(({ name }) => name === ref?.table)?.columns.find(({ name }) => name === ref?.column);
}

function withLineage(columns: Rows["columns"], outputs: Output[] | undefined, schema: DatasetSchema): ComputedColumn[] {
  if (outputs?.length !== columns.length) return columns;
  return columns.map((column, at) => {
    const { origin, fn } = outputs[at] ?? {};
    const format = fn?.startsWith("count") ? undefined : columnAt(schema, origin)?.format;
    return { ...column, source: origin?.column, fn, format };
  });
}

export const runSql = defineTool({
  name: "run_sql",
  description: "One DuckDB SELECT, only when no other tool fits.",
  input: z.strictObject({ sql: z.string().min(1).max(50_000), chart: planSchema.shape.chart }),
  fits: ({ kind }) => kind === "duckdb",
  async prepare({ sql: text, chart }, schema) {
    if (schema.kind !== "duckdb") throw badInput(msg("sql-not-on-warehouse"));
    const { sql, tree } = await checkStatement(text, schema.tables);
    const literals: Literal[] = [];
    const outputs = traceQuery(tree, schema.tables, (node, originOf) => literals.push(...literalsIn(node, originOf)));
    const categories = literals.filter(({ origin }) => columnAt(schema, origin)?.type === "text");
    const nodes = descendants(tree);
    const skipsDefault = schema.meanings.defaultFilters.some(
      ({ table, filters }) =>
        filters.length > 0 && nodes.some(({ table_name }) => table_name?.toLowerCase() === table.toLowerCase()),
    );
    // What a LIMIT leaves out may hold the highest or the lowest.
    const partial = tree.modifiers?.some(({ type }) => type === "LIMIT_MODIFIER");

    return async (context) => {
      const spelled = await respell(sql, categories, context);
      const page = await firstPage({ sql: spelled.sql, tree }, context);
      const shape = { ...page, columns: withLineage(page.columns, outputs, schema) };
      const drawing = await drawResult(shape, page.sql, { ...context, engine: sandboxEngine(context.dataset) }, chart);
      return {
        ...shape,
        ...drawing,
        summary: describeRows({ ...shape, partial }),
        notes: [...spelled.notes, ...(skipsDefault ? [msg("sql-no-default-filter")] : []), ...drawing.notes],
      };
    };
  },
});
