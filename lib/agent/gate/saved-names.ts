import { namedIn } from "@/lib/boards/recipe";
import type { Column, StoredDataset, Table } from "@/lib/datasets/dataset";
import type { SavedTable } from "@/lib/datasets/meanings";
import { CODE_KEYS, mapLeaves } from "../references";

// A saved table's columns are named by its call, and a call can put cells into a name.

const VALUE_KEYS = ["value", "values"];
const LITERAL = /'((?:[^']|'')*)'|(?<![\p{L}\d_])(\d{3,})/gu;
/** What an engine calls an expression that was given no name holds brackets or quotes. */
const PLAIN = /^[\p{L}\p{N}_ %.-]+$/u;
/** The names that analyses give their own columns. */
const OWN_WORD = /^[a-z][a-z_]*$/;

function valuesIn({ call, sources }: SavedTable): string[] {
  const values: string[] = [];
  mapLeaves([call, sources], (leaf, key) => {
    if (VALUE_KEYS.includes(key) && (typeof leaf === "string" || /\d{3}/.test(String(leaf)))) values.push(String(leaf));
    if (!CODE_KEYS.includes(key)) return;
    for (const [, text, number] of String(leaf).matchAll(LITERAL)) values.push(text ?? number ?? "");
  });
  return values;
}

function wordsIn(name: string): string {
  return ` ${name
    .toLowerCase()
    .replace(/\p{Script=Han}/gu, " $& ")
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean)
    .join(" ")} `;
}

/** For each saved table, the columns whose names the model must not learn. `doubted` are stored names that it must not. */
export function heldInSaved({ tables, meanings }: StoredDataset, doubted: string[]): Map<Table, Column[]> {
  const stored = tables.flatMap(({ saved, columns }) => (saved ? [] : columns));
  const open = new Set(stored.flatMap(({ name }) => (doubted.includes(name) ? [] : name)));
  const labels = new Set(stored.flatMap(({ profile }) => profile.values.map(({ value }) => String(value))));
  // Each table comes after those that it reads, whose held names it may pass on.
  const secrets = [...doubted];
  const held = new Map<Table, Column[]>();
  for (const table of tables.filter(({ saved }) => saved)) {
    const saved = meanings.tables.find(({ name }) => name === table.name);
    const words = [...secrets, ...(saved ? valuesIn(saved) : [])].map(wordsIn).filter((one) => one.trim());
    const pivots = namedIn(saved?.call.args, "sql").some((sql) => /\bpivot/i.test(sql));
    const mayBeCell = ({ name, namedBy, saved: typed }: Column): boolean => {
      if (namedBy === "cell") return true;
      if (typed || open.has(name)) return false;
      if (pivots || secrets.includes(name) || words.some((word) => wordsIn(name).includes(word))) return true;
      return labels.has(name) || !(namedBy ? OWN_WORD : PLAIN).test(name);
    };
    const columns = table.columns.filter(mayBeCell);
    held.set(table, columns);
    secrets.push(...columns.map(({ name }) => name));
  }
  return held;
}
