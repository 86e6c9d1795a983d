import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { dialects, KINDS, tablesOf, written } from "@/test/dialects";
import { readFile } from "@/test/read-file";

test("a random table in a random dialect reads back equal", { timeout: 120_000 }, async () => {
  for (const [table, dialect] of fc.sample(fc.tuple(tablesOf(Object.values(KINDS)), dialects), {
    seed: 3,
    numRuns: Number(process.env.RUNS ?? 60),
  })) {
    const names = table.kinds.map((_, at) => `Field ${"ABCDEF"[at]}`);
    const rows = table.rows.map((row) =>
      row.map((value, at) => (value === null ? null : (table.kinds[at].read?.(value) ?? value))),
    );
    const text = written(table, names, dialect);
    const read = await readFile(iconv.encode(text, dialect.encoding, { addBOM: true })).catch((error) => error);
    expect.soft({ names: read.names, rows: read.rows }, JSON.stringify(text)).toEqual({ names, rows });
  }
});

test("a short table of tabs between a title and a footnote keeps its empty cells", async () => {
  const lines = ["Monthly export", "", "a\tb\tc", "x\t1\t2", "y\t\t5", "z\t7\t9", "", "Source: tills"];
  expect((await readFile(lines)).rows[1]).toEqual(["y", null, 5]);
});
