/** The points on either side of each scale. */
export const SCALES = {
  "1-3": { agree: [3], disagree: [1] },
  "1-4": { agree: [3, 4], disagree: [1, 2] },
  "1-5": { agree: [4, 5], disagree: [1, 2] },
  "1-6": { agree: [5, 6], disagree: [1, 2] },
  "1-7": { agree: [6, 7], disagree: [1, 2] },
  "1-10": { agree: [7, 8, 9, 10], disagree: [1, 2, 3, 4] },
  "0-10": { agree: [7, 8, 9, 10], disagree: [0, 1, 2, 3] },
};
export type Scale = keyof typeof SCALES;
export const SCALE_NAMES = Object.keys(SCALES) as Scale[];

/** The lowest and the highest answer, and how many were given. */
export type Ratings = { least: number; most: number; given: number };

const USUAL: Scale[] = ["1-5", "1-7", "1-10", "0-10"];
/** Among so many answers, someone has given the top one. */
const PROVING_ANSWERS = 50;

export function endsOf(scale: Scale): { from: number; to: number } {
  const [from = 0, to = 0] = scale.split("-").map(Number);
  return { from, to };
}

export function holds(scale: Scale, { least, most }: Ratings): boolean {
  const { from, to } = endsOf(scale);
  return least >= from && most <= to;
}

/** The scale that the question states, or else that its answers span. Short of such proof, it is `guessed`. */
export function scaleOf(question: string, ratings: Ratings): { scale: Scale; guessed: boolean } | undefined {
  const { least, most, given } = ratings;
  const possible = SCALE_NAMES.filter((scale) => holds(scale, ratings));
  const [, from, to] = /(?<!\d)([01])[\s_]*(?:[-–~～_到至]|to)[\s_]*(\d+)/i.exec(question) ?? [];
  const stated = possible.find((scale) => scale === `${from}-${to}`);
  if (stated) return { scale: stated, guessed: false };
  const topped = possible.find((scale) => given >= PROVING_ANSWERS && endsOf(scale).to === most);
  if (topped) return { scale: topped, guessed: endsOf(topped).from !== least };
  // Answers from 0 to 4 are hardly out of 10.
  const usual = USUAL.find((scale) => possible.includes(scale) && (least > 0 || most > 7));
  return usual && { scale: usual, guessed: true };
}
