import { ListFilter, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Checkbox, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { matches, SearchBox } from "@/components/ui/search";
import { unique } from "@/lib/base/lists";
import type { BoardFilter, BoardView } from "@/lib/boards/board";
import { periodsBetween } from "./periods";
import { boardText, periodText } from "./text";

type FilterBarProps = { board: BoardView; onChange(filter: BoardFilter): Promise<void> };

export function FilterBar({ board: { filter, choices, owned }, onChange }: FilterBarProps): ReactNode {
  const t = useText(boardText);
  const [editing, setEditing] = useState<string>();
  const valuesIn = ({ categories }: BoardFilter): string[] =>
    categories.find(({ column }) => column === editing)?.values ?? [];

  function setCategory(column: string, values: string[]): Promise<void> {
    const others = filter.categories.filter((category) => category.column !== column);
    return onChange({ ...filter, categories: values.length > 0 ? [...others, { column, values }] : others });
  }

  return (
    <fieldset aria-label={t.filters} disabled={!owned} className="flex min-w-0 flex-wrap items-center gap-2">
      {(choices.dates || filter.period) && (
        <PeriodSelect
          dates={choices.dates}
          period={filter.period}
          onChange={(period) => onChange({ ...filter, period })}
        />
      )}
      {filter.categories.map(({ column, values }) => (
        <span
          key={column}
          className="flex h-8 max-w-full items-center rounded-md bg-accent-soft text-[13px] sm:max-w-96"
        >
          <button type="button" className="h-full truncate px-2.5" onClick={() => setEditing(column)}>
            <span className="text-muted">{column}:</span> <span className="font-medium">{values.join(", ")}</span>
          </button>
          {owned && <IconButton icon={X} label={t.dropFilter(column)} onClick={() => setCategory(column, [])} />}
        </span>
      ))}
      {choices.categories.length > 0 && (
        <Menu trigger={<Button icon={ListFilter}>{t.addFilter}</Button>}>
          {choices.categories.map(({ column }) => (
            <MenuItem key={column} onSelect={() => setEditing(column)}>
              {column}
            </MenuItem>
          ))}
        </Menu>
      )}
      {editing !== undefined && (
        <FormDialog
          title={t.filterBy(editing)}
          submitLabel={t.apply}
          onSubmit={(form) => setCategory(editing, form.getAll("value").map(String))}
          onClose={() => setEditing(undefined)}
        >
          <ValueList values={unique([...valuesIn(choices), ...valuesIn(filter)])} checked={valuesIn(filter)} />
        </FormDialog>
      )}
    </fieldset>
  );
}

type PeriodSelectProps = { dates?: [string, string]; period?: string; onChange(period?: string): void };

function PeriodSelect({ dates, period, onChange }: PeriodSelectProps): ReactNode {
  const t = useText(boardText);
  const names = new Map(Object.entries(useText(periodText)));
  const groups = Object.entries({ rolling: [...names.keys()], ...(dates && periodsBetween(...dates)) });
  const listed = groups.some(([, periods]) => periods.includes(period ?? ""));
  return (
    <Select aria-label={t.period} value={period ?? ""} onChange={(event) => onChange(event.target.value || undefined)}>
      <option value="">{t.allTime}</option>
      {period && !listed && <option>{period}</option>}
      {groups.map(([group, periods]) => (
        <optgroup key={group} label={t[group as "rolling" | "years" | "quarters" | "months"]}>
          {periods.map((value) => (
            <option key={value} value={value}>
              {names.get(value) ?? value}
            </option>
          ))}
        </optgroup>
      ))}
    </Select>
  );
}

const SEARCH_FROM = 10;

function ValueList({ values, checked }: { values: string[]; checked: string[] }): ReactNode {
  const t = useText(boardText);
  const [search, setSearch] = useState("");
  return (
    <>
      {values.length >= SEARCH_FROM && <SearchBox label={t.findValue} value={search} onChange={setSearch} />}
      <div className="flex max-h-72 flex-col gap-2 overflow-y-auto p-1">
        {values.map((value) => (
          // Hidden rather than left out, so that a tick outlasts a search.
          <div key={value} hidden={!matches(value, search)}>
            <Checkbox name="value" value={value} label={value} defaultChecked={checked.includes(value)} />
          </div>
        ))}
      </div>
    </>
  );
}
