import fc from "fast-check";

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
export const KINDS = {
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

export const dialects = fc.record({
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

/** Tables of a text column and some of these kinds. */
export const tablesOf = (choice, minLength = 1) =>
  fc.array(fc.constantFrom(...choice), { minLength: 1, maxLength: 5 }).chain((others) => {
    const kinds = [KINDS.text, ...others];
    const row = fc.tuple(...kinds.map(({ values }, at) => (at === 0 ? values : fc.option(values, { freq: 6 }))));
    return fc.record({ kinds: fc.constant(kinds), rows: fc.array(row, { minLength, maxLength: 25 }) });
  });

export function written({ kinds, rows }, names, dialect) {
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
