import { sql } from "drizzle-orm";
import { bytesOf, LONGEST_SHOWN, shortened } from "@/lib/base/json-size";
import { processState } from "@/lib/base/process-state";
import type { Cell } from "@/lib/engines/engine";
import { msg } from "@/lib/present/messages";
import { db } from "@/lib/store/db";
import type { ToolCall } from "@/lib/tools/tool";
import type { Computed } from "./result";

type Rows = NonNullable<Computed["chartData"]>;

const MOST_ROW_BYTES = 2 ** 20;
const MOST_WORDING_BYTES = 2 ** 15;
/** For each user's results that no chat or tile holds. Counting a small one as `LEAST_BYTES` bounds their number too. */
const MOST_LOOSE_BYTES = 8 * 2 ** 20;
const LEAST_BYTES = 8 * 2 ** 10;
const BYTES_BETWEEN_SWEEPS = 2 ** 20;

function rowsThatFit(rows: Cell[][]): number {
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

function fits(rows: Cell[][]): boolean {
  return rowsThatFit(rows) === rows.length;
}

/** For the eye only. At least the first of them then fits, though JSON may take six bytes for a character. */
export function shortenedRows(rows: Cell[][]): Cell[][] {
  const characters = Math.min(LONGEST_SHOWN, Math.floor(MOST_ROW_BYTES / 8 / (rows[0]?.length ?? 1)));
  return fits(rows) ? rows : shortened(rows, characters);
}

function withShortTexts(computed: Computed, canPage: boolean): Computed {
  const { rows, totals, subtotals, notes } = computed;
  return {
    ...computed,
    ...shortened({ totals, subtotals }),
    rows: shortenedRows(rows),
    notes: [...notes, msg("texts-shortened", { exportable: canPage })],
    shortened: canPage || undefined,
  };
}

/**
 * A first page of no more than about a megabyte; the result's SQL gives the other rows. Cells stay whole unless the
 * first row alone is too long, or the rows are statistics, which no SQL gives again.
 */
export function withinBytes({ tool }: ToolCall, whole: Computed): Computed {
  const { rows, rowCount, chart, chartData, plan, summary, notes, totals = [] } = whole;
  const worded = { ...whole, ...(bytesOf([summary, notes]) > MOST_WORDING_BYTES && shortened({ summary, notes })) };
  if (fits(rows) && fits(chartData?.rows ?? [])) return worded;

  const canPage = plan !== undefined || tool === "run_sql" || rows.length < rowCount;
  const page = fits(canPage ? rows.slice(0, 1) : rows) && fits([totals]) ? worded : withShortTexts(worded, canPage);
  const drawn = chart ? drawnPart(whole, chartData ?? whole) : undefined;
  const drawing = fits(drawn?.rows ?? []) ? { chartData: drawn } : { chart: null, chartData: undefined };
  return { ...page, ...drawing, rows: canPage ? page.rows.slice(0, rowsThatFit(page.rows)) : page.rows };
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
