/** Text without what doesn't tell two values apart: case, width and outer spaces. */
export function fold(text: string): string {
  return text.normalize("NFKC").trim().toLowerCase();
}

/** A pattern that matches just this text, in JavaScript and in every engine. */
export function literalPattern(text: string): string {
  return text.replace(/[\\^$.|?*+()[\]{}]/g, "\\$&");
}

function pieces(text: string): Set<string> {
  const letters = [...` ${fold(text).slice(0, 200)} `];
  return new Set(letters.flatMap((letter, at) => [letter, letter + (letters[at + 1] ?? "")]));
}

/** The candidates that look most like `typed` first; equally near ones keep their order. */
export function nearestFirst(typed: string, candidates: string[]): string[] {
  const wanted = pieces(typed);
  const nearness = (candidate: string): number => {
    const own = pieces(candidate);
    const shared = [...own].filter((piece) => piece !== " " && wanted.has(piece)).length;
    return shared / (own.size + wanted.size);
  };
  return candidates
    .map((candidate) => ({ candidate, score: nearness(candidate) }))
    .sort((a, b) => b.score - a.score)
    .map(({ candidate }) => candidate);
}
