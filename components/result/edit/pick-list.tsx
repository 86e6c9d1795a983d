import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { useLocale, useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { matches, SearchBox } from "@/components/ui/search";
import { uiText } from "@/components/ui/text";
import { useDebounced } from "@/components/ui/use-debounced";
import type { ReachedColumn } from "@/lib/plan/reach";
import { formatCell } from "@/lib/present/format";
import type { ColumnValues } from "@/lib/query/column-values";
import type { Option, Scalar } from "./controls";
import { editText } from "./text";

type Picking<Value> = { label: string; picked: Value[]; onChange(picked: Value[]): void };

type PickListProps<Value> = Picking<Value> & {
  options: (Option<Value> & { count?: number })[];
  optional?: boolean;
  onSearch?(text: string): void;
  /** Said under the list. */
  status?: string;
};

/** A searchable list of checkboxes. */
export function PickList<Value extends Scalar>(props: PickListProps<Value>): ReactNode {
  const { label, options, picked, optional, status, onChange, onSearch } = props;
  const t = useText(editText);
  const [search, setSearch] = useState("");
  const shown = options.filter((option) => matches(option.label, search));
  const footnote = status ?? (shown.length === 0 && t.noMatch);
  return (
    <fieldset aria-label={label} className="flex min-w-0 flex-col gap-1">
      <SearchBox
        label={t.search}
        value={search}
        ref={(input) => input?.setCustomValidity(picked.length > 0 || optional ? "" : t.pickOne)}
        onChange={(text) => {
          setSearch(text);
          onSearch?.(text.trim());
        }}
      />
      <div className="max-h-44 overflow-y-auto">
        {shown.map(({ value, label: text, count }) => (
          <label
            key={String(value)}
            className="flex h-7 cursor-pointer items-center gap-2 rounded px-1.5 hover:bg-sunken"
          >
            <input
              type="checkbox"
              className="size-3.5 shrink-0 accent-accent"
              checked={picked.includes(value)}
              onChange={({ target }) =>
                onChange(target.checked ? [...picked, value] : picked.filter((other) => other !== value))
              }
            />
            <span className="flex-1 truncate" title={text}>
              {text}
            </span>
            <span aria-hidden className="text-muted text-xs tabular-nums">
              {count?.toLocaleString("en")}
            </span>
          </label>
        ))}
      </div>
      {footnote && <p className="px-1.5 text-muted text-xs">{footnote}</p>}
    </fieldset>
  );
}

/** Picks among a stored column's values, commonest first. The server searches those that it didn't send. */
export function ValuePicker({
  datasetId,
  column,
  ...picking
}: Picking<Scalar> & { datasetId: string; column: ReachedColumn }): ReactNode {
  const t = { ...useText(editText), ...useText(uiText) };
  const locale = useLocale();
  const [search, setSearch] = useState("");
  const query = new URLSearchParams({ ...column.origin, q: useDebounced(search) });
  const { data, error, isLoading } = useApi<ColumnValues>(
    column.origin ? `/api/datasets/${datasetId}/values?${query}` : null,
  );
  const found: ColumnValues["values"] =
    data?.values ?? (column.type === "boolean" ? [{ value: true }, { value: false }] : []);
  const unlisted = picking.picked.filter((value) => !found.some((other) => other.value === value));
  // A computed column has no list, and only part of a warehouse table is searched, so what was typed may still be a value. Running the filter checks it.
  const typed =
    (data?.more || !column.origin) && search && found.length === 0 && !unlisted.includes(search) ? [search] : [];
  const options = [...[...unlisted, ...typed].map((value) => ({ value })), ...found].map((option) => ({
    ...option,
    label: typeof option.value === "number" ? String(option.value) : formatCell(option.value, column, locale),
  }));
  const more = column.origin ? (data?.more ? t.moreValues : undefined) : t.typeValue;
  return (
    <>
      <PickList {...picking} options={options} onSearch={setSearch} status={isLoading ? t.loading : more} />
      <Notice tone="error">{error?.message}</Notice>
    </>
  );
}
