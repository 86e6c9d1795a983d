import { unique } from "@/lib/base/lists";
import { fold } from "@/lib/base/text-match";
import type { StoredDataset } from "@/lib/datasets/dataset";
import { spacedName } from "@/lib/present/column-kind";

export type Completion = { text: string; kind: "column" | "value" | "metric"; column?: string };

const MOST_COMPLETIONS = 8;
const LONGEST_VALUE = 80;

/**
 * Names and profiled values that begin with what is being typed, then names with a later word that does. It runs on
 * each keystroke, so it never reads the data.
 */
export function completionsFor({ tables, meanings }: StoredDataset, prefix: string): Completion[] {
  const typed = fold(prefix);
  const columns = tables.flatMap((table) => table.columns);
  const names: Completion[] = [
    ...columns.map(({ name }) => ({ text: name, kind: "column" as const })),
    ...meanings.metrics.map(({ name }) => ({ text: name, kind: "metric" as const })),
  ];
  const begins = (text: string): boolean => fold(text).startsWith(typed);
  const values = columns.flatMap(({ name, type, profile }) =>
    (type === "text" ? profile.values : []).flatMap(({ value }) =>
      typeof value === "string" && value.length <= LONGEST_VALUE && begins(value)
        ? { text: value, kind: "value" as const, column: name }
        : [],
    ),
  );
  const inside = names.filter(({ text }) => spacedName(text).includes(` ${typed}`));
  return unique([...names.filter(({ text }) => begins(text)), ...values.slice(0, MOST_COMPLETIONS), ...inside]).slice(
    0,
    MOST_COMPLETIONS,
  );
}
