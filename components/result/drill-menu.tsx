import { ChevronLeft, ChevronRight, Eye, EyeOff, Split, Table2, ZoomIn } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import { createContext, type ReactNode, useContext, useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import useSWR from "swr";
import { type ApiError, api } from "@/components/ui/api";
import { useText } from "@/components/ui/locale";
import { FLOATING, MenuItem } from "@/components/ui/menu";
import type { Filter } from "@/lib/plan/plan";
import type { Result } from "@/lib/results/result";
import type { Drills } from "@/lib/tools/drill/drills";
import type { ToolCall } from "@/lib/tools/tool";
import type { Picked } from "./cells";
import { resultText } from "./text";

const SLOW_MS = 400;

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
  const { row, column, identity } = pick;
  const { data: drills, error } = useSWR<Drills, ApiError>(
    [`/api/results/${result.id}/drills`, { row, column, identity, keys: pick.keys }],
    ([path, figure]: [string, object]) => api<Drills>(path, "POST", figure),
    { revalidateOnFocus: false, shouldRetryOnError: false },
  );
  const moreDrills = useContext(MoreDrills);
  const [splitting, setSplitting] = useState(false);
  const opener = useRef(document.activeElement as HTMLElement | null);
  // Most answers come at once, and a menu that is drawn whole takes the keyboard's focus properly.
  const [isSlow, setIsSlow] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsSlow(true), SLOW_MS);
    return () => clearTimeout(timer);
  }, []);
  const { keys = [], where, rows = [], splits = [], closer, keep, exclude } = drills ?? {};
  const { stale } = result;
  if (!drills && !error && !isSlow) return null;
  const isEmpty = rows.length + splits.length === 0 && !closer && !exclude;
  const status = error?.message ?? (drills ? isEmpty && t.noDrills : t.findingRows);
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
        className={`${FLOATING} max-h-[min(22rem,var(--radix-dropdown-menu-content-available-height))] w-max min-w-60 max-w-[min(22rem,90vw)] overflow-y-auto p-1 outline-none`}
      >
        {(keys.length > 0 || stale) && (
          <DropdownMenu.Label className="wrap-anywhere mb-1 border-b px-2 pt-1 pb-1.5 text-muted text-xs">
            <span className="line-clamp-3">{where}</span>
            {stale && <span className="text-warn">{t.drillsNewData}</span>}
          </DropdownMenu.Label>
        )}
        {status && (
          <DropdownMenu.Item disabled className="px-2 py-1.5 text-muted text-xs">
            {status}
          </DropdownMenu.Item>
        )}
        {!splitting && moreDrills(keys)}
        {closer && (
          <MenuItem icon={ZoomIn} onSelect={() => onDrill(closer)}>
            {t.lookCloser}
          </MenuItem>
        )}
        {!splitting &&
          rows.map(({ label, call }) => (
            <MenuItem key={JSON.stringify(call)} icon={Table2} onSelect={() => onDrill(call)}>
              <span className="truncate">{rows.length > 1 ? t.rowsOf(label) : t.showRows}</span>
            </MenuItem>
          ))}
        {splits.length > 0 && turnPage}
        {splitting &&
          splits.map(({ label, call }) => (
            <MenuItem key={label} onSelect={() => onDrill(call)}>
              <span className="truncate pl-5.5">{label}</span>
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
