import { badInput } from "@/lib/base/errors";
import { quoteName } from "@/lib/engines/sql-text";
import { msg } from "@/lib/present/messages";
import type { Piece } from "../load/load-sheet";
import type { Overlap } from "../recipe";
import { castSql, columnIn, commonType } from "../reshape/combine";

/** SQL that holds for the earlier rows which the later ones cover. */
export function overlapSql(earlier: Piece, later: Piece, { column }: Overlap): string {
  const shared = earlier.columns.flatMap((old) => {
    const own = columnIn(later.columns, old.name);
    const type = commonType([old, own ?? old]);
    return own && (column ?? old.name) === old.name ? { type, old: castSql(old, type), own: castSql(own, type) } : [];
  });
  const [key] = shared;
  if (!key) throw badInput(msg("overlap-column", { column: column ?? "" }));
  if (column === undefined) {
    const row = (side: "old" | "own"): string =>
      `md5_number(to_json([${shared.map((each) => `${each[side]}::varchar`)}]))`;
    return `${row("old")} in (select ${row("own")} from ${later.table})`;
  }
  if (!key.type.startsWith("date")) return `${key.old} in (select ${key.own} from ${later.table})`;
  // The whole span, so that a row which the new export has dropped goes too.
  return `${key.old} between (select min(${key.own}) from ${later.table}) and (select max(${key.own}) from ${later.table})`;
}

export function withoutOverlap(earlier: Piece, later: Piece, overlap: Overlap): Piece {
  // The look-up is a join, which keeps no order of its own.
  const numbered = `(select *, row_number() over () as "\u0001place" from ${earlier.table})`;
  const columns = earlier.columns.map(({ name }) => quoteName(name));
  const kept = `(${overlapSql(earlier, later, overlap)}) is not true`;
  return { ...earlier, table: `(select ${columns} from ${numbered} where ${kept} order by "\u0001place")` };
}
