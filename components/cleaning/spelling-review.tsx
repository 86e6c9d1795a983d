import { Plus } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { matches, SearchBox } from "@/components/ui/search";
import type { Review } from "@/lib/cleaning/preview";
import type { CleanStep } from "@/lib/plan/plan";
import { changed, decided, type Group, rowsIn, switched, toGroups, withSpelling } from "./groups";
import { type ColumnRef, SpellingGroup } from "./spelling-group";
import { cleaningText } from "./text";

const PAGE = 50;
const FEW_GROUPS = 5;

type Props = { column: ColumnRef; review: Review; step: CleanStep; onChange(step: CleanStep): void };

export function SpellingReview({ column, review, step, onChange }: Props): ReactNode {
  const t = useText(cleaningText);
  const [groups, setGroups] = useState(() => toGroups(review.clusters, step, PAGE));
  const [earlier] = useState(step);
  const [search, setSearch] = useState("");
  const report = useEffectEvent((now: Group[]) => onChange({ ...step, ...decided(now, earlier) }));
  useEffect(() => report(groups), [groups]);

  const isFound = ({ name, spellings }: Group): boolean =>
    [name, ...spellings.map(({ value }) => value)].some((one) => matches(one, search));
  const found = search ? groups.filter(isFound) : groups;
  const [shown, waiting] = [found.filter(({ seen }) => seen), found.filter(({ seen }) => !seen)];
  const each = (some: Group[], change: (group: Group) => Group): void =>
    setGroups(groups.map((group) => (some.includes(group) ? change(group) : group)));
  const merging = groups.map(changed).filter((spellings) => spellings.length > 0);
  function addGroup(): void {
    setSearch("");
    setGroups([{ id: groups.length, name: "", spellings: [], seen: true }, ...groups]);
  }
  return (
    <div className="flex flex-col gap-2">
      <p className="text-[13px] text-muted">{groups.length > 0 ? t.reviewHint : t.noClusters}</p>
      <div className="flex flex-wrap items-center gap-1.5">
        <p role="status" className="mr-auto font-medium text-[13px]">
          {t.reviewCount(merging.length, rowsIn(merging.flat()))}
        </p>
        {groups.length > FEW_GROUPS && <SearchBox label={t.findSpelling} value={search} onChange={setSearch} />}
        {[true, false].map(
          (on) =>
            groups.length > 1 && (
              <Button key={String(on)} small look="quiet" onClick={() => each(shown, (group) => switched(group, on))}>
                {on ? t.all : t.none}
              </Button>
            ),
        )}
        <Button small icon={Plus} onClick={addGroup}>
          {t.newGroup}
        </Button>
      </div>
      <ul aria-label={t.op("merge")} className="max-h-[44dvh] overflow-y-auto rounded-lg border empty:hidden">
        {shown.map((group) => (
          <SpellingGroup
            key={group.id}
            group={group}
            column={column}
            onChange={(next) => each([group], () => next)}
            onAdd={(spelling) => setGroups(withSpelling(groups, group.id, spelling))}
          />
        ))}
        {waiting.length > 0 && (
          <li className="border-t p-2 text-center first:border-t-0">
            <Button small onClick={() => each(waiting.slice(0, PAGE), (group) => ({ ...group, seen: true }))}>
              {t.moreGroups(waiting.length)}
            </Button>
          </li>
        )}
      </ul>
      <Notice>{review.more > 0 && waiting.length === 0 && t.laterGroups(review.more)}</Notice>
    </div>
  );
}
