import { best, groupBy, sumOf } from "@/lib/base/lists";
import type { Spellings } from "@/lib/plan/plan";
import { atlasFor, findPlace } from "@/lib/present/places/places";
import { keysOf, type NameKeys } from "./name-keys";
import { forNearMisses } from "./near-misses";

// Proposes which values are spellings of one name. It only proposes: the user sees every group before it is merged.

type Counted = { value: string; count: number };
/** `spellings` and `apart` are what the user has decided before. */
export type Names = { column: string; values: Counted[]; spellings?: Spellings; apart?: string[] };

/** Why a spelling is in its group. `form` is case, width, spacing or punctuation. */
export type Reason = "kept" | "form" | "suffix" | "place" | "initials" | "near";
/** One that is not `likely` is shown, but left out until the user puts it in. */
export type Member = Counted & { reason: Reason; likely: boolean };
/** An `open` group has spellings that the user has not yet decided on. */
export type Cluster = { name: string; members: Member[]; open: boolean };

type Entry = Counted & NameKeys & { kept?: string };
/** Spellings with one bare key, and the groups that have joined it for a weaker reason. */
type Core = { entries: Entry[]; rows: number; joined: Link[]; taken?: boolean };
type Link = { core: Core; reason: Reason; likely: boolean };

/** A slip is rare beside the right spelling, though less so where a name is known to be written carelessly. */
const RARER = 5;
const RARER_THAN_MESSY = 2;

const isSettled = ({ entries }: Core): boolean => entries.some(({ kept }) => kept !== undefined);

/** The smaller joins the larger, and never through a third: a chain of near misses can lead anywhere. */
function link(a: Core, b: Core, reason: Reason, isLikely: (large: Core, small: Core) => boolean): void {
  const weight = (core: Core): number => core.rows + (isSettled(core) ? Number.MAX_SAFE_INTEGER / 2 : 0);
  const leads = a.joined.length > 0 !== b.joined.length > 0 ? a.joined.length > 0 : weight(a) >= weight(b);
  const [large, small] = leads ? [a, b] : [b, a];
  if (a === b || large.taken || small.taken || small.joined.length > 0 || isSettled(small)) return;
  const likely = isLikely(large, small);
  // Its own spellings belong together, whatever becomes of the doubt.
  if (!likely && small.entries.length > 1) return;
  small.taken = true;
  large.joined.push({ core: small, reason, likely });
}

function linkPlaces(column: string, cores: Core[]): Set<Core> {
  const nameOf = ({ entries }: Core): string => entries[0]?.value ?? "";
  const map = atlasFor(column, cores.slice(0, 100).map(nameOf));
  if (!map || map.found < 0.7) return new Set();
  const places = cores.filter((core) => findPlace(map.atlas, nameOf(core)));
  for (const [first, ...others] of groupBy(places, (core) => findPlace(map.atlas, nameOf(core)))) {
    // 吉林省 is not 吉林市.
    const divisions = new Set([first, ...others].flatMap((core) => /[省市]$/.exec(nameOf(core as Core))?.[0] ?? []));
    for (const other of others) link(first as Core, other, "place", () => divisions.size < 2);
  }
  return new Set(places);
}

function linkInitials(cores: Core[], messy: boolean): void {
  const short = new Map(
    cores.flatMap((core) =>
      core.entries.filter(({ value }) => /^[A-Z. ]+$/.test(value)).map(({ bare }) => [bare, core] as const),
    ),
  );
  const long = cores.filter(({ entries }) => short.has(entries[0]?.initials ?? ""));
  for (const [core, another] of groupBy(long, ({ entries }) => entries[0]?.initials)) {
    const abbreviated = short.get(core?.entries[0]?.initials ?? "");
    if (core && abbreviated && !another) link(abbreviated, core, "initials", () => messy);
  }
}

