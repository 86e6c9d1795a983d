// The only two ways in which a user's text enters SQL. All three engines follow the standard here.

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function quoteText(text: string): string {
  // A NUL would end the statement early.
  return text.includes("\0")
    ? `(${text.split("\0").map(quoteText).join(" || chr(0) || ")})`
    : `'${text.replaceAll("'", "''")}'`;
}
