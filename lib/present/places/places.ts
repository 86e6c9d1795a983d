import { best, count } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import type { Chart } from "@/lib/results/result";
import { spacedName } from "../column-kind";
import NAMES from "./names.json";

// A line of names.json is: the shape's id|English|Chinese|code|other codes and names. The countries' come from
// ISO 3166-1, Unicode CLDR and the package i18n-iso-countries (MIT).

export type Atlas = NonNullable<Chart["map"]>;
export type Place = { id: string; en: string; zh: string; code: string };

/** What a column is called settles a tie: CA, DE and IN are both countries and states. */
const COLUMN_NAMES: Record<Atlas, RegExp> = {
  world: /country|nation|market|国/,
  us: /state|州/,
  china: /province|省/,
};
/** Every long result of names is tried, and most are no places. */
const VALUES_TRIED = 60;
const DIVISION =
  /(省|市|(?<=..)州|(壮族|回族|维吾尔)?自治区|特别行政区| (province|municipality|sar|(\w+ )??autonomous region))$/;

function keyOf(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replaceAll("&", " and ")
    .replace(/\bsaint\b/g, "st")
    .replace(/\bthe\b|[^\p{L}\p{N}]/gu, "");
}

export function placesOf(atlas: Atlas): Place[] {
  return NAMES[atlas].map((line) => {
    const [id = "", en = "", zh = "", code = ""] = line.split("|");
    return { id, en, zh, code };
  });
}

const indexes: Partial<Record<Atlas, Map<string, string>>> = {};

/** The id of the place that a cell names. */
export function findPlace(atlas: Atlas, cell: Cell): string | undefined {
  indexes[atlas] ??= new Map(
    NAMES[atlas].flatMap((line) => {
      const [id = "", ...names] = line.split("|");
      return names.map((name) => [keyOf(name), id] as const);
    }),
  );
  if (typeof cell !== "string") return undefined;
  const name = cell.trim().toLowerCase();
  // NA is Namibia, but N/A is nowhere.
  if (name.includes("/")) return undefined;
  const bare = [name.replace(DIVISION, ""), name.replace(/ autonomous region$/, "")];
  return [name, ...bare].map((each) => indexes[atlas]?.get(keyOf(each))).find(Boolean);
}

/** The map that has most of these values, and the share of them that it has. */
export function atlasFor(column: string, values: Cell[]): { atlas: Atlas; found: number } | undefined {
  const named = values.filter((cell) => cell !== null).slice(0, VALUES_TRIED);
  const tried = (Object.keys(COLUMN_NAMES) as Atlas[]).map((atlas) => ({
    atlas,
    found: count(named, (cell) => findPlace(atlas, cell)) / (named.length || 1),
  }));
  return best(tried, ({ atlas, found }) => found + (COLUMN_NAMES[atlas].test(spacedName(column)) ? 0.2 * found : 0));
}
