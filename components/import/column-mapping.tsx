"use client";

import { ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import type { Renames } from "@/lib/ingest/recipe";
import type { Preview } from "@/lib/ingest/refresh/preview";
import { nextFileText } from "./next-file-text";

/** The columns that a new file lacks or adds. A column that was only renamed is mapped to its old name. */
export function ColumnMapping({
  preview: { unknown, missing, renames },
  onChange,
}: {
  preview: Preview;
  onChange(renames: Renames): void;
}): ReactNode {
  const t = useText(nextFileText);
  if (unknown.length + missing.length === 0) return <p className="text-[13px] text-muted">{t.sameColumns}</p>;
  const added = unknown.filter((name) => !renames.some(({ from }) => from === name));
  function map(to: string, from: string): void {
    const others = renames.filter((each) => each.to !== to && each.from !== from);
    onChange(from ? [...others, { from, to }] : others);
  }
  return (
    <div className="flex flex-col gap-2 text-[13px]">
      {missing.length > 0 && <p className="text-muted">{t.missingColumns}</p>}
      {missing.map((name) => (
        <div key={name} className="flex items-center gap-2">
          <Select
            aria-label={t.sourceOf(name)}
            className="w-1/2 sm:w-56"
            value={renames.find(({ to }) => to === name)?.from ?? ""}
            onChange={(event) => map(name, event.target.value)}
          >
            <option value="">{t.notInFile}</option>
            {unknown.map((each) => (
              <option key={each} value={each}>
                {each}
              </option>
            ))}
          </Select>
          <ArrowRight aria-hidden className="size-3.5 shrink-0 text-muted" />
          <span className="truncate font-medium">{name}</span>
        </div>
      ))}
      {added.length > 0 && <p className="wrap-anywhere text-muted">{t.newColumns(added)}</p>}
    </div>
  );
}
