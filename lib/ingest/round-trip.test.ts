import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { readFile } from "@/test/read-file";

const pad = (number) => String(number).padStart(2, "0");
const words = fc
  .string({ unit: fc.constantFrom(..."abcxyzé华东 ,;|\t\n\"'"), maxLength: 8 })
  .map((text) => `w${text}w`);
const days = fc.tuple(
  fc.integer({ min: 1960, max: 2040 }),
  fc.integer({ min: 1, max: 12 }),
  fc.integer({ min: 13, max: 28 }),
);

/** For each kind of column: its values, how a dialect writes one, and what should be read. */
const KINDS = {
  text: { values: words, write: (text) => text },
  code: { values: fc.nat(9999).map((number) => `0${number}`), write: (code) => code },
  integer: { values: fc.integer({ min: -1e9, max: 1e9 }), write: String },
  boolean: { values: fc.boolean(), write: (yes) => (yes ? "TRUE" : "false") },
  money: {
    values: fc.integer({ min: -1e9, max: 1e9 }).map((cents) => cents / 100),
    write: (amount, { locale, sign }) =>
      amount.toLocaleString(locale, {
        minimumFractionDigits: 2,
        ...(sign && { style: "currency", currency: "EUR", currencySign: sign }),
      }),
  },
  date: {
    values: days,
    write: ([y, m, d], { dates }) =>
      [`${y}-${pad(m)}-${d}`, `${m}/${d}/${y}`, `${d}.${pad(m)}.${y}`, `${y}年${m}月${d}日`][dates],
    read: ([y, m, d]) => `${y}-${pad(m)}-${d}`,
  },
};

const dialects = fc.record({
  separator: fc.constantFrom(",", ";", "\t", "|"),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  quoteAll: fc.boolean(),
  encoding: fc.constantFrom("utf8", "utf16le", "utf16be"),
  locale: fc.constantFrom("en-US", "de-DE", "fr-FR", "en-IN"),
  sign: fc.constantFrom(undefined, "standard", "accounting"),
  dates: fc.nat(3),
  title: fc.boolean(),
  footnote: fc.boolean(),
  lastLineEnd: fc.boolean(),
});
const tables = fc.array(fc.constantFrom(...Object.values(KINDS)), { minLength: 1, maxLength: 5 }).chain((others) => {
  const kinds = [KINDS.text, ...others];
  const row = fc.tuple(...kinds.map(({ values }, at) => (at === 0 ? values : fc.option(values, { freq: 6 }))));
  return fc.record({ kinds: fc.constant(kinds), rows: fc.array(row, { minLength: 1, maxLength: 25 }) });
});

function written({ kinds, rows }, names, dialect) {
  const { separator, lineEnd } = dialect;
  const quoted = (cell) =>
    dialect.quoteAll || cell.includes(separator) || /["\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const cells = rows.map((row) => row.map((value, at) => (value === null ? "" : kinds[at].write(value, dialect))));
  const lines = [names, ...cells].map((row) => row.map(quoted).join(separator));
  const text = [
    ...(dialect.title ? ["Monthly export", ""] : []),
    ...lines,
    ...(dialect.footnote ? ["", "Source: tills"] : []),
  ].join(lineEnd);
  return text + (dialect.lastLineEnd ? lineEnd : "");
}

test("a random table in a random dialect reads back equal", { timeout: 120_000 }, async () => {
  for (const [table, dialect] of fc.sample(fc.tuple(tables, dialects), {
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
