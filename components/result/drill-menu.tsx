import { ChevronLeft, ChevronRight, Eye, EyeOff, Split, Table2, ZoomIn } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { createContext, type ReactNode, useContext, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { useApi } from "@/components/ui/api";
import { useLocale, useText } from "@/components/ui/locale";
import { FLOATING, MenuItem } from "@/components/ui/menu";
import { unique } from "@/lib/base/lists";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { Filter, Grain, Group, Plan } from "@/lib/plan/plan";
import { byUsefulness, groupFor, type Reach } from "@/lib/plan/reach";
import { readFilters, readGroup } from "@/lib/plan/reading";
import { drillsOf, tableOf } from "@/lib/present/drill-calls";
import type { Result } from "@/lib/results/result";
import type { ToolCall } from "@/lib/tools/tool";
import type { Picked } from "./cells";
import { closerLook } from "./closer-look";
import { useOutline } from "./edit/use-outline";
import { resultText } from "./text";

const MOST_BREAKDOWNS = 200;
const COLUMNS_IN_SIGHT = 6;
const FINER: Partial<Record<Grain, Grain>> = {
  year: "month",
  quarter: "month",
  month: "day",
  week: "day",
  day: "hour",
};

/** A period can be split into shorter ones; a column that the figure fixes otherwise can't be split. */
function breakdowns(scope: Reach, keys: Filter[]): Group[] {
  const groups = byUsefulness(scope).flatMap((column): Group[] => {
    const fixed = keys.find((key) => key.column === column.name);
    if (!fixed) return [groupFor(column)];
    const grain = fixed.key?.grain && FINER[fixed.key.grain];
    return grain && (grain !== "hour" || column.type === "datetime") ? [{ column: column.name, grain }] : [];
  });
  return groups.slice(0, MOST_BREAKDOWNS);
}

/** In a wide table, the column that a figure was computed from would lie out of sight. */
function withMeasuredFirst(rows: ToolCall, { columns, column }: Picked, { tables }: DatasetDetail): ToolCall {
  const plan = rows.args as Plan;
  const names = tables.find(({ name }) => name === plan.table)?.columns.map(({ name }) => name) ?? [];
  const { fn, source = "" } = columns[column] ?? {};
  if (!fn || names.indexOf(source) < COLUMNS_IN_SIGHT) return rows;
  const calculated = plan.calculated?.map(({ name }) => name) ?? [];
  return { ...rows, args: { ...plan, select: unique([source, ...names, ...calculated]) } };
}

/** Further entries for a mark with these keys, from the page that the result is on. */
export const MoreDrills = createContext<(keys: Filter[]) => ReactNode>(() => null);

type DrillMenuProps = {
  pick: Picked;
  result: Result;
  /** Opens a call as a new result. */
  onDrill(call: ToolCall): void;
  onEdit(call: ToolCall): void;
  onClose(): void;
};

export function DrillMenu({ pick, result, onDrill, onEdit, onClose }: DrillMenuProps): ReactNode {
  const t = useText(resultText);
  const locale = useLocale();
  const { data: dataset } = useApi<DatasetDetail>(`/api/datasets/${result.datasetId}`);
  const moreDrills = useContext(MoreDrills);
  const [splitting, setSplitting] = useState(false);
  const opener = useRef(document.activeElement as HTMLElement | null);
  const scope = useOutline(result.datasetId, { table: dataset && tableOf(dataset, result), plan: result.plan }).data
    ?.reach;
  if (!dataset || !scope) return null;
  const closer = closerLook(result, pick.row, scope);
  const drills = closer ? undefined : drillsOf(result, pick, dataset);
  const { keys = [], rows, split, wholeColumns, keep, exclude } = drills ?? {};
  const { stale } = result;
  if (!rows && !exclude && !closer) return null;
  const turnPage = (
    <MenuItem
      icon={splitting ? ChevronLeft : Split}
      onSelect={(event) => {
        event.preventDefault();
        setSplitting(!splitting);
      }}
    >
      {t.breakDown}
      {!splitting && <ChevronRight aria-hidden className="ml-auto size-3.5" />}
    </MenuItem>
  );
  return createPortal(
    <DropdownMenu.Root open modal={false} onOpenChange={onClose}>
      <DropdownMenu.Trigger asChild>
        <span aria-hidden className="fixed" style={{ left: pick.at.x, top: pick.at.y }} />
      </DropdownMenu.Trigger>
      <DropdownMenu.Content
        aria-labelledby={undefined}
        aria-label={t.drill}
        align="start"
        sideOffset={6}
        collisionPadding={8}
        onCloseAutoFocus={(event) => {
          event.preventDefault();
          if (document.activeElement === document.body) opener.current?.focus({ preventScroll: true });
        }}
        className={`${FLOATING} max-h-[min(22rem,var(--radix-dropdown-menu-content-available-height))] w-60 overflow-y-auto p-1 outline-none`}
      >
        {(keys.length > 0 || stale) && (
          <DropdownMenu.Label className="wrap-anywhere mb-1 border-b px-2 pt-1 pb-1.5 text-muted text-xs">
            <span className="line-clamp-3">{readFilters(keys, scope.columns)[locale]}</span>
            {stale && <span className="text-warn">{t.drillsNewData}</span>}
          </DropdownMenu.Label>
        )}
        {!splitting && moreDrills(keys)}
        {closer && (
          <MenuItem icon={ZoomIn} onSelect={() => onDrill(closer)}>
            {t.lookCloser}
          </MenuItem>
        )}
        {!splitting && rows && (
          <MenuItem icon={Table2} onSelect={() => onDrill(withMeasuredFirst(rows, pick, dataset))}>
            {t.showRows}
          </MenuItem>
        )}
        {split && turnPage}
        {splitting &&
          split &&
          breakdowns(scope, keys)
            .filter(({ grain, bins }) => !(wholeColumns && (grain || bins)))
            .map((group) => (
              <MenuItem key={group.column} onSelect={() => onDrill(split(group))}>
                <span className="truncate pl-5.5">{readGroup(group)[locale]}</span>
              </MenuItem>
            ))}
        {!splitting && keep && (
          <MenuItem icon={Eye} onSelect={() => onEdit(keep)}>
            {t.keepOnly}
          </MenuItem>
        )}
        {!splitting && exclude && (
          <MenuItem icon={EyeOff} onSelect={() => onEdit(exclude)}>
            {t.exclude}
          </MenuItem>
        )}
      </DropdownMenu.Content>
    </DropdownMenu.Root>,
    document.body,
  );
}
