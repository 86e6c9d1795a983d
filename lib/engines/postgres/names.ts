const LONGEST_NAME_BYTES = 63;
const TEXT_OR_NAME = /'[^']*'|"((?:[^"]|"")*)"/g;

/** PostgreSQL cuts a long alias (22 Chinese characters will do), which can make two of them one. */
export function shortenNames(sql: string): { text: string; longName(name: string): string } {
  const long: string[] = [];
  const text = sql.replace(TEXT_OR_NAME, (token, quoted = "") => {
    const name = quoted.replaceAll('""', '"');
    if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return token;
    if (!long.includes(name)) long.push(name);
    return `"long name #${long.indexOf(name)}"`;
  });
  return { text, longName: (name) => long[Number(name.match(/^long name #(\d+)$/)?.[1])] ?? name };
}
