import { ChevronLeft, ChevronRight, ChevronsLeft, ChevronsRight } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { resultText } from "../text";
import { MOST_UNPAGED_ROWS, PAGE_SIZES, type Page } from "./use-page";

export function Pager({ page }: { page: Page }): ReactNode {
  const t = useText(resultText);
  const { offset, size, rowCount, reachable, goTo, resize } = page;
  if (rowCount <= MOST_UNPAGED_ROWS) return <span className="px-1.5">{t.rowCount(rowCount)}</span>;
  const last = Math.floor((reachable - 1) / size) * size;
  const turn = (to: number): { disabled: boolean; onClick(): void } => ({
    disabled: to === offset || to < 0 || to > last,
    onClick: () => goTo(to),
  });
  return (
    <div className="flex items-center">
      <IconButton icon={ChevronsLeft} label={t.firstPage} {...turn(0)} />
      <IconButton icon={ChevronLeft} label={t.previousPage} {...turn(offset - size)} />
      <span aria-live="polite" className="whitespace-nowrap px-1 tabular-nums">
        {t.rowRange(offset + 1, Math.min(offset + size, rowCount), rowCount)}
      </span>
      <IconButton icon={ChevronRight} label={t.nextPage} {...turn(offset + size)} />
      <IconButton icon={ChevronsRight} label={t.lastPage} {...turn(last)} />
      <select
        aria-label={t.pageSize}
        value={size}
        onChange={(event) => resize(Number(event.target.value))}
        className="@lg:block hidden h-7 cursor-pointer rounded-md bg-surface px-1 hover:bg-sunken"
      >
        {PAGE_SIZES.map((option) => (
          <option key={option} value={option}>
            {t.perPage(option)}
          </option>
        ))}
      </select>
    </div>
  );
}
