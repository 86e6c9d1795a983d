import { uniqueNamer } from "@/lib/base/free-name";
import { msg } from "@/lib/present/messages";
import { countSql } from "./aggregates";
import type { Resolved } from "./grouping";
import type { Output } from "./groups";
import { shownColumn } from "./shows";

/** The result's columns in order: groups, each measure with what it shows, then the counts behind each rate. */
export function layOut({ keys, measures }: Resolved): Output[] {
  const unique = uniqueNamer();
  const repeated = (name: string): boolean => keys.filter(({ column }) => column.name === name).length > 1;
  const outputs: Output[] = [
    ...keys.map(({ column, ...key }, group) => {
      const name = column.grain && repeated(column.name) ? `${column.name}_${column.grain}` : column.name;
      return { ...key, column: { ...column, name, group } };
    }),
    ...measures.flatMap((resolved, measure) => {
      const { show } = resolved.measure;
      const own = { sql: resolved.sql, column: { ...resolved.column, measure } };
      return show ? [own, { sql: "", column: { ...shownColumn(resolved, show), measure } }] : own;
    }),
    ...measures.flatMap(({ column, condition }, measure): Output[] => {
      if (column.fn !== "rate") return [];
      const count = { type: "integer", fn: "count", measure } as const;
      return [
        {
          sql: countSql(condition),
          column: { ...count, name: "matching", derived: "matching", label: msg("matching-label") },
        },
        { sql: countSql(undefined), column: { ...count, name: "total", derived: "total", label: msg("out-of-label") } },
      ];
    }),
  ];
  const uniquely = outputs.map((output) => ({
    ...output,
    column: { ...output.column, name: unique(output.column.name) },
  }));
  const all = uniquely.find(({ sql, column }) => sql === countSql(undefined) && !column.derived);
  const counts = ({ derived, measure = -1 }: Output["column"]): boolean => {
    const { condition, sql } = measures[measure] ?? {};
    return !derived && !!condition && sql === countSql(condition);
  };
  return uniquely.map((output) =>
    all && counts(output.column) ? { ...output, column: { ...output.column, outOf: all.column.name } } : output,
  );
}
