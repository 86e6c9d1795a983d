import { bytesOf } from "@/lib/base/json-size";
import { numberSetting } from "@/lib/base/settings";

/** Up to this many columns, a first request keeps to its size and still names them all. */
export const NARROW_COLUMNS = 20;
/** Past this many, a small context holds only a selection anyway. */
const MODERATE_COLUMNS = 100;
const SMALL_BYTES = 10_000;
const ROOMY_BYTES = 40_000;

/** `spare` comes on top of `first`. The schema may take `forSchema` of it, and the history gets what is left. */
export type Budget = { first: number; spare: number; forSchema: number };

/** The small default suits a context of 4,000 tokens, and the large one holds every tool and the whole guide. */
export function budgetFor(columns: number, roomy: boolean): Budget {
  const first = numberSetting("ASKFRAME_PROMPT_BYTES", roomy ? ROOMY_BYTES : SMALL_BYTES);
  const spare = roomy ? Math.max(first, ROOMY_BYTES) : first / 2;
  const widened = columns > NARROW_COLUMNS && (roomy || columns <= MODERATE_COLUMNS);
  return { first, spare, forSchema: widened ? spare * 0.7 : 0 };
}

/** The leading items that fit in `room` together. */
export function fitting<T>(items: T[], room: number, sizeOf: (item: T) => number = bytesOf): T[] {
  let left = room;
  const end = items.findIndex((item) => {
    left -= sizeOf(item);
    return left < 0;
  });
  return end < 0 ? items : items.slice(0, end);
}

export function clip(text: string, characters: number): string {
  return text.length > characters ? `${text.slice(0, characters).toWellFormed()}… (cut)` : text;
}
