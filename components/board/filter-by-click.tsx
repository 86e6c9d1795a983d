import { ListFilter } from "lucide-react";
import type { ReactNode } from "react";
import { useLocale, useText } from "@/components/ui/locale";
import { MenuItem } from "@/components/ui/menu";
import type { FilterChange, FilterChoices } from "@/lib/boards/board";
import { valueText } from "@/lib/boards/filter";
import type { Filter } from "@/lib/plan/plan";
import { formatCell } from "@/lib/present/format";
import { periodOf } from "./periods";
import { boardText } from "./text";

type FilterByClickProps = { keys: Filter[]; choices: FilterChoices; onFilter(change: FilterChange): void };

/** Entries of a clicked mark's menu: one for each of its keys that the board's filter can hold. */
export function FilterByClick({ keys, choices, onFilter }: FilterByClickProps): ReactNode {
  const t = useText(boardText);
  const locale = useLocale();
  function offer({
    column,
    value,
    key: { grain, fiscalStart } = {},
  }: Filter): [label: string, FilterChange] | undefined {
    if (value === undefined || typeof value === "number") return undefined;
    const period = grain && periodOf(String(value), grain, fiscalStart);
    if (period) return [formatCell(value, { type: "date", grain, fiscalStart }, locale), { period }];
    if (!choices.categories.some((category) => category.column === column)) return undefined;
    return [valueText(value, locale), { category: { column, values: [value] } }];
  }
  return keys.map((key) => {
    const [label = "", change] = offer(key) ?? [];
    return (
      change && (
        <MenuItem key={key.column + label} icon={ListFilter} onSelect={() => onFilter(change)}>
          <span className="truncate">{t.filterBoardTo(label)}</span>
        </MenuItem>
      )
    );
  });
}
