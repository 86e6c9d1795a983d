import { count, unique } from "@/lib/base/lists";
import { namesCodes } from "../types/reading";
import { type Body, filledCount, fitOf, isCaptioned, isFilled, isYear, kindOf, type Row } from "./cell-kind";
import { isHeaderWord } from "./words";

function recurs(row: Row, column: number, rows: Row[]): boolean {
  return (
    isFilled(row[column]) &&
    rows.some((other) => other !== row && other[column] === row[column] && other.join() !== row.join())
  );
}

/** How many cells read like names, and are not simply values of their column. */
export function headerWords(row: Row, body: Body): number {
  return count(row, (cell, column) => isHeaderWord(cell) && !recurs(row, column, body.rows));
}

/** Whether a row's numbers are names: years, or an even series such as wavelengths, above figures that are not. */
export function numbersAreNames(row: Row, body: Body): boolean {
  const numbersOf = (cells: Row): number[] => cells.filter((cell) => kindOf(cell) === "number").map(Number);
  const stepsOf = (numbers: number[]): number[] => numbers.slice(1).map((next, at) => next - (numbers[at] ?? 0));
  const isSeries = (cells: Row): boolean => {
    const steps = unique(stepsOf(numbersOf(cells)));
    return steps.length === 1 && Boolean(steps[0]);
  };
  const numbers = numbersOf(row);
  const others = body.rows.filter((other) => other !== row);
  const introduced = !isFilled(row[0]) || headerWords(row, body) > 0;
  if (numbers.length > 0 && numbers.every((number) => isYear(String(number)))) {
    const yearsBelow = count(others, (other) => row.every((cell, column) => !isYear(cell) || isYear(other[column])));
    const near = numbers.length > 1 && stepsOf(numbers).every((step) => Math.abs(step) <= 10);
    return yearsBelow * 2 < others.length && (near || introduced);
  }
  const aboveFractions =
    numbers.every(Number.isInteger) && others.every((other) => !numbersOf(other).every(Number.isInteger));
  return numbers.length >= (introduced || aboveFractions ? 3 : 6) && isSeries(row) && !others.some(isSeries);
}

export type Role = "data" | "names" | "other";

/** What a row is, in a table that has typed columns. */
export function roleOf(row: Row, body: Body): Role {
  const filled = filledCount(row);
  if (filled === 0 || (filled === 1 && isFilled(row[0]) && body.usual > 1)) return "other";
  const { matches, labels } = fitOf(row, body.kinds);
  if (labels > matches) return "names";
  if (matches > 0 && numbersAreNames(row, body)) return "names";
  if (labels === matches && headerWords(row, body) * 2 > filled - matches) return "names";
  const isDetail = filled <= 2 && isCaptioned(row, body.kinds);
  return matches > 0 && filled * 2 > body.usual && !isDetail ? "data" : "other";
}

/** R writes each row's name or number first, and nothing above it, so that every name belongs one column to the right. */
export function skipsRowNames(header: Row, rows: Row[]): boolean {
  const labels = rows.map((row) => row[0] ?? "");
  const first = header[0] ?? "";
  if (!isFilled(first) || !rows.every((row) => row.length === header.length + 1)) return false;
  if (
    rows.length < 2 ||
    unique(labels).length < rows.length ||
    count(rows, (row) => isFilled(row.at(-1))) * 2 <= rows.length
  )
    return false;
  return labels.every((label, index) => label === String(index + 1))
    ? !namesCodes(first)
    : labels.every((label) => kindOf(label) === "text") && !isHeaderWord(first);
}
