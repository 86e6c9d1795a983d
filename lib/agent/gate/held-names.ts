import { literalPattern } from "@/lib/base/text-match";
import type { Column, StoredDataset, Table } from "@/lib/datasets/dataset";
import type { Meanings } from "@/lib/datasets/meanings";
import { unprovenHeader } from "@/lib/ingest/notes";
import { recipesOf } from "@/lib/ingest/recipe";
import { quoteName } from "@/lib/sql/quote";
import type { ToolCall } from "@/lib/tools/tool";
import { eventsOf } from "../chats/events";
import { CODE_KEYS, mapLeaves } from "../references";
import type { OpenChat } from "../session";
import { heldInSaved } from "./saved-names";

// Column names that may be a row of data are held back until the owner has said which they are. The model gets
// neutral ones, and its calls are checked against those and put into the real names only to be run.

type Held = { table: string; column: string; alias: string };

export type ModelView = {
  /** The dataset as the model may know it. It is for requests and checks, and can't be queried. */
  dataset: StoredDataset;
  /** Renames each `{ table, column }` within. */
  renamed<T>(json: T): T;
  /** The same call, if it uses no neutral name. */
  restored(call: ToolCall): ToolCall;
};

const NEUTRAL = /unnamed_\d+_\d+/gi;
/** A neutral name, bare or quoted; or other quoted text, which is passed over. */
const NEUTRAL_IN_CODE = /'[^']*'|["`]?\b(unnamed_\d+_\d+)\b["`]?/gi;

/** A name as the user typed it. The model has read that, and without it could not tell which column is meant. */
function asTyped(name: string, typed: string): string | undefined {
  return typed.match(new RegExp(`(?<![a-z\\d])${literalPattern(name)}(?![a-z\\d])`, "i"))?.[0];
}

function heldNames({ dataset, turns }: Pick<OpenChat, "dataset" | "turns">): Held[] {
  const doubted = recipesOf(dataset).flatMap(({ name, notes }) => (unprovenHeader(notes) ? name : []));
  const typed = eventsOf(turns, "question").flatMap(({ text, suggested }) => (suggested ? [] : text));
  const inDoubt = ({ name, columns }: Table): Column[] =>
    doubted.includes(name) ? columns.filter(({ saved }) => !saved) : [];
  const ofSaved = heldInSaved(
    dataset,
    dataset.tables.flatMap(inDoubt).map(({ name }) => name),
  );
  return dataset.tables.flatMap((table, place) =>
    (ofSaved.get(table) ?? inDoubt(table)).map((column) => ({
      table: table.name,
      column: column.name,
      alias: asTyped(column.name, typed.join("\n")) ?? `unnamed_${place + 1}_${table.columns.indexOf(column) + 1}`,
    })),
  );
}

function renamedIn<T>(json: T, held: Held[]): T {
  if (Array.isArray(json)) return json.map((item) => renamedIn(item, held)) as T;
  if (typeof json !== "object" || json === null) return json;
  const ref = json as Partial<Held>;
  const match = held.find(({ table, column }) => table === ref.table && column === ref.column);
  if (match) return { ...json, column: match.alias };
  return Object.fromEntries(Object.entries(json).map(([key, inner]) => [key, renamedIn(inner, held)])) as T;
}

/** Without the entries, such as metrics, that use a hidden name in a way that can't be renamed. */
function without(meanings: Meanings, all: { name: string; of?: string }[]): Meanings {
  const uses = (entry: unknown): boolean => {
    // A pivot's column is named by a value, which another table's filter may hold as just that.
    const hidden = all.flatMap(({ name, of }) =>
      !of || JSON.stringify(entry).includes(JSON.stringify(of)) ? name : [],
    );
    let found = false;
    mapLeaves(entry, (leaf, key) => {
      const text = String(leaf).toLowerCase();
      const within = (name: string): boolean =>
        CODE_KEYS.includes(key) ? text.includes(name) : text.endsWith(`.${name}`);
      found ||= key !== "table" && hidden.some((name) => text === name || within(name));
    });
    return found;
  };
  const kept = Object.entries(meanings).map(([key, value]) => [
    key,
    Array.isArray(value) ? value.filter((entry) => !uses(entry)) : value,
  ]);
  return Object.fromEntries(kept);
}

function restoredIn(call: ToolCall, held: Held[]): ToolCall {
  const real = (alias = ""): string | undefined => held.find((one) => one.alias === alias.toLowerCase())?.column;
  const quoted = (whole: string, alias?: string): string => {
    const name = real(alias);
    return name === undefined ? whole : quoteName(name);
  };
  if (!JSON.stringify(call.args).match(NEUTRAL)) return call;
  const args = mapLeaves(call.args, (leaf, key) => {
    if (typeof leaf !== "string") return leaf;
    if (CODE_KEYS.includes(key)) return leaf.replace(NEUTRAL_IN_CODE, quoted);
    return leaf.replace(NEUTRAL, (alias) => real(alias) ?? alias);
  });
  return { ...call, args };
}

export function modelView(chat: Pick<OpenChat, "dataset" | "turns">): ModelView {
  const { dataset } = chat;
  const held = heldNames(chat);
  if (held.length === 0 && !dataset.tables.some(({ saved }) => saved))
    return { dataset, renamed: (json) => json, restored: (call) => call };

  const neutral = (table: Table): Table => {
    const own = held.filter((one) => one.table === table.name);
    // How many rows a saved table has is a figure, such as how many passed its filter.
    const rowCount = table.saved ? 0 : table.rowCount;
    if (own.length === 0) return { ...table, rowCount };
    // Only these fields: the table's other facts name its columns.
    const columns = table.columns.map(({ name, type, format, profile }) => ({
      ...{ type, format, profile },
      name: own.find(({ column }) => column === name)?.alias ?? name,
    }));
    return { name: table.name, rowCount, columns, saved: table.saved };
  };
  const tables = dataset.tables.map(neutral);
  const shown = new Set(tables.flatMap(({ columns }) => columns.map(({ name }) => name.toLowerCase())));
  const isSaved = ({ table }: Held): boolean => dataset.tables.some(({ name, saved }) => saved && name === table);
  const hidden = held
    .map((one) => ({ name: one.column.toLowerCase(), of: isSaved(one) ? one.table : undefined }))
    .filter(({ name }) => !shown.has(name));
  return {
    dataset: { ...dataset, tables, meanings: without(renamedIn(dataset.meanings, held), hidden) },
    renamed: (json) => renamedIn(json, held),
    restored: (call) => restoredIn(call, held),
  };
}
