import type { Bilingual } from "../../locale";

/** How many rows or cells, and the numbers of the first few rows in the file. */
export type SomeRows = { count: number; rows: number[] };

const MOST_NAMED = 6;

/** A note, which in a dataset of several sheets or files first says which it is about. */
export function note<Params>(
  write: (params: Params) => Bilingual,
): (params: Params & { where?: string[] }) => Bilingual {
  return (params) => {
    const { en, zh } = write(params);
    if (!params.where) return { en, zh };
    const where = listOf(params.where, false);
    return { en: `${where.en}: ${en}`, zh: `${where.zh}：${zh}` };
  };
}

export function listOf(names: (string | number)[], quoted = true): Bilingual {
  const shown = names.slice(0, MOST_NAMED);
  const more = names.length - shown.length;
  return {
    en: shown.map((name) => (quoted ? `"${name}"` : name)).join(", ") + (more > 0 ? ` and ${more} more` : ""),
    zh: shown.map((name) => (quoted ? `“${name}”` : name)).join("、") + (more > 0 ? `等 ${names.length} 项` : ""),
  };
}

/** The rows' numbers, in brackets. */
export function at({ count, rows }: SomeRows): Bilingual {
  const more = count > rows.length;
  return {
    en: `(row${count === 1 ? "" : "s"} ${rows.join(", ")}${more ? ", …" : ""})`,
    zh: `（第 ${rows.join("、")} 行${more ? "等" : ""}）`,
  };
}
