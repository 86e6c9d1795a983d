export function count(number: number): string {
  return number.toLocaleString("en");
}

/** "1 row", "1,200 rows". */
export function counted(number: number, noun: string): string {
  return `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
}
