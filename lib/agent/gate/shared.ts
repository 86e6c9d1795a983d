import { bytesOf } from "@/lib/base/json-size";
import type { Column } from "@/lib/datasets/dataset";
import type { ColumnRef, Meanings } from "@/lib/datasets/meanings";
import type { Cell } from "@/lib/engines/engine";
import { type Message, msg, renderAll } from "@/lib/present/messages";
import type { StoredResult } from "@/lib/results/result";
import type { Shared } from "../chats/events";
import { clip, fitting } from "./budget";

// The only code that turns cells into text for the model. Each way in needs the user's opt-in.

/** About 1,000 tokens. */
const RESULT_BYTES = 3000;
const LABEL_BYTES = 600;
const MOST_CELL_CHARACTERS = 200;

export function sameColumn(a: ColumnRef, b: ColumnRef): boolean {
  return a.table === b.table && a.column === b.column;
}

export function sharedNow({ shareResults, sharedLabels }: Meanings): Shared {
  return { results: shareResults, labels: sharedLabels };
}

/** Whether all that the model had seen is still shared. If not, whatever it wrote then may quote what no longer is. */
export function stillShared(saw: Shared, { shareResults, sharedLabels }: Meanings): boolean {
  return (
    (shareResults || !saw.results) && saw.labels.every((seen) => sharedLabels.some((now) => sameColumn(seen, now)))
  );
}

function clipCell(cell: Cell): Cell {
  return typeof cell === "string" ? clip(cell, MOST_CELL_CHARACTERS) : cell;
}

/** Sorted, since their stored order tells which is commonest. */
export function labelsText({ profile }: Column): string {
  const labels = profile.values.flatMap(({ value }) => (value === null ? [] : [clipCell(value)]));
  const shown = fitting(labels, LABEL_BYTES).sort();
  return `values ${JSON.stringify(shown)}${profile.complete && shown.length === labels.length ? "" : " and more"}`;
}

export function resultText(ref: string, result: StoredResult): string {
  const based = result.population ? [msg("based-on", { population: result.population })] : [];
  const summary = clip(renderAll([...result.summary, ...based, ...result.notes], "en"), RESULT_BYTES / 6);
  const names = result.columns.map(({ name }) => name);
  const columns = fitting(names, RESULT_BYTES / 4);
  const head = { result: ref, summary, rowCount: result.rowCount, columns };
  const narrowed = result.rows.map((row) => row.slice(0, columns.length).map(clipCell));
  const rows = fitting(narrowed, RESULT_BYTES - bytesOf(head));
  const whole = rows.length === result.rowCount && columns.length === names.length;
  const cut = `cut to the first ${rows.length} rows and ${columns.length} columns`;
  return JSON.stringify({ ...head, rows, truncated: whole ? undefined : cut });
}

const ENGINE_ERROR = /^(Binder|Catalog|Conversion|Invalid Input|Out of Range|Parser) Error/;

/** An error's code and the engine's class of it, from a fixed list: its text may quote a cell. */
export function errorKind({ code, params }: Message): string {
  const reason = (params as { reason?: unknown } | undefined)?.reason;
  const engineClass = String(reason).match(ENGINE_ERROR)?.[0];
  return engineClass ? `${code}, ${engineClass}` : code;
}
