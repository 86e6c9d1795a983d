import clsx from "clsx";
import { ArrowUpToLine, Check, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { SearchBox } from "@/components/ui/search";
import { useDebounced } from "@/components/ui/use-debounced";
import { count } from "@/lib/present/counts";
import type { ColumnValues } from "@/lib/query/column-values";
import { changed, type Group, rowsIn, type Spelling, switched, toggled } from "./groups";
import { cleaningText } from "./text";

const MOST_SUGGESTED = 8;

export type ColumnRef = { datasetId: string; table: string; column: string };
type Adding = { column: ColumnRef; onAdd(spelling: Pick<Spelling, "value" | "count">): void };

function SpellingPicker({ column: { datasetId, ...column }, taken, onAdd }: Adding & { taken: string[] }): ReactNode {
  const t = useText(cleaningText);
  const [search, setSearch] = useState("");
  const query = new URLSearchParams({ ...column, q: useDebounced(search) });
  const { data } = useApi<ColumnValues>(`/api/datasets/${datasetId}/values?${query}`, { keepPreviousData: true });
  const values = (data?.values ?? []).filter(({ value }) => !taken.includes(String(value))).slice(0, MOST_SUGGESTED);
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <SearchBox label={t.addSpelling} value={search} onChange={setSearch} ref={focus} />
      {values.map(({ value, count: rows = 0 }) => (
        <Button key={String(value)} small icon={Plus} onClick={() => onAdd({ value: String(value), count: rows })}>
          {String(value)}
        </Button>
      ))}
    </div>
  );
}

function focus(input: HTMLInputElement | null): void {
  input?.focus();
}

type PillProps = { spelling: Spelling; isName: boolean; onToggle(): void; onName(): void };

function Pill({ spelling: { value, count: rows, reason, on, fresh }, isName, onToggle, onName }: PillProps): ReactNode {
  const t = useText(cleaningText);
  const why = [fresh && t.isNew, t.reason(reason)].filter(Boolean).join(" · ");
  return (
    <li
      className={clsx(
        "group flex max-w-full items-center rounded-md border text-xs",
        on ? "border-transparent bg-accent-soft" : "border-dashed text-muted",
      )}
    >
      <button
        type="button"
        aria-pressed={on}
        onClick={onToggle}
        className="flex min-h-7 min-w-0 items-center gap-1.5 px-2 text-left"
      >
        {on ? (
          <Check aria-hidden className="size-3 shrink-0 text-accent" />
        ) : (
          <Plus aria-hidden className="size-3 shrink-0" />
        )}
        <span className={clsx("wrap-anywhere whitespace-pre-wrap", isName && "font-semibold")}>{value}</span>
        <span className="text-muted tabular-nums">{count(rows)}</span>
        {why && <span className="shrink-0 rounded bg-warn-soft px-1 text-warn">{why}</span>}
      </button>
      {on && !isName && (
        <button
          type="button"
          aria-label={t.nameBy(value)}
          title={t.nameBy(value)}
          onClick={onName}
          className="-ml-1 grid size-6 shrink-0 place-items-center text-muted opacity-50 hover:text-accent focus-visible:opacity-100 group-hover:opacity-100"
        >
          <ArrowUpToLine aria-hidden className="size-3" />
        </button>
      )}
    </li>
  );
}

export function SpellingGroup({
  group,
  onChange,
  ...adding
}: Adding & { group: Group; onChange(group: Group): void }): ReactNode {
  const t = useText(cleaningText);
  const { name, spellings } = group;
  const [picking, setPicking] = useState(spellings.length === 0);
  const [firstName] = useState(name || t.newGroup);
  const merges = changed(group).length > 0;
  return (
    <li className="flex flex-col gap-2 border-t p-3 first:border-t-0">
      <div className="flex items-center gap-2">
        <input
          type="checkbox"
          aria-label={t.mergeGroup(firstName)}
          checked={merges}
          onChange={({ target }) => onChange(switched(group, target.checked))}
          className="size-4 shrink-0 accent-accent"
        />
        <Input
          aria-label={t.groupName(firstName)}
          value={name}
          maxLength={200}
          onChange={({ target }) => onChange({ ...group, name: target.value })}
          className={clsx("w-72 font-medium", !merges && "text-muted")}
        />
        <span className="ml-auto shrink-0 text-muted text-xs tabular-nums">
          {t.rowCount(rowsIn(spellings.filter(({ on }) => on)))}
        </span>
      </div>
      <div className="flex flex-col gap-2 pl-6">
        <ul className="flex flex-wrap gap-1.5">
          {spellings.map((one) => (
            <Pill
              key={one.value}
              spelling={one}
              isName={one.value === name}
              onToggle={() => onChange(toggled(group, one.value))}
              onName={() => onChange({ ...group, name: one.value })}
            />
          ))}
          <li>
            <Button small look="quiet" icon={Plus} aria-expanded={picking} onClick={() => setPicking(!picking)}>
              {t.addSpelling}
            </Button>
          </li>
        </ul>
        {picking && <SpellingPicker {...adding} taken={spellings.map(({ value }) => value)} />}
      </div>
    </li>
  );
}
