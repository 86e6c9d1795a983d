import { numberSetting } from "@/lib/base/settings";

/** What a first request may take. The default suits a context of 4,000 tokens. */
export function promptBytes(): number {
  return numberSetting("ASKFRAME_PROMPT_BYTES", 10_000);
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
