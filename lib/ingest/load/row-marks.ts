import { count } from "@/lib/base/lists";
import { quoteText } from "@/lib/sql/quote";
import { BALANCE_LABEL, CODE, isCode, opensPivotTable, TOTAL_LABEL } from "../layout/words";
import { isFigure, namesCodes } from "../types/reading";
import { type Loaded, type LoadedColumn, ODD } from "./typed-table";

const MOST_LABELS = 6;

/** What marks a row out from the records, as SQL. */
export type Marks = {
  /** Its label if that speaks of a total, '' if it has figures and nothing else, and otherwise null. */
  label: string;
  /** The table's records have a date, and it has none. */
  undated: string;
  /** It has no date, and lacks at least half of what describes a record. */
  bare: string;
  /** It has no date, and lacks something that describes a record. */
  lacking: string;
  /** It lacks the first thing that a record has. */
  keyless: string;
  /** It lacks several things that describe a record. */
  sparse: string;
  /** Its identifier, or null if it has none. A word in that column is a label. */
  key: string;
  /** It speaks of a balance. */
  balance: string;
  /** Whatever words it has. */
  words: string;
};

export const isDate = ({ reading }: LoadedColumn): boolean => reading.type.startsWith("date");

export const isPivoted = ({ layout }: Loaded): boolean => opensPivotTable(layout.names.find(Boolean) ?? "");

const isSerial = ({ evidence }: LoadedColumn): boolean => evidence.slice(0, 3).join() === "1,2,3";

function keySql(columns: LoadedColumn[]): string {
  const holdsCodes = ({ reading, evidence }: LoadedColumn): boolean =>
    reading.type === "text" && count(evidence, isCode) * 2 > evidence.length;
  const column = columns
    .slice(0, 2)
    .find((one, at) => (namesCodes(one.sql) && !isDate(one)) || (at === 0 && (isSerial(one) || holdsCodes(one))));
  const text = `${column?.sql ?? "null"}::varchar`;
  return `(case when regexp_full_match(${text}, ${quoteText(CODE)}) then ${text} end)`;
}

export function marksOf({ columns, layout }: Loaded): Marks {
  const texts = columns.filter(({ reading }) => reading.type === "text" && reading.infallible).slice(0, MOST_LABELS);
  const cells = [...texts.map(({ sql }) => sql), ODD];
  const labelled = cells.map((cell) => `when regexp_matches(${cell}, ${quoteText(TOTAL_LABEL)}, 'i') then ${cell}`);
  const others = columns.filter((column) => !isFigure(column.reading)).map(({ sql }) => `${sql} is null`);
  const named = texts.length > 0 || columns.some(isDate);

  const keys = columns
    .filter((column, at) => !isFigure(column.reading) || namesCodes(column.sql) || (at === 0 && isSerial(column)))
    .filter(({ evidence }) => evidence.length * 2 > layout.sample.length)
    .slice(0, 2 * MOST_LABELS);
  const undated = keys
    .filter(isDate)
    .map(({ sql }) => `${sql} is null`)
    .join(" and ");
  const lacks = (least: number): string =>
    `(${keys.map(({ sql }) => `(${sql} is null)::int`).join(" + ") || 0} >= ${Math.max(1, least)} and ${undated || "true"})`;
  return {
    label: `case ${labelled.join(" ")} ${named ? `when ${others.join(" and ")} then ''` : ""} end`,
    undated: undated || "false",
    bare: lacks(keys.length / 2),
    lacking: lacks(1),
    sparse: lacks(2),
    key: keySql(columns),
    balance: `regexp_matches(concat_ws(' ', ${cells}), ${quoteText(BALANCE_LABEL)}, 'i')`,
    keyless: undated || (keys[0] ? `${keys[0].sql} is null` : "false"),
    words: `coalesce(${[ODD, ...cells]}, '')`,
  };
}
