import type { User } from "@/lib/accounts/access";
import type { EngineKind } from "@/lib/engines/engine";
import type { Locale } from "@/lib/present/locale";
import { type Note, toNote } from "@/lib/present/messages";
import type { StoredDataset, Table, TableSchema } from "./dataset";
import type { Meanings } from "./meanings";

/** A dataset as the API lists it. */
export type Dataset = {
  id: string;
  name: string;
  tables: TableSchema[];
  notes: Note[];
  version: number;
  engine: EngineKind;
  /** False for one that is only shared with this user. */
  owned: boolean;
};

/** One dataset in full, for its pages. */
export type DatasetDetail = Omit<Dataset, "tables"> & { tables: Table[]; meanings: Meanings };

export function toDataset(dataset: StoredDataset, user: User, locale: Locale): Dataset {
  return {
    id: dataset.id,
    name: dataset.name,
    tables: dataset.tables.map(({ name, rowCount, columns }) => ({
      name,
      rowCount,
      columns: columns.map(({ name, type, format }) => ({ name, type, format })),
    })),
    notes: dataset.notes.map((note) => toNote(note, locale)),
    version: dataset.version,
    engine: dataset.source.kind,
    owned: dataset.ownerId === user.id,
  };
}

export function toDatasetDetail(dataset: StoredDataset, user: User, locale: Locale): DatasetDetail {
  const tables = dataset.tables.map(({ name, rowCount, columns, path, facts }) => ({
    name,
    rowCount,
    columns,
    path,
    facts,
  }));
  return { ...toDataset(dataset, user, locale), tables, meanings: dataset.meanings };
}
