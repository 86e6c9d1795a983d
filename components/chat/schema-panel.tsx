import { Calendar, Clock, Hash, type LucideIcon, Sigma, ToggleLeft, Type } from "lucide-react";
import Link from "next/link";
import { memo, type ReactNode, useState } from "react";
import { shellText } from "@/components/shell/text";
import { buttonClass } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import { matches, SearchBox } from "@/components/ui/search";
import type { Column } from "@/lib/datasets/dataset";
import type { DatasetDetail } from "@/lib/datasets/view";
import type { ColumnType } from "@/lib/engines/engine";
import { formatCell } from "@/lib/present/format";
import { chatText } from "./text";

const ICONS: Record<ColumnType, LucideIcon> = {
  integer: Hash,
  number: Hash,
  text: Type,
  boolean: ToggleLeft,
  date: Calendar,
  datetime: Clock,
};
const SEARCH_FROM = 16;
const MOST_LISTED = 100;

type SchemaPanelProps = { dataset: DatasetDetail; onColumn(name: string): void };

/** Memoised, so that a streaming answer doesn't redraw it. */
export const SchemaPanel = memo(function SchemaPanel({ dataset, onColumn }: SchemaPanelProps): ReactNode {
  const { id, tables, meanings, engine } = dataset;
  const t = { ...useText(shellText), ...useText(chatText) };
  const locale = useLocale();
  const [search, setSearch] = useState("");

  function contents(column: Column): string {
    const { min, max, values, complete, distinct } = column.profile;
    const show = (cell: typeof min): string => formatCell(cell, column, locale);
    if (column.type !== "text" && column.type !== "boolean") return `${show(min)} – ${show(max)}`;
    if (!complete) return t.distinct(distinct);
    return values
      .slice(0, 8)
      .map(({ value }) => show(value))
      .join(locale === "zh" ? "、" : ", ");
  }

  return (
    <div className="flex flex-col gap-2">
      {tables.flatMap(({ columns }) => columns).length >= SEARCH_FROM && (
        <SearchBox label={t.findColumn} value={search} onChange={setSearch} />
      )}
      {tables.map((table) => {
        const found = table.columns.filter(({ name }) => matches(name, search));
        const described = meanings.descriptions.filter((description) => description.table === table.name);
        return (
          <section key={table.name}>
            <h2 className="flex h-8 items-center justify-between gap-2 px-2 text-xs">
              <span className="truncate font-semibold">{table.name}</span>
              <span className="shrink-0 text-muted">{t.rows(table.rowCount, engine !== "duckdb")}</span>
            </h2>
            {found.slice(0, MOST_LISTED).map((column) => (
              <Entry
                key={column.name}
                icon={ICONS[column.type]}
                kind={t[column.type]}
                name={column.name}
                detail={
                  column.profile.sampled && !(column.computed && column.profile.complete)
                    ? t.inSample(contents(column))
                    : contents(column)
                }
                description={described.find((description) => description.column === column.name)?.text}
                onPick={onColumn}
              />
            ))}
            {found.length > MOST_LISTED && (
              <p className="px-2 py-1 text-muted text-xs">{t.moreColumns(found.length - MOST_LISTED)}</p>
            )}
          </section>
        );
      })}
      {meanings.metrics.length > 0 && (
        <section>
          <h2 className="flex h-8 items-center px-2 font-semibold text-xs">{t.metrics}</h2>
          {meanings.metrics.map(({ name }) => (
            <Entry key={name} icon={Sigma} kind={t.number} name={name} onPick={onColumn} />
          ))}
        </section>
      )}
      <Link href={`/datasets/${id}`} prefetch={false} className={buttonClass("plain", true)}>
        {t.datasetPage}
      </Link>
    </div>
  );
});

type EntryProps = {
  icon: LucideIcon;
  kind: string;
  name: string;
  detail?: string;
  description?: string;
  onPick(name: string): void;
};

function Entry({ icon: Icon, kind, name, detail, description, onPick }: EntryProps): ReactNode {
  return (
    <button
      type="button"
      title={[`${name} (${kind})`, description, detail].filter(Boolean).join("\n")}
      onClick={() => onPick(name)}
      className="flex w-full gap-2 rounded-md px-2 py-1 text-left hover:bg-sunken"
    >
      <Icon aria-hidden className="mt-0.75 size-3.5 shrink-0 text-muted" />
      <span className="min-w-0">
        <span className="block truncate text-[13px]">{name}</span>
        <span className="block truncate text-[11px] text-muted">{detail}</span>
      </span>
    </button>
  );
}
