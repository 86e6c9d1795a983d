/** Hands out names that differ from each other and from `taken`, even to an engine that ignores case. */
export function uniqueNamer(taken: string[] = []): (wanted: string) => string {
  const used = new Set(taken.map((name) => name.toLowerCase()));
  return (wanted) => {
    let name = wanted;
    for (let copy = 2; used.has(name.toLowerCase()); copy++) name = `${wanted}_${copy}`;
    used.add(name.toLowerCase());
    return name;
  };
}

/** `wanted`, numbered if it is taken. */
export function freeName(wanted: string, taken: string[]): string {
  return uniqueNamer(taken)(wanted);
}
