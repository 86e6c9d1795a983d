import { type ReactNode, useState } from "react";
import { Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import type { Table } from "@/lib/datasets/dataset";
import type { DatasetDetail } from "@/lib/datasets/view";
import { isTemporal } from "@/lib/present/column-kind";
import { ColumnWords } from "./column-words";
import { DefaultFilter } from "./default-filter";
import { EmployeeRoles } from "./employee-roles";
import { FiscalYear } from "./fiscal-year";
import { Metrics } from "./metrics";
import { Relations } from "./relations";
import { RowFactsSection } from "./row-facts";
import { SavedColumns } from "./saved-columns";
import { SavedTables } from "./saved-tables";
import { datasetText } from "./text";
import { VerifiedQuestions } from "./verified-questions";

export type TableProps = { dataset: DatasetDetail; table: Table };

export function MeaningsTab({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const t = useText(datasetText);
  const [chosen, setChosen] = useState<string>();
  const table = dataset.tables.find(({ name }) => name === chosen) ?? dataset.tables[0];
  if (!table) return null;
  return (
    <>
      <Relations dataset={dataset} />
      {dataset.tables.length > 1 && (
        <Field label={t.table} className="w-60">
          <Select value={table.name} onChange={(event) => setChosen(event.target.value)}>
            {dataset.tables.map(({ name }) => (
              <option key={name} value={name}>
                {name}
              </option>
            ))}
          </Select>
        </Field>
      )}
      <div key={table.name} className="grid items-start gap-4 xl:grid-cols-[minmax(0,1fr)_22rem]">
        <ColumnWords dataset={dataset} table={table} />
        <div className="flex min-w-0 flex-col gap-4 max-xl:order-first">
          <RowFactsSection dataset={dataset} table={table} />
          <SavedColumns dataset={dataset} table={table} />
          <Metrics dataset={dataset} table={table} />
          <DefaultFilter dataset={dataset} table={table} />
          <SavedTables dataset={dataset} />
          {dataset.tables.some(({ columns }) => columns.some(isTemporal)) && <FiscalYear dataset={dataset} />}
          <VerifiedQuestions dataset={dataset} />
          <EmployeeRoles dataset={dataset} table={table} />
        </div>
      </div>
    </>
  );
}
