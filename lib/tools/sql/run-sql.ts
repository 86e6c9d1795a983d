import { z } from "zod";
import { badInput } from "@/lib/base/errors";
import { msg } from "@/lib/present/messages";
import { defineTool } from "../tool";
import { firstPage } from "./first-page";
import { checkStatement } from "./statement";

export const runSql = defineTool({
  name: "run_sql",
  description: "One DuckDB SELECT, only when no other tool fits.",
  input: z.strictObject({ sql: z.string().min(1).max(50_000) }),
  fits: ({ kind }) => kind === "duckdb",
  async prepare({ sql }, { kind, tables }) {
    if (kind !== "duckdb") throw badInput(msg("sql-not-on-warehouse"));
    const statement = await checkStatement(sql, tables);
    return async (context) => {
      const page = await firstPage(statement, context);
      return { ...page, summary: [msg("sql-row-count", { count: page.rowCount })], notes: [], chart: null };
    };
  },
});
