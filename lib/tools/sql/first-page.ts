import { appError } from "@/lib/base/errors";
import type { Rows } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/query/context";
import { PAGE_ROWS } from "@/lib/results/result";
import { subquery } from "./statement";

/** A result may have this many rows, or as many as the whole dataset. */
const MOST_ROWS = 1_000_000;

/** The first page and the row count, with the SQL that gives the later pages in the same order. */
export async function firstPage(
  statement: { sql: string; steady: boolean },
  { dataset, sandbox, signal }: RunContext,
): Promise<Rows & { rowCount: number; sql: string }> {
  const engine = sandbox();
  const top = (sql: string, count: number): string => `select * from ${subquery(sql)} limit ${count}`;
  const page = await engine.run(top(statement.sql, PAGE_ROWS + 1), signal);
  if (page.rows.length <= PAGE_ROWS) return { ...page, rowCount: page.rows.length, sql: statement.sql };

  const most = Math.max(
    MOST_ROWS,
    dataset.tables.reduce((sum, { rowCount }) => sum + rowCount, 0),
  );
  const counted = await engine.run(`select count(*) from (${top(statement.sql, most + 1)})`, signal);
  const rowCount = Number(counted.rows[0]?.[0]);
  if (rowCount > most) throw appError(422, msg("sql-too-many-rows", { most }));
  if (statement.steady) return { ...page, rows: page.rows.slice(0, PAGE_ROWS), rowCount, sql: statement.sql };
  const sql = `select * from ${subquery(statement.sql)} order by all`;
  return { ...(await engine.run(top(sql, PAGE_ROWS), signal)), rowCount, sql };
}
