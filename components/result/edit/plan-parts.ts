import type { Plan } from "@/lib/plan/plan";
import type { Reach } from "@/lib/plan/reach";
import type { Locale } from "@/lib/present/locale";
import type { ResultColumn } from "@/lib/results/result";
import type { Outline } from "@/lib/tools/outline";
import type { Part } from "./chip";
import type { Addition } from "./chip-row";

export type PlanContext = {
  plan: Plan;
  /** The columns that the plan gave. */
  columns: ResultColumn[];
  scope: Reach;
  tables: Outline["tables"];
  locale: Locale;
  /** Runs the plan with these parts replaced. */
  change(parts: Plan): Promise<void>;
};

/** The chips of one sort that a plan has, and the one that can be added. */
export type Parts = { parts: Part[]; addition?: Addition };

/** `part` makes the chip at an index; past the end, applying it adds an item. */
export function listParts<Item>(items: Item[], fresh: Item | undefined, part: (item: Item, at: number) => Part): Parts {
  return { parts: items.map(part), addition: fresh && part(fresh, items.length) };
}

export function singleParts(present: unknown, part: Addition): Parts {
  return present ? { parts: [part] } : { parts: [], addition: part };
}
