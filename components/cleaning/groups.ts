import { sumOf, unique } from "@/lib/base/lists";
import type { Cluster, Member } from "@/lib/cleaning/cluster";
import type { CleanStep } from "@/lib/plan/plan";

// Groups of spellings as the user edits them.

export type Spelling = Omit<Member, "likely"> & { on: boolean; fresh: boolean };
/** Nothing new in a group is merged until it has been `seen`. */
export type Group = { id: number; name: string; spellings: Spelling[]; seen: boolean };

export function toGroups(clusters: Cluster[], { apart = [] }: CleanStep, shown: number): Group[] {
  const left = new Set(apart);
  return clusters.map(({ name, members }, id) => {
    const wasKept = members.some(({ reason }) => reason === "kept");
    const spellings = members.map(({ likely, ...member }) => ({
      ...member,
      on: likely,
      fresh: wasKept && member.reason !== "kept" && !left.has(member.value),
    }));
    return { id, name, spellings, seen: id < shown };
  });
}

export function changed({ name, spellings, seen }: Group): Spelling[] {
  return spellings.filter(
    ({ value, on, reason }) => on && value !== name.trim() && name.trim() && (seen || reason === "kept"),
  );
}

export function rowsIn(spellings: Spelling[]): number {
  return sumOf(spellings, ({ count }) => count);
}

export function decided(groups: Group[], { apart = [] }: CleanStep): Pick<CleanStep, "spellings" | "apart"> {
  const spellings = groups
    .map((group) => ({ name: group.name.trim(), values: changed(group).map(({ value }) => value) }))
    .filter(({ values }) => values.length > 0);
  const merged = new Set(spellings.flatMap(({ name, values }) => [name, ...values]));
  const seen = groups.flatMap((group) => (group.seen ? group.spellings.map(({ value }) => value) : []));
  return { spellings, apart: unique([...apart, ...seen]).filter((value) => !merged.has(value)) };
}

/** A spelling that is left out can't go on being the group's name. */
export function toggled(group: Group, value: string): Group {
  const spellings = group.spellings.map((one) => (one.value === value ? { ...one, on: !one.on } : one));
  const isOut = spellings.some((one) => one.value === group.name && !one.on);
  return { ...group, spellings, name: (isOut && spellings.find(({ on }) => on)?.value) || group.name };
}

export function switched(group: Group, on: boolean): Group {
  return { ...group, spellings: group.spellings.map((one) => ({ ...one, on })) };
}

/** A spelling is in one group only, so it leaves any other. */
export function withSpelling(
  groups: Group[],
  id: number,
  { value, count }: Pick<Spelling, "value" | "count">,
): Group[] {
  return groups.map((group) => {
    const others = group.spellings.filter((one) => one.value !== value);
    if (group.id !== id) return others.length === group.spellings.length ? group : { ...group, spellings: others };
    return {
      ...group,
      name: group.name || value,
      spellings: [...others, { value, count, reason: "kept", on: true, fresh: false }],
    };
  });
}
