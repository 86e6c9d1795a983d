// How a user's text enters standard SQL. A dialect that differs has its own `name` and `text`.

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  // A NUL would end the statement early.
  return text.includes("\0")
    ? `(${text.split("\0").map(quoteText).join(" || chr(0) || ")})`
    : `'${text.replaceAll("'", "''")}'`;
}

export function pathSql(path: string[]): string {
  return path.map(quoteName).join(".");
}
