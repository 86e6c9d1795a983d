import type { User } from "@/lib/accounts/access";
import { shortened } from "@/lib/base/json-size";
import type { EngineKind } from "@/lib/engines/engine";
import type { Locale } from "@/lib/present/locale";
import { type Note, render, toNote } from "@/lib/present/messages";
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
export type DatasetDetail = Omit<Dataset, "tables"> & {
  tables: Table[];
  meanings: Meanings;
  /** The saved tables and columns that the data no longer gives, and why. */
  unusable?: { table: string; column?: string; problem: string }[];
};

export function toDataset(dataset: StoredDataset, user: User, locale: Locale): Dataset {
  return {
    id: dataset.id,
    name: dataset.name,
    tables: dataset.tables.map(({ name, rowCount, columns, saved }) => ({
      name,
      rowCount,
      saved,
      columns: columns.map(({ name, type, format, saved }) => ({ name, type, format, saved })),
    })),
    notes: dataset.notes.map((note) => toNote(note, locale)),
    version: dataset.version,
    engine: dataset.source.kind,
    owned: dataset.ownerId === user.id,
  };
}

export function toDatasetDetail(dataset: StoredDataset, user: User, locale: Locale): DatasetDetail {
  const tables = dataset.tables.map(({ name, rowCount, columns, path, facts, saved }) => ({
    name,
    rowCount,
    columns: columns.map((column) => (column.type === "text" ? shortened(column) : column)),
    path,
    facts,
    saved,
  }));
  const unusable = dataset.unusable?.map((one) => ({ ...one, problem: render(one.problem, locale) }));
  return { ...toDataset(dataset, user, locale), tables, meanings: dataset.meanings, unusable };
}
