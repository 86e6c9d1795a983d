import { count, groupBy, sumOf } from "@/lib/base/lists";
import { callsTotal, saysAverage, saysOnlyTotal } from "./words";

/** The figures of some rows, added up by column. */
export type Sums = { rows: number; sums: number[] };
/** A row that may be a total, and the plain rows between it and the next such row. A `bare` one has a label that says nothing of totals. */
export type Suspect = { rowid: number; label?: string; bare?: boolean; figures: (number | null)[]; following: Sums };

/** So many earlier totals are tried as the start of a larger group. It keeps the search linear. */
const MOST_STARTS = 400;
/** A sum whose digits make this much does not agree by chance, as 1 + 2 = 3 does. */
const TELLING = 50;

const plus = (a: Sums, b: Sums): Sums => ({
  rows: a.rows + b.rows,
  sums: a.sums.map((sum, at) => sum + (b.sums[at] ?? 0)),
});
const minus = (a: Sums, b: Sums): Sums => plus(a, { rows: -b.rows, sums: b.sums.map((sum) => -sum) });

/** Whether `total` is `sum`, allowing for each of `parts` having been rounded as `total` is. */
export function addsUp(total: number, sum: number, parts: number): boolean {
  const step = 10 ** -(String(total).split(".")[1]?.length ?? 0);
  return Math.abs(total - sum) <= Math.min(step * Math.sqrt(parts), Math.abs(total) * 0.005) + Math.abs(total) * 1e-9;
}

/** Too many digits agree for chance, even in a row that nothing else marks out. */
function isProof(agreeing: { figure: number; sum: number }[], rows: number): boolean {
  const exact = agreeing.filter(({ figure, sum }) => addsUp(figure, sum, 0));
  const digits = sumOf(
    exact,
    ({ figure }) =>
      String(figure)
        .replace(/\D/g, "")
        .replace(/^0+|0+$/g, "").length,
  );
  return digits >= (rows > 2 ? 3 : 4);
}

/** `described` rows have all the labels that others have. */
export function bearsOut(
  { figures, label, bare, described }: Pick<Suspect, "figures" | "label" | "bare"> & { described?: boolean },
  { rows, sums }: Sums,
): boolean {
  const average = saysAverage(label ?? "");
  const divisor = average ? rows : 1;
  const stated = figures.flatMap((figure, at) => (figure ? [{ figure, sum: (sums[at] ?? 0) / divisor }] : []));
  const agreeing = stated.filter(({ figure, sum }) => addsUp(figure, sum, rows > 1 ? rows : 0));
  const most = agreeing.length * 2 > stated.length;
  if (described) return rows > 1 && most && isProof(agreeing, rows);
  if (rows < 2) return rows === 1 && most;
  // "Average" is a rating too, and a figure may well equal the mean of some rows beside it.
  if (average) return most;
  const telling = agreeing.some(
    ({ figure, sum }) => Number(String(figure).replace(/\D/g, "")) >= TELLING && addsUp(figure, sum, 0),
  );
  if (bare) return isProof(agreeing, rows) || (most && telling && rows > 2);
  // Rates and averages in a row of totals do not add up, so one telling sum is enough.
  if (label === undefined) return telling || most;
  return most || telling || (saysOnlyTotal(label) && agreeing.length * 2 === stated.length && rows > 2);
}

/** Whether a row is, beyond chance, the sum of some rows straight above it. `above` starts with the nearest. */
export function closesRun(figures: Suspect["figures"], above: number[][]): boolean {
  let run: Sums = { rows: 0, sums: figures.map(() => 0) };
  return above.some((sums) => {
    run = plus(run, { rows: 1, sums });
    return bearsOut({ figures, described: true }, run);
  });
}

type Verdict = { suspect: Suspect; parts: number };

