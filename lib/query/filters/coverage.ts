import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/tools/tool";
import { lookUp } from "../run/look-up";
import { exactProfileOf, type Field } from "../scope/field";
import { tableSql } from "../scope/joins";

/** The least and greatest value of a stored column, in its whole table. */
export async function coverageOf(field: Field, context: RunContext): Promise<{ min: Cell; max: Cell }> {
  const profile = exactProfileOf(context.dataset, field);
  if (profile) return profile;
  const sql = `select min(${field.sql}), max(${field.sql}) from ${tableSql(context.dataset, field.table)}`;
  const [[min = null, max = null] = []] = await lookUp(context, sql);
  return { min, max };
}

export async function coverageNote(field: Field, context: RunContext): Promise<Message> {
  const { min, max } = await coverageOf(field, context);
  if (min === null) return msg("column-all-blank", { column: field.name });
  return msg("period-covered", { column: field.name, from: String(min), to: String(max) });
}
