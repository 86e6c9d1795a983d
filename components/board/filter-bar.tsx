import { ListFilter, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { BoardView, Category, FilterChange, FilterChoices } from "@/lib/boards/board";
import { periodText, ROLLING_PERIODS, valuesText } from "@/lib/boards/filter";
import { periodsBetween } from "./periods";
import { boardText } from "./text";
import { ValueList } from "./value-list";

type FilterBarProps = { board: BoardView; onChange(change: FilterChange): Promise<void> };

export function FilterBar({ board: { id, filter, choices, owned }, onChange }: FilterBarProps): ReactNode {
  const t = useText(boardText);
  const locale = useLocale();
  const [draft, setDraft] = useState<Category>();
  const choicesPath = `/api/boards/${id}/choices`;
  const dates =
    useApi<Pick<FilterChoices, "dates">>(choices.datesMayDiffer ? choicesPath : null).data?.dates ?? choices.dates;
  const categoryIn = ({ categories }: Pick<FilterChoices, "categories">, column: string): Category =>
    categories.find((category) => category.column === column) ?? { column, values: [] };

  return (
    <fieldset aria-label={t.filters} disabled={!owned} className="flex min-w-0 flex-wrap items-center gap-2">
      {(dates || filter.period) && (
        <PeriodSelect
          dates={dates}
          fiscalStart={choices.fiscalStart}
          period={filter.period}
          onChange={(period) => onChange({ period })}
        />
      )}
      {filter.categories.map(({ column, values }) => (
        <span
          key={column}
          className="flex h-8 max-w-full items-center rounded-md bg-accent-soft text-[13px] sm:max-w-96"
        >
          <button type="button" className="h-full truncate px-2.5" onClick={() => setDraft({ column, values })}>
            <span className="text-muted">{column}:</span>{" "}
            <span className="font-medium">{valuesText(values, locale)}</span>
          </button>
          {owned && (
            <IconButton
              icon={X}
              label={t.dropFilter(column)}
              onClick={() => onChange({ category: { column, values: [] } })}
            />
          )}
        </span>
      ))}
      {choices.categories.length > 0 && (
        <Menu trigger={<Button icon={ListFilter}>{t.addFilter}</Button>}>
          {choices.categories.map(({ column }) => (
            <MenuItem key={column} onSelect={() => setDraft(categoryIn(filter, column))}>
              {column}
            </MenuItem>
          ))}
        </Menu>
      )}
      {draft && (
        <FormDialog
          title={t.filterBy(draft.column)}
          submitLabel={t.apply}
          onSubmit={() => onChange({ category: draft })}
          onClose={() => setDraft(undefined)}
        >
          <ValueList
            choicesPath={choicesPath}
            choice={categoryIn(choices, draft.column)}
            ticked={draft.values}
            onTick={(values) => setDraft({ ...draft, values })}
          />
        </FormDialog>
      )}
    </fieldset>
  );
}

type PeriodSelectProps = {
  dates?: [string, string];
  fiscalStart?: number;
  period?: string;
  onChange(period: string | null): void;
};

function PeriodSelect({ dates, fiscalStart, period, onChange }: PeriodSelectProps): ReactNode {
  const t = useText(boardText);
  const locale = useLocale();
  const rolling = [...ROLLING_PERIODS.keys()].filter((name) => fiscalStart || !name.includes("fiscal"));
  const groups = Object.entries({ rolling, ...(dates && periodsBetween(...dates, fiscalStart)) }).filter(
    ([, periods]) => periods.length > 0,
  );
  const listed = groups.some(([, periods]) => periods.includes(period ?? ""));
  const option = (value: string): ReactNode => (
    <option key={value} value={value}>
      {periodText(value, locale)}
    </option>
  );
  return (
    <Select aria-label={t.period} value={period ?? ""} onChange={(event) => onChange(event.target.value || null)}>
      <option value="">{t.allTime}</option>
      {period && !listed && option(period)}
      {groups.map(([group, periods]) => (
        <optgroup key={group} label={t[group as "rolling" | keyof ReturnType<typeof periodsBetween>]}>
          {periods.map(option)}
        </optgroup>
      ))}
    </Select>
  );
}