function linkNear(cores: Core[]): void {
  const byKey = new Map<string, Core>();
  for (const core of cores)
    for (const { plain, bare } of core.entries)
      for (const key of [bare, plain]) if (!byKey.has(key)) byKey.set(key, core);
  const isLikely = (large: Core, small: Core): boolean =>
    small.rows * (large.entries.length > 1 || isSettled(large) ? RARER_THAN_MESSY : RARER) <= large.rows;
  const isCountry = ({ entries }: Core): boolean => findPlace("world", entries[0]?.value ?? null) !== undefined;
  forNearMisses(byKey, (a, b) => {
    if (a === b || a.taken || b.taken || a.entries[0]?.marks !== b.entries[0]?.marks) return;
    if (!(isCountry(a) && isCountry(b))) link(b, a, "near", isLikely);
  });
}

/** The commonest spelling among those that look cared for. */
function bestName(entries: Entry[]): string {
  const care = ({ value }: Entry): number =>
    Number(/\p{Lu}/u.test(value) && /\p{Ll}/u.test(value)) +
    Number(!/\s\s|[！-～]/.test(value.replace(/[（）]/g, ""))) +
    Number(!/[.,]$/.test(value)) / 2;
  const most = entries.reduce((top, entry) => Math.max(top, care(entry)), 0);
  return best(entries, (entry) => (care(entry) === most ? entry.count : -1))?.value ?? "";
}

function clusterOf({ entries, joined }: Core, apart: Set<string>): Cluster {
  const kept = entries.find((entry) => entry.kept !== undefined)?.kept;
  const places = joined.flatMap(({ core, reason }) => (reason === "place" ? core.entries : []));
  const name = kept ?? bestName([...entries, ...places]);
  const { plain } = keysOf(name);
  const member = (entry: Entry, reason: Reason, likely: boolean): Member => ({
    value: entry.value,
    count: entry.count,
    reason: entry.kept !== undefined ? "kept" : entry.plain === plain ? "form" : reason,
    likely: entry.kept !== undefined || (likely && !apart.has(entry.value)),
  });
  const own = entries.some((entry) => entry.plain === plain) || kept !== undefined ? "suffix" : "place";
  const members = [
    ...entries.map((entry) => member(entry, own, true)),
    ...joined.flatMap(({ core, reason, likely }) => core.entries.map((entry) => member(entry, reason, likely))),
  ];
  const open = members.some(({ value, reason }) => reason !== "kept" && value !== name && !apart.has(value));
  return { name, members, open };
}

/** A group that the user made is one core, whatever its spellings are, and new ones that match any of them join it. */
function coresOf({ values, spellings = [] }: Names): Core[] {
  const keptAs = new Map(
    spellings.flatMap(({ name, values }) => [name, ...values].map((value) => [value, name])) as [string, string][],
  );
  const present = new Set(values.map(({ value }) => value));
  const absent = spellings.flatMap(({ values }) => values.filter((value) => !present.has(value)));
  const entries = [...values, ...absent.map((value) => ({ value, count: 0 }))]
    .map(({ value, count }): Entry => Object.assign(keysOf(value), { value, count, kept: keptAs.get(value) }))
    .filter(({ bare, kept }) => bare !== "" || kept !== undefined)
    .sort((a, b) => b.count - a.count);
  const homes = new Map([...keptAs].map(([value, name]) => [keysOf(value).bare, name]));
  return groupBy(entries, ({ kept, bare }) => (kept ?? homes.get(bare))?.concat("\0") ?? bare)
    .map((own): Core => ({ entries: own, rows: sumOf(own, ({ count }) => count), joined: [] }))
    .sort((a, b) => b.rows - a.rows);
}

/** Groups that are open come first, and among them those with the most rows. */
export function clusterNames(names: Names): Cluster[] {
  const cores = coresOf(names);
  const places = linkPlaces(names.column, cores);
  linkInitials(
    cores.filter((core) => !places.has(core)),
    cores.some(({ entries }) => entries.length > 1),
  );
  linkNear(cores);
  const apart = new Set(names.apart);
  const rowsOf = ({ members }: Cluster): number => sumOf(members, ({ count }) => count);
  return cores
    .filter((core) => !core.taken && (core.entries.length > 1 || core.joined.length > 0 || isSettled(core)))
    .map((core) => clusterOf(core, apart))
    .sort((a, b) => Number(b.open) - Number(a.open) || rowsOf(b) - rowsOf(a));
}
