import { groupBy, unique } from "@/lib/base/lists";
import type { Cell } from "@/lib/engines/engine";
import { type Message, msg } from "@/lib/present/messages";
import type { Field } from "@/lib/query/bind/field";
import { isSame } from "@/lib/tree/expr";
import { type Correlation, correlation } from "./stats/correlation";
import { SIGNIFICANCE } from "./stats/distributions";
import { isMeasure } from "./study/columns";
import { type Pair, pairMoments, pairsOf, rankMoments } from "./study/pairs";
import { INTEGER, limitNotes, statColumn, TEXT } from "./study/present";
import { byOwner, repeatedOf } from "./study/row-facts";
import { cannotTell, type Findings, type Study } from "./study/study";

export type Method = "pearson" | "spearman";
export type Link = Correlation & { x: string; y: string };

/** Their 990 pairs fit one page. */
const MOST_COLUMNS = 45;

async function linksOf(study: Study, pairs: Pair[], method: Method): Promise<Link[]> {
  const moments =
    method === "spearman"
      ? await rankMoments(study, unique(pairs.flat()), pairs)
      : (await pairMoments(study, pairs)).moments;
  return pairs.flatMap(([x, y], at) => {
    const found = moments[at] && correlation(moments[at]);
    return found ? { ...found, x: x.name, y: y.name } : [];
  });
}

/** The pairs that have a correlation, strongest first. A pair with an order's amount in it is one of orders. */
export async function strongestLinks(
  lines: Study,
  pairs: Pair[],
  method: Method,
): Promise<{ links: Link[]; notes: Message[] }> {
  const [links, notes]: [Link[], Message[]] = [[], []];
  for (const some of groupBy(pairs, (pair) => repeatedOf(lines, pair))) {
    const fields = unique(some.flat());
    const { study, as, notes: said } = await byOwner(lines, repeatedOf(lines, some[0] ?? []), fields);
    const taken = new Map(fields.map((field) => [field, as(field)]));
    const own = some.map(([x, y]): Pair => [taken.get(x) ?? x, taken.get(y) ?? y]);
    links.push(...(await linksOf(study, own, method)));
    notes.push(...said);
  }
  return { links: links.sort((a, b) => Math.abs(b.r) - Math.abs(a.r)), notes };
}

function grid(names: string[], links: Link[]): Cell[][] {
  const known = new Map(links.map(({ x, y, r }) => [JSON.stringify([x, y].sort()), r]));
  const rOf = (x: string, y: string): Cell => (x === y ? 1 : (known.get(JSON.stringify([x, y].sort())) ?? null));
  return names.flatMap((y) => names.map((x) => [x, y, rOf(x, y)]));
}

/** Every pair of number columns or, with `one`, that column against each of the others. */
export async function correlationMatrix(study: Study, fields: Field[], method: Method, one?: Field): Promise<Findings> {
  const measures = fields.filter((field) => isMeasure(study, field) && !isSame(field, one));
  const used = measures.slice(0, MOST_COLUMNS);
  const pairs = one ? used.map((other) => [one, other] as const) : pairsOf(used);
  const { links, notes } = await strongestLinks(study, pairs, method);
  if (links.length === 0) throw cannotTell(msg("correlation-no-pairs"));

  const ends = [statColumn("x", TEXT), statColumn("y", TEXT), statColumn("r")];
  const names = used.map(({ name }) => name);
  const named = links.slice(0, 3);
  const strongest = named.map(({ x, y, r }) => ({ x, y, r }));
  // The strongest of many pairs must pass a stricter test than one pair that was asked about.
  const doubtful = named.filter(({ p }) => p * links.length >= SIGNIFICANCE).map(({ x, y }) => ({ x, y }));
  const most = Math.max(...links.map(({ n }) => n));
  return {
    columns: [...ends, statColumn("p"), statColumn("n", INTEGER)],
    rows: links.map(({ x, y, r, p, n }) => [x, y, r, p, n]),
    summary: [
      msg("correlation-strongest", { strongest, pairs: links.length, method, rows: study.population.wording() }),
    ],
    notes: [
      ...notes,
      ...(doubtful.length > 0 ? [msg("correlation-may-be-chance", { doubtful })] : []),
      ...limitNotes(used.length, measures.length),
      ...(method === "spearman" ? [msg("correlation-complete-rows", { n: most })] : []),
      ...(links.some(({ n }) => n < most) && !notes[0] ? [msg("correlation-pairwise")] : []),
      msg("stat-not-cause"),
    ],
    chart: one
      ? { kind: "bar", x: "y", y: ["r"], horizontal: true }
      : { kind: "heatmap", x: "x", color: "y", y: ["r"] },
    chartData: one ? undefined : { columns: ends, rows: grid(names, links) },
  };
}
