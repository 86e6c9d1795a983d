import { z } from "zod";
import { answerStatement } from "@/lib/answer/statement";
import { unlessItFails } from "@/lib/base/errors";
import { planSchema, stepSchema } from "@/lib/plan/plan";
import { headed } from "@/lib/present/result-roles";
import { compile } from "@/lib/query/run";
import { withoutDefaults } from "@/lib/query/steps";
import { column } from "@/lib/tree/expr";
import type { Rel } from "@/lib/tree/rel";
import { defineTool } from "../tool";
import { bindSql } from "./bind-statement";
import { firstPage } from "./first-page";
import { isSteady, totalled, ungrouped } from "./outer-query";
import { describeStatement } from "./outline";

const STEP = "SQL";

export const runSql = defineTool({
  name: "run_sql",
  description: "One DuckDB SELECT, only when no other tool fits.",
  input: z.strictObject({
    sql: z.string().min(1).max(50_000),
    ...stepSchema.pick({ columns: true, editOf: true }).shape,
    ...planSchema.pick({ chart: true, allRows: true, totals: true }).shape,
  }),
  fits: ({ kind }) => kind === "duckdb",
  async prepare({ sql: text, columns: stated, editOf, chart, allRows, totals }, given) {
    const schema = allRows ? withoutDefaults(given) : given;
    const statement = await bindSql(text, schema);
    const summed = totals ? totalled(statement) : undefined;
    // A figure that names its group has no total.
    const overall = summed ? await unlessItFails(bindSql(summed, schema)) : undefined;
    const step = { name: STEP, sql: text, columns: stated, editOf, grouped: ungrouped(statement) ? true : undefined };
    // The columns of an open PIVOT are cells, so nothing can be checked against them.
    const plan = statement.columns && { steps: [step], table: STEP, chart, allRows };
    return async (context) => {
      const { rel, notes } = await statement.open(context);
      const textOf = (of: Rel): string =>
        compile(of, { ...context, trace: { ...context.trace, columns: new Set() } }).sql;
      const sql = textOf(rel);
      const page = await firstPage({ sql, steady: isSteady(statement) }, context);
      const described = describeStatement(statement, page.columns, schema, stated);
      const columns = described.columns.map(({ name, type, format, style }) => ({ name, type, format, ...style }));
      const whole: Rel = {
        kind: "sql",
        text: page.sql,
        tables: [],
        columns: columns.map((one) => column(one.name, one)),
      };
      const said = await answerStatement({ ...page, columns }, whole, described.outline, chart ?? {}, context);
      return {
        ...page,
        ...said,
        columns: headed(said.columns),
        chartData: said.chartData && { ...said.chartData, columns: headed(said.chartData.columns) },
        notes: [...notes, ...said.notes],
        totals:
          overall && (await context.sandbox().run(textOf((await overall.open(context)).rel), context.signal)).rows[0],
        sandboxed: true,
        plan,
      };
    };
  },
});
