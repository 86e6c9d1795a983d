import type { NumberFormat } from "@/lib/datasets/dataset";
import { currencyOf } from "../../types/number-patterns";
import type { Archive } from "../archive";
import { readXml } from "./xml";

/** What a cell's number format says of its value. */
export type Style = { shows?: "date" | "time" | "duration"; format?: NumberFormat; digits?: number };

/**
 * Formats that a workbook uses by number without spelling them out. 27 to 58 are East Asian, and some are dates in Japan
 * and times in China: the value tells which. 71 to 81 are Thai.
 */
function builtIn(id: number): string {
  const within = (from: number, to: number): boolean => id >= from && id <= to;
  if (within(9, 10)) return "0%";
  if (within(45, 47)) return "[h]:mm:ss";
  if (within(18, 21) || within(32, 33)) return "h:mm";
  return within(14, 22) || within(27, 36) || within(50, 58) || within(71, 81) ? "yyyy-mm-dd" : "General";
}

function styleOf(code: string): Style {
  const [positive = ""] = code.split(";");
  const fields = positive.replace(/"[^"]*"|[\\_*].|\[(?![hms]+\])[^\]]*\]|General|AM\/PM/gi, "");
  if (/\[[hms]+\]|^[^ydh]*m.*s/i.test(fields)) return { shows: "duration" };
  if (/[yd]|^[^hs]*m[^hs]*$/i.test(fields)) return { shows: "date" };
  if (/[hs]/i.test(fields)) return { shows: "time" };
  if (fields.includes("%")) return { format: { style: "percent" } };
  const literals = positive
    .replace(/\[\$([^\]-]*)[^\]]*\]/g, "$1")
    .replace(/_./g, "")
    .replace("￥", "¥");
  const symbol = currencyOf(literals)?.symbol ?? /\[\$([^\]-]+)/.exec(positive)?.[1];
  if (symbol) return { format: { style: "currency", symbol } };
  return /^00+$/.test(positive) ? { digits: positive.length } : {};
}

/** By the index that cells refer to. */
export async function readStyles(archive: Archive, part: string): Promise<Style[]> {
  const codes = new Map<number, string>();
  const styles: Style[] = [];
  let section = "";
  await readXml(archive, part, {
    open(name, { numFmtId, formatCode }) {
      const id = Number(numFmtId);
      if (/^(numFmts|cellXfs|cellStyleXfs|dxfs)$/.test(name)) section = name;
      if (name === "numFmt" && section === "numFmts") codes.set(id, formatCode ?? "");
      if (name === "xf" && section === "cellXfs") styles.push(styleOf(codes.get(id) ?? builtIn(id)));
    },
  });
  return styles;
}

const DAY_SECONDS = 86_400;
const LAST_DAY = 2_958_466;
/** A time of more days than this is a moment, whose date the format hides. */
const FIRST_LIKELY_DAY = 10_000;
const DAYS_TO_1970 = { 1900: 25_569, 1904: 24_107 };
export type DateSystem = keyof typeof DAYS_TO_1970;

function clock(seconds: number): string {
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** Spelled so that it can't pass for a time of day. */
function durationText(days: number): string {
  const milliseconds = Math.round(Math.abs(days) * DAY_SECONDS * 1000);
  const minutes = Math.floor(milliseconds / 60_000);
  return `${days < 0 ? "-" : ""}${Math.floor(minutes / 60)}h ${minutes % 60}m ${(milliseconds % 60_000) / 1000}s`;
}

/** A number cell as text that reads back as what the sheet shows. */
export function numberText(raw: string, { shows, digits }: Style, system: DateSystem): string {
  const value = Number(raw);
  if (shows === "duration" && Math.abs(value) < LAST_DAY) return durationText(value);
  if (shows && value >= 0 && value < LAST_DAY) {
    if ((shows === "time" && value < FIRST_LIKELY_DAY) || (value < 1 && system === 1900))
      return clock(Math.round(value * DAY_SECONDS));
    // The 1900 system counts a 29 February that never was.
    const days = value - DAYS_TO_1970[system] + (system === 1900 && value < 60 ? 1 : 0);
    return new Date(Math.round(days * DAY_SECONDS * 1000)).toISOString().replace(/(T00:00:00)?\.000Z$|Z$/, "");
  }
  if (/^\d+$/.test(raw)) return raw.padStart(digits ?? 0, "0");
  // Spreadsheets keep 15 digits; the rest is noise from binary arithmetic.
  return Number.isFinite(value) ? String(raw.length > 15 ? Number(value.toPrecision(15)) : value) : raw;
}
