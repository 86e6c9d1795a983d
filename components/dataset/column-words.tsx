import { type ReactNode, useState } from "react";
import { useText } from "@/components/ui/locale";
import { Section } from "@/components/ui/page";
import { matches, SearchBox } from "@/components/ui/search";
import type { ColumnRef, Synonym } from "@/lib/datasets/meanings";
import { EntryList } from "./entry-list";
import type { TableProps } from "./meanings-tab";
import { saveMeanings, without } from "./save-meanings";
import { SavedInput } from "./saved-input";
import { datasetText } from "./text";

const SEARCH_FROM = 12;
const ROW = "grid items-start gap-x-2 gap-y-1 sm:grid-cols-[minmax(0,2fr)_minmax(0,4fr)_minmax(0,3fr)]";

function ColumnRow({ dataset, table, column }: TableProps & { column: string }): ReactNode {
  const t = useText(datasetText);
  const ref = { table: table.name, column };
  const isOfColumn = (entry: ColumnRef): boolean => entry.table === table.name && entry.column === column;
  const namesColumn = (synonym: Synonym): boolean => isOfColumn(synonym) && synonym.value === undefined;

  function describe(text: string): Promise<void> {
    return saveMeanings(dataset.id, ({ descriptions }) => ({
      descriptions: [...descriptions.filter((entry) => !isOfColumn(entry)), ...(text ? [{ ...ref, text }] : [])],
    }));
  }
  function name(text: string): Promise<void> {
    const words = new Set(text.split(/[,，、;；]/).map((word) => word.trim()));
    words.delete("");
    return saveMeanings(dataset.id, ({ synonyms }) => ({
      synonyms: [...synonyms.filter((old) => !namesColumn(old)), ...[...words].map((word) => ({ ...ref, word }))],
    }));
  }
  const { descriptions, synonyms } = dataset.meanings;
  return (
    <li className={ROW}>
      <span className="wrap-anywhere pt-1.5 font-medium text-[13px]">{column}</span>
      <SavedInput
        label={t.descriptionOf(column)}
        placeholder={t.describeIt}
        stored={descriptions.find(isOfColumn)?.text ?? ""}
        editable={dataset.owned}
        onSave={describe}
      />
      <SavedInput
        label={t.synonymsOf(column)}
        placeholder={t.nameIt}
        stored={synonyms
          .filter(namesColumn)
          .map(({ word }) => word)
          .join(", ")}
        editable={dataset.owned}
        onSave={name}
      />
    </li>
  );
}

/** Descriptions and synonyms of a table's columns, and the words that were picked for its values in chats. */
export function ColumnWords({ dataset, table }: TableProps): ReactNode {
  const t = useText(datasetText);
  const [search, setSearch] = useState("");
  const columns = table.columns.filter(({ name }) => matches(name, search));
  const valueWords = dataset.meanings.synonyms.filter(
    (entry) => entry.table === table.name && entry.value !== undefined,
  );
  const finder = table.columns.length > SEARCH_FROM && (
    <SearchBox label={t.findColumn} value={search} onChange={setSearch} />
  );
  return (
    <Section title={t.columns} hint={t.columnsHint} actions={finder}>
      <div aria-hidden className={`${ROW} -mb-1 font-medium text-muted text-xs max-sm:hidden`}>
        <span>{t.column}</span>
        <span>{t.description}</span>
        <span>{t.synonyms}</span>
      </div>
      <ul className="flex flex-col gap-1.5">
        {columns.map(({ name }) => (
          <ColumnRow key={name} dataset={dataset} table={table} column={name} />
        ))}
      </ul>
      {columns.length === 0 && <p className="text-[13px] text-muted">{t.noColumn}</p>}
      {valueWords.length > 0 && <h3 className="mt-1 font-medium text-muted text-xs">{t.valueWords}</h3>}
      <EntryList
        editable={dataset.owned}
        entries={valueWords.map((entry) => {
          const name = t.valueWord(entry.word, entry.column, entry.value ?? "");
          const remove = (): Promise<void> =>
            saveMeanings(dataset.id, ({ synonyms }) => ({ synonyms: without(synonyms, entry) }));
          return { name, content: name, remove };
        })}
      />
    </Section>
  );
}
