import type { Locale } from "@/lib/present/locale";

export const INK = "1C1E21";
export const MUTED = "5D6269";
export const RULE = "DCDDD9";
export const PANEL = "F4F6F9";
export const WHITE = "FFFFFF";
export const NEUTRAL = "A9AEB4";
export const PRIMARY = "2B6CBF";
export const OPPOSITE = "E08700";
/** The page's own, in its light theme. */
export const SERIES = [PRIMARY, OPPOSITE, "36BAA0", "792255", "64D2FF", "B34600", "A08DEA", "DBC542"];

/** Chinese is set in the theme's own typeface for it. */
export const FONT = "Arial";
export const LANGUAGES: Record<Locale, string> = { en: "en-US", zh: "zh-CN" };

/** Before a change: whether it is a fall, none or a rise. */
export function arrow(sign = 0): string {
  return ["▼ ", "", "▲ "][sign + 1] ?? "";
}
