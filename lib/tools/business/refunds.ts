import type { Filter } from "@/lib/plan/plan";
import { type Message, msg } from "@/lib/present/messages";
import { exactProfileOf } from "@/lib/query/bind/field";
import { findTable } from "@/lib/query/bind/names";
import type { AnalysisContext } from "./analysis";
import { amountsOf, firstNamed } from "./columns";

// A refund is a row of the sales table, but no purchase: it makes nobody a repeat customer and fills no basket.

/** `refunds` is the column that is negative on a refund. */
export type Refunds = { found?: { refunds?: string } };

const SIGNED = [/\b(quantity|qty|units)\b|数量|销量/, /\b(sales|revenue|amount|total)\b|销售额|金额/];
/** The number of their alternatives, which no call's own filters use. */
const EITHER = -2;

/** Where most rows are negative, as a bank's debits are, that is only how purchases are written. */
export async function lookForRefunds<Settled extends { table: string }>(
  settled: Settled,
  { schema, dataset, ask }: AnalysisContext,
): Promise<Settled & Refunds> {
  const { table } = settled;
  const amounts = amountsOf(findTable(schema, table));
  for (const column of SIGNED.flatMap((words) => firstNamed(amounts, words)?.name ?? [])) {
    if (Number(exactProfileOf(dataset, { origin: { table, column }, stored: true })?.min) >= 0) continue;
    const { rows } = await ask({ table, measures: [{ fn: "rate", filters: [{ column, op: "lt", value: 0 }] }] });
    const share = Number(rows[0]?.[0]);
    if (share > 0 && share < 0.5) return { ...settled, found: { refunds: column } };
  }
  return settled;
}

export function purchases({ found: { refunds: column } = {} }: Refunds): Filter[] {
  const either = { or: EITHER, narrows: true };
  return column
    ? [
        { column, op: "gte", value: 0, ...either },
        { column, op: "blank", ...either },
      ]
    : [];
}

export function refundNotes({ found }: Refunds): Message[] {
  return found?.refunds ? [msg("refunds-not-purchases", { column: found.refunds })] : [];
}
