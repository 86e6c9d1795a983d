import { z } from "zod";
import { planSchema } from "@/lib/plan/plan";
import { compile } from "@/lib/query/run";
import { withoutDefaults } from "@/lib/query/steps";
import { defineTool } from "../tool";
import { bindSql } from "./bind-statement";
import { firstPage } from "./first-page";
import { presentRows, unfinishedNote, withLineage } from "./present";

export const runSql = defineTool({
  name: "run_sql",
  description: "One DuckDB SELECT, only when no other tool fits.",
  input: z.strictObject({
    sql: z.string().min(1).max(50_000),
    ...planSchema.pick({ chart: true, allRows: true }).shape,
  }),
  fits: ({ kind }) => kind === "duckdb",
  async prepare({ sql: text, chart, allRows }, schema) {
    const { tree, outputs, open } = await bindSql(text, allRows ? withoutDefaults(schema) : schema);
    return async (context) => {
      const { rel, notes } = await open(context);
      const page = await firstPage(
        { sql: compile(rel, { ...context, trace: { ...context.trace, columns: new Set() } }).sql, tree },
        context,
      );
      const columns = withLineage(page.columns, outputs, schema);
      const unfinished = await unfinishedNote(page, outputs, schema, context);
      const computed = await presentRows({ ...page, columns }, tree, context, { wish: chart, unfinished });
      return { ...computed, sandboxed: true, notes: [...notes, ...computed.notes] };
    };
  },
});
