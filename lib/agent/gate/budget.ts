import { numberSetting } from "@/lib/base/settings";

/** Up to this many columns, a first request keeps to its size and still names them all. */
export const NARROW_COLUMNS = 20;
/** Past this many, a small context holds only a selection anyway. */
const MODERATE_COLUMNS = 100;

/** `spare` comes on top of `first`. The schema may take `forSchema` of it, and the history gets what is left. */
export type Budget = { first: number; spare: number; forSchema: number };

/** The default suits a context of 4,000 tokens, which is all that a server that we don't know may have. */
export function budgetFor(columns: number, hosted: boolean): Budget {
  const first = numberSetting("ASKFRAME_PROMPT_BYTES", 10_000);
  const spare = first * (hosted ? 4 : 0.5);
  const widened = columns > NARROW_COLUMNS && (hosted || columns <= MODERATE_COLUMNS);
  return { first, spare, forSchema: widened ? spare * 0.7 : 0 };
}

/** The size of a value in a request's body. */
export function bytesOf(value: unknown): number {
  return Buffer.byteLength(JSON.stringify(value));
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
