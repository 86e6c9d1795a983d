const TEXT_OR_NAME = /'[^']*'|"((?:[^"]|"")*)"/g;

/** Replaces the names that an engine would cut or refuse, and gives them back for the result's columns. */
export function standInNames(
  sql: string,
  fits: (name: string) => boolean,
): { text: string; realName(name: string): string } {
  const real: string[] = [];
  const text = sql.replace(TEXT_OR_NAME, (token, quoted?: string) => {
    const name = quoted?.replaceAll('""', '"');
    if (name === undefined || fits(name)) return token;
    if (!real.includes(name)) real.push(name);
    return `"stand-in #${real.indexOf(name)}"`;
  });
  return { text, realName: (name) => real[Number(name.match(/^stand-in #(\d+)$/)?.[1])] ?? name };
}
