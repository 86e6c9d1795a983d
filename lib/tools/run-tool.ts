import type { User } from "@/lib/accounts/access";
import { type AuditFacts, record, stopwatch } from "@/lib/audit/record";
import { explain, isAppError, needsChoice, notFound } from "@/lib/base/errors";
import { newId } from "@/lib/base/ids";
import { unique, uniqueByContent } from "@/lib/base/lists";
import { withDistortions } from "@/lib/cleaning/distortions";
import { tablesSearched } from "@/lib/cleaning/findings";
import { type DatasetSchema, type StoredDataset, schemaOf, storedOf, type Within } from "@/lib/datasets/dataset";
import { holdData } from "@/lib/datasets/repository";
import { renamed } from "@/lib/plan/edits";
import { DAY } from "@/lib/plan/periods";
import { type Message, msg } from "@/lib/present/messages";
import type { RunContext } from "@/lib/query/context";
import { remember } from "@/lib/query/remember";
import { requireResult, saveResult } from "@/lib/results/repository";
import { type Computed, exactRows, type StoredResult } from "@/lib/results/result";
import { contextFor } from "./context";
import { findTool } from "./registry";
import { underBoard } from "./saved/bind";
import { withSaved } from "./saved/open";
import type { Run, ToolCall } from "./tool";

// Every call runs through here: a chat's, a tile's, an export's and the API's.

export type Caller = {
  user: User;
  chatId?: string;
  signal?: AbortSignal;
  /** For the audit log: who wrote the call, and how, where it pointed at values. */
  author?: AuditFacts["author"];
  written?: ToolCall;
  /** For a tile: whose result it is, its board's filter, and the calls behind the earlier results that it names. */
  tile?: { ownerId: string; within?: Within; sources: Record<string, ToolCall> };
};

/** A call whose arguments are mended and parsed, and fit the schema of `dataset`. */
export type PreparedCall = { dataset: StoredDataset; call: ToolCall; run: Run };

