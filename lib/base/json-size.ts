/** In characters. No page has room for more of one text, and no filter takes a longer one. */
export const LONGEST_SHOWN = 2000;

export function bytesOf(json: unknown): number {
  return Buffer.byteLength(JSON.stringify(json));
}

/** With each text within it cut to `characters`. */
export function shortened<T>(json: T, characters = LONGEST_SHOWN): T {
  const cut = (_: string, value: unknown): unknown =>
    typeof value === "string" && value.length > characters ? `${value.slice(0, characters).toWellFormed()}…` : value;
  return JSON.parse(JSON.stringify(json, cut));
}
