import { type ReactNode, useState } from "react";
import { useApi } from "@/components/ui/api";
import { Checkbox } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import { Loading, Notice } from "@/components/ui/notice";
import { matches, SearchBox } from "@/components/ui/search";
import { useDebounced } from "@/components/ui/use-debounced";
import { unique } from "@/lib/base/lists";
import type { FilterChoices, FilterValue } from "@/lib/boards/board";
import { valueText } from "@/lib/boards/filter";
import { boardText } from "./text";

const SEARCH_FROM = 10;
/** A search reads whole tables, which a warehouse may charge for. */
const PAUSE_MILLISECONDS = 500;

type Choice = FilterChoices["categories"][number];
type ValueListProps = {
  choicesPath: string;
  choice: Choice;
  ticked: FilterValue[];
  onTick(values: FilterValue[]): void;
};

export function ValueList({
  choicesPath,
  choice: { column, values, more },
  ticked,
  onTick,
}: ValueListProps): ReactNode {
  const t = useText(boardText);
  const locale = useLocale();
  const [search, setSearch] = useState("");
  const [seen, setSeen] = useState(ticked);
  const q = useDebounced(search.trim(), PAUSE_MILLISECONDS);
  const found = useApi<Choice>(more && q ? `${choicesPath}?${new URLSearchParams({ column, q })}` : null);
  const all = unique([...values, ...(found.data?.values ?? []), ...seen]);
  const shown = all.filter((value) => matches(valueText(value, locale), search));
  const waiting = more && (q !== search.trim() || found.isLoading);
  function toggle(value: FilterValue): void {
    setSeen([...seen, value]);
    onTick(all.filter((each) => ticked.includes(each) !== (each === value)));
  }
  return (
    <>
      {(more || values.length >= SEARCH_FROM) && <SearchBox label={t.findValue} value={search} onChange={setSearch} />}
      <div className="flex max-h-72 flex-col gap-2 overflow-y-auto p-1">
        {shown.map((value) => (
          <Checkbox
            key={JSON.stringify(value)}
            label={valueText(value, locale)}
            checked={ticked.includes(value)}
            onChange={() => toggle(value)}
          />
        ))}
        {waiting && <Loading />}
        {!waiting && shown.length === 0 && <p className="text-[13px] text-muted">{t.noSuchValue}</p>}
      </div>
      {more && (!q || found.data?.more) && <p className="text-muted text-xs">{t.searchForMore}</p>}
      <Notice tone="error">{found.error?.message}</Notice>
    </>
  );
}
