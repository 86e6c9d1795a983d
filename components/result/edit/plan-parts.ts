import type { Plan } from "@/lib/plan/plan";
import type { Locale } from "@/lib/present/locale";
import type { ResultColumn } from "@/lib/results/result";
import type { Part } from "./chip";
import type { EditScope } from "./scope";

export type PlanContext = {
  plan: Plan;
  /** The columns that the plan gave. */
  columns: ResultColumn[];
  scope: EditScope;
  locale: Locale;
  /** Runs the plan with these parts replaced. */
  change(parts: Plan): Promise<void>;
};

/** The chips of one sort that a plan has, and the one that can be added. */
export type Parts = { parts: Part[]; addition?: Part };

/** `part` makes the chip at an index; past the end, applying it adds an item. */
export function listParts<Item>(items: Item[], fresh: Item | undefined, part: (item: Item, at: number) => Part): Parts {
  return { parts: items.map(part), addition: fresh && part(fresh, items.length) };
}

export function singleParts(present: unknown, part: Part): Parts {
  return present ? { parts: [part] } : { parts: [], addition: part };
}
