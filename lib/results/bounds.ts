import { sql } from "drizzle-orm";
import { processState } from "@/lib/base/process-state";
import { db } from "@/lib/store/db";
import type { ToolCall } from "@/lib/tools/tool";
import type { Computed } from "./result";

type Rows = NonNullable<Computed["chartData"]>;

const MOST_ROW_BYTES = 2 ** 20;
/** For each user's results that no chat or tile holds. Counting a small one as `LEAST_BYTES` bounds their number too. */
const MOST_LOOSE_BYTES = 8 * 2 ** 20;
const LEAST_BYTES = 8 * 2 ** 10;
const BYTES_BETWEEN_SWEEPS = 2 ** 20;

function bytesOf(json: unknown): number {
  return Buffer.byteLength(JSON.stringify(json));
}

function rowsThatFit(rows: Computed["rows"]): number {
  let bytes = 0;
  const over = rows.findIndex((row) => {
    bytes += bytesOf(row);
    return bytes > MOST_ROW_BYTES;
  });
  return over < 0 ? rows.length : over;
}

/** The columns that a chart draws or drills into, with every row: a chart of only some would mislead. */
function drawnPart({ chart }: Computed, { columns, rows }: Rows): Rows {
  const named = JSON.stringify(chart);
  const drawn = columns.map(({ name, group }) => group !== undefined || named.includes(JSON.stringify(name)));
  const pick = <T>(items: T[]): T[] => items.filter((_, at) => drawn[at]);
  return { columns: pick(columns), rows: rows.map(pick) };
}

/** A first page of no more than about a megabyte. Cells stay whole, and the result's SQL gives the other rows. */
export function withinBytes({ tool }: ToolCall, computed: Computed): Computed {
  const { rows, rowCount, chart, chartData, plan } = computed;
  const canPage = plan !== undefined || tool === "run_sql" || rows.length < rowCount;
  const kept = canPage ? Math.max(1, rowsThatFit(rows)) : rows.length;
  const fits = (data?: Rows): boolean => !data || rowsThatFit(data.rows) === data.rows.length;
  if (kept >= rows.length && fits(chartData)) return computed;
  const drawn = chart ? drawnPart(computed, chartData ?? computed) : undefined;
  const drawing = fits(drawn) ? { chartData: drawn } : { chart: null, chartData: undefined };
  return { ...computed, ...drawing, rows: rows.slice(0, kept) };
}

/** Called for each result that is saved outside a chat. Now and then, it deletes its owner's oldest. */
export async function sweepLooseResults(ownerId: string, saved: Computed): Promise<void> {
  const unswept = processState("loose-results", () => new Map<string, number>());
  const bytes = (unswept.get(ownerId) ?? BYTES_BETWEEN_SWEEPS) + Math.max(LEAST_BYTES, bytesOf(saved));
  unswept.set(ownerId, bytes > BYTES_BETWEEN_SWEEPS ? 0 : bytes);
  if (bytes <= BYTES_BETWEEN_SWEEPS) return;
  await db().run(sql`
    delete from results where id in (
      select id from (
        select id, sum(max(octet_length(computed), ${LEAST_BYTES})) over (
          order by rowid desc rows between unbounded preceding and 1 preceding
        ) as newer
        from results
        where owner_id = ${ownerId} and chat_id is null
          and id not in (select result_id from tiles where result_id is not null)
      ) where newer > ${MOST_LOOSE_BYTES}
    )`);
}