/** SQL that reads the clock or draws lots. */
const VOLATILE =
  /\b(random|setseed|\w*uuid\w*|now|today|ag[eo]"?\s*\(|\w*current_\w+|local_?time\w*|transaction_timestamp|(table)?sample\b|reservoir_quantile)/i;

/** Whether a call may give other rows from the same data. */
export function isVolatile({ tool }: ToolCall, { sql, sandboxed }: Computed): boolean {
  return (sandboxed || tool === "run_sql") && VOLATILE.test(sql);
}

/** Checks a call against a schema alone. No row is read until the `Run` is. */
export async function checkCall(
  schema: DatasetSchema,
  { tool, args }: ToolCall,
): Promise<Omit<PreparedCall, "dataset">> {
  const found = findTool(tool);
  const call = { tool, args: found.parse(args) };
  try {
    return { call, run: await found.prepare(call.args, await underBoard(schema)) };
  } catch (error) {
    if (!isAppError(error) || !error.choice) throw error;
    const options = error.choice.options.map(({ rename, ...option }) =>
      rename ? { ...option, calls: [{ tool, args: renamed(call.args, rename.from, rename.to) }] } : option,
    );
    throw needsChoice({ ...error.choice, options });
  }
}

export async function prepareCall(given: StoredDataset, call: ToolCall, within?: Within): Promise<PreparedCall> {
  const dataset = await withSaved(given);
  const checked = await checkCall({ ...schemaOf(dataset), within }, call).catch((error) => {
    // Which of two columns a word means is for the user to say, so the question waits for their stage.
    if (isAppError(error) && error.choice) return { call, run: () => Promise.reject(error) };
    throw error;
  });
  return { dataset, ...checked };
}

/** Cells that could not be read at import are blanks in every answer that uses their column. */
function unreadNotes({ dataset, trace }: RunContext): Message[] {
  const used = [...trace.columns].flatMap(
    ({ table, column }) =>
      dataset.tables.find(({ name }) => name === table)?.columns.find(({ name }) => name === column) ?? [],
  );
  return unique(used).flatMap(({ name, profile: { unread, sampled } }) => {
    if (!unread) return [];
    // A warehouse's were counted in its first rows only.
    return sampled
      ? msg("warehouse-odd-cells", { column: name })
      : msg("cells-unread", { column: name, cells: unread });
  });
}

function compute({ dataset, call, run }: PreparedCall, caller: Caller): Promise<Computed> {
  const { user, tile } = caller;
  // An earlier result is one user's, so what builds on it is not kept for others.
  let personal = false;
  const earlierResult = async (id: string): Promise<StoredResult> => {
    personal = true;
    if (!tile) {
      const { result } = await requireResult(user, id);
      return result.datasetId === dataset.id
        ? { ...result, rows: exactRows(result) }
        : Promise.reject(notFound("result"));
    }
    const source = Object.hasOwn(tile.sources, id) && tile.sources[id];
    if (!source) throw notFound("result");
    const again = await compute(await prepareCall(dataset, source, tile.within), caller);
    return { ...again, id, ownerId: tile.ownerId, datasetId: dataset.id, dataVersion: dataset.version, call: source };
  };
  const afresh = async (): Promise<Computed> => {
    const onFilteredBoard = Boolean(tile?.within?.period || tile?.within?.categories[0]);
    const context = { ...contextFor(dataset, caller), earlierResult, onFilteredBoard };
    const computed = await withDistortions(await run(context), context);
    const { period, categories = [] } = computed.within ?? tile?.within ?? {};
    const within = period || categories[0] ? { period, categories } : undefined;
    return { ...computed, within, notes: uniqueByContent([...unreadNotes(context), ...computed.notes]) };
  };
  return remember(
    dataset,
    // A calendar stops at today.
    JSON.stringify([call, tile?.within, tablesSearched(storedOf(dataset)), Math.floor(Date.now() / DAY)]),
    afresh,
    (computed) => !personal && !isVolatile(call, computed),
  );
}

/** Works on one version of the data from start to end: the one that was checked, or the latest if that has gone. */
function onHeldData<T>(
  dataset: StoredDataset,
  call: ToolCall,
  caller: Caller,
  checked: PreparedCall | undefined,
  work: (prepared: PreparedCall) => Promise<T>,
): Promise<T> {
  return holdData(dataset, async (held) =>
    work(checked?.dataset === held ? checked : await prepareCall(held, call, caller.tile?.within)),
  );
}

/** For what the product asks on its own account, such as a tile's trend. Nothing is stored. */
export function computeCall(dataset: StoredDataset, call: ToolCall, caller: Caller): Promise<Computed> {
  return onHeldData(dataset, call, caller, undefined, (prepared) => compute(prepared, caller));
}

/** Parses a call, runs it, stores its result and records how it ended. `checked` saves checking it again. */
export async function runTool(
  dataset: StoredDataset,
  call: ToolCall,
  caller: Caller,
  checked?: PreparedCall,
): Promise<StoredResult> {
  const { user, chatId, author = "user", written = call, tile } = caller;
  const elapsed = stopwatch();
  const ended = (outcome: string): void =>
    record(
      { user, datasetId: dataset.id, chatId },
      { kind: "call", author, name: call.tool, text: JSON.stringify(written.args), outcome, milliseconds: elapsed() },
    );
  try {
    const result = await onHeldData(dataset, call, caller, checked, async (prepared) => {
      const origin = { id: newId(), ownerId: tile?.ownerId ?? user.id, datasetId: dataset.id, chatId: chatId ?? null };
      return saveResult(
        { ...origin, dataVersion: prepared.dataset.version, call: prepared.call },
        await compute(prepared, caller),
      );
    });
    ended("ok");
    return result;
  } catch (thrown) {
    const error = explain(thrown);
    ended(error.detail.code);
    throw error;
  }
}
