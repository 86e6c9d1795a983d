import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import type { DatasetSchema } from "@/lib/datasets/dataset";
import { planSchema } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { defineTool } from "../tool";
import { type Literal, literalsIn } from "./comparisons";
import { firstPage } from "./first-page";
import { traceQuery } from "./lineage";
import { respell } from "./literals";
import { columnAt, presentRows, unfinishedNote, withLineage } from "./present";
import { checkStatement } from "./statement";
import { descendants, foldName, type SqlNode } from "./tree";

function defaultFilterNotes(tree: SqlNode, { meanings }: DatasetSchema): Message[] {
  const read = descendants(tree).flatMap(({ table_name }) => (table_name ? foldName(table_name) : []));
  const skipped = meanings.defaultFilters.some(
    ({ table, filters }) => filters.length > 0 && read.includes(foldName(table)),
  );
  return skipped ? [msg("sql-no-default-filter")] : [];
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

    return async (context) => {
      const spelled = await respell(sql, categories, context);
      const page = await firstPage({ sql: spelled.sql, tree }, context);
      const columns = withLineage(page.columns, outputs, schema);
      const unfinished = await unfinishedNote(page, outputs, schema, context);
      const computed = await presentRows({ ...page, columns }, tree, context, { wish: chart, unfinished });
      return { ...computed, notes: [...spelled.notes, ...defaultFilterNotes(tree, schema), ...computed.notes] };
    };
  },
});