function judge(leading: Sums, suspects: Suspect[]): Verdict[] {
  // Running sums of the plain rows, and of those with the suspects that proved to be data.
  let plain = leading;
  let all = leading;
  const zero = minus(leading, leading);
  const starts = [{ plain: zero, all: zero }];
  const end = suspects.reduce((sums, { following }) => plus(sums, following), leading);

  function partsAbove(suspect: Suspect): number {
    const lowest = Math.max(0, starts.length - MOST_STARTS);
    for (let at = starts.length - 1; at >= 0; at = at === lowest && at > 0 ? 0 : at - 1) {
      const start = starts[at] ?? { plain, all };
      const group = [minus(all, start.all), minus(plain, start.plain)].find((sums) => bearsOut(suspect, sums));
      if (!group) continue;
      starts.length = at + 1;
      return group.rows;
    }
    return 0;
  }
  // Statistical tables put a total above its parts.
  function partsBelow(suspect: Suspect, index: number): number {
    // Without a label, only proof puts a row at the head of what follows.
    const heads = (sums: Sums): boolean => bearsOut({ ...suspect, described: suspect.label === undefined }, sums);
    let group = zero;
    for (const { following } of suspects.slice(index, index + MOST_STARTS)) {
      group = plus(group, following);
      if (heads(group)) return group.rows;
    }
    return heads(minus(end, plain)) ? end.rows - plain.rows : 0;
  }

  return suspects.map((suspect, index) => {
    const parts =
      partsAbove(suspect) ||
      ((suspect.label === undefined || suspect.bare) && suspects.length > MOST_STARTS ? 0 : partsBelow(suspect, index));
    if (parts === 0) all = plus(all, { rows: 1, sums: suspect.figures.map((figure) => figure ?? 0) });
    // Among many rows that merely lack a label, those that are data open no group.
    if (parts > 0 || !suspect.bare || suspects.length < MOST_STARTS) starts.push({ plain, all });
    plain = plus(plain, suspect.following);
    all = plus(all, suspect.following);
    return { suspect, parts };
  });
}

/** Each total has a row to add up, so a label on more rows than that, such as `All`, is a value of its column. */
function withoutCategories(verdicts: Verdict[], leading: Sums): Verdict[] {
  const plainRows = leading.rows + sumOf(verdicts, ({ suspect }) => suspect.following.rows);
  const labels = groupBy(verdicts, ({ suspect }) => suspect.label);
  const category = labels.find((alike) => alike.length > plainRows + 1)?.[0]?.suspect.label;
  return verdicts.map((each) => (category && each.suspect.label === category ? { ...each, parts: 0 } : each));
}

/** The suspects whose figures bear the label out; and of the rest, those that are called a total, and those with no label. */
export function findTotals(
  leading: Sums,
  suspects: Suspect[],
): { totals: number[]; doubtful: Suspect[]; unlabelled: Suspect[] } {
  const verdicts = withoutCategories(judge(leading, suspects), leading);
  const plainly = ({ suspect }: Verdict): boolean => saysOnlyTotal(suspect.label ?? "");
  const anySum = verdicts.some(({ parts }) => parts > 1);
  const kinds = groupBy(verdicts, (verdict) =>
    plainly(verdict) ? "total" : (verdict.suspect.bare && "bare") || verdict.suspect.label === undefined,
  );
  const totals = new Set(
    kinds.flatMap((kind) => {
      // Equalling one other row proves little, unless the table has real totals too.
      const summed = kind[0]?.suspect.bare ? kind.some(({ parts }) => parts > 1) : anySum;
      const borne = kind.filter(
        (verdict) => verdict.parts > 1 || (verdict.parts === 1 && (summed || plainly(verdict))),
      );
      // Among many rows of a kind, a few add up by chance; the last row is where a lone total stands.
      const byChance = kind.length > 3 && count(kind, ({ parts }) => parts > 0) * 2 < kind.length;
      return byChance
        ? borne.filter(
            (verdict) => verdict === verdicts.at(-1) && verdict.suspect.following.rows === 0 && verdict.parts > 2,
          )
        : borne;
    }),
  );
  const rowids = (list: Verdict[]): number[] => list.map(({ suspect }) => suspect.rowid);
  const hasFigures = ({ suspect }: Verdict): boolean => suspect.figures.some(Boolean);
  const rest = verdicts.filter((each) => hasFigures(each) && !totals.has(each)).map(({ suspect }) => suspect);
  return {
    totals: rowids([...totals]),
    doubtful: rest.filter(({ label = "" }) => callsTotal(label)),
    unlabelled: rest.filter(({ label }) => label === undefined),
  };
}
