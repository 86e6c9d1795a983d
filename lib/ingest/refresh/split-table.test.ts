import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { dialects, KINDS, tablesOf, written } from "@/test/dialects";
import { appendAll, start } from "@/test/next-file";
import { contents } from "@/test/read-file";
import { reread } from "../corrections";

/** Mostly figures, with cells that one file may have too many of, or none. */
const sprinkled = (odd: string[]) => ({
  values: fc.oneof(
    { arbitrary: fc.nat(999).map(String), weight: 9 },
    { arbitrary: fc.constantFrom(...odd), weight: 1 },
  ),
  write: String,
});
const kinds = [
  ...Object.values(KINDS),
  sprinkled(["pending", "n/a"]),
  sprinkled(["007", "C12"]),
  sprinkled(["€5", "$6"]),
  sprinkled(["12%"]),
  // One program wrote these in every file, and few of them prove that the month is first.
  {
    values: fc.tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 1, max: 14 })),
    write: (parts) => `${parts.map((part) => String(part).padStart(2, "0")).join("/")}/2024`,
    alone: true,
  },
];
const splits = fc.array(fc.tuple(fc.nat(), dialects), { minLength: 2, maxLength: 4 });

async function tableOf(dataset) {
  const { rows, columns } = await contents(dataset);
  return { rows, columns: columns.map(({ name, type }) => [name, type]) };
}

test("a table split over files in mixed dialects equals the table read whole", { timeout: 600_000 }, async () => {
  const runs = { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 15) };
  for (const [table, split] of fc.sample(fc.tuple(tablesOf(kinds, 4), splits), runs)) {
    const names = table.kinds.map((_, at) => `Field ${"ABCDEF"[at]}`);
    // Beside dates that prove nothing, others in another order would settle them wrongly, in one file as in several.
    const plain = table.kinds.some(({ alone }) => alone) && { dates: 0 };
    const file = (rows, dialect) =>
      iconv.encode(written({ ...table, rows }, names, { ...dialect, ...plain }), dialect.encoding, { addBOM: true });
    const starts = [...new Set(split.map(([at], place) => (place === 0 ? 0 : at % table.rows.length)))].sort(
      (a, b) => a - b,
    );
    const files = starts.map((from, at) => file(table.rows.slice(from, starts[at + 1]), split[at][1]));

    const whole = await tableOf(await start(file(table.rows, split[0][1])));
    const appended = await appendAll(files);
    const shown = JSON.stringify(files.map((bytes, at) => iconv.decode(bytes, split[at][1].encoding)));
    expect.soft(await tableOf(appended), shown).toEqual(whole);
    expect.soft(await tableOf(await reread(appended, "file", {})), `rebuilt: ${shown}`).toEqual(whole);
  }
});
