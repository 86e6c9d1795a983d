import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/dialog";
import { Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import type { Table } from "@/lib/datasets/dataset";
import { MOST_KEY_COLUMNS, sharedDates } from "@/lib/datasets/shared-columns";
import type { DatasetDetail } from "@/lib/datasets/view";
import { isTemporal } from "@/lib/present/column-kind";
import { saveMeanings } from "./save-meanings";
import { datasetText } from "./text";

type PickProps = { label: string; among: { name: string }[]; value?: string; onPick(name: string): void };

function Pick({ label, among, value = "", onPick }: PickProps): ReactNode {
  return (
    <Field label={label} className="flex-1 basis-0">
      <Select required value={value} onChange={({ target }) => onPick(target.value)}>
        <option value="" />
        {among.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </Select>
    </Field>
  );
}

/** Makes a key, of one column or several, or says which columns two tables of figures share. */
export function LinkDialog({ dataset, onClose }: { dataset: DatasetDetail; onClose(): void }): ReactNode {
  const t = { ...useText(uiText), ...useText(datasetText) };
  const { id, tables } = dataset;
  const [isKey, setIsKey] = useState(true);
  const [ends, setEnds] = useState([tables[0], tables[1] ?? tables[0]] as [Table, Table]);
  const [pairs, setPairs] = useState([{ from: "", to: "" }]);
  const [left, right] = ends;
  const pickTable = (at: number, name: string): void => {
    setEnds(ends.with(at, tables.find((table) => table.name === name) ?? left) as [Table, Table]);
    setPairs(pairs.map((pair) => ({ ...pair, [at === 0 ? "from" : "to"]: "" })));
  };

  function save(): Promise<void> {
    const [{ from, to } = { from: "", to: "" }, ...also] = pairs;
    const relation = {
      from: { table: left.name, column: from },
      to: { table: right.name, column: to },
      ...(also.length > 0 && { also }),
    };
    const on = pairs.map((pair) => {
      const here = left.columns.find(({ name }) => name === pair.from);
      const there = right.columns.find(({ name }) => name === pair.to);
      return here && there && isTemporal(here) ? sharedDates(here, there) : { left: pair.from, right: pair.to };
    });
    return saveMeanings(id, ({ relations, sideBySide }) =>
      isKey
        ? { relations: [...relations, relation] }
        : { sideBySide: [...sideBySide, { left: left.name, right: right.name, on }] },
    );
  }
  return (
    <FormDialog title={t.addRelation} submitLabel={t.add} onSubmit={save} onClose={onClose}>
      <Field label={t.linkKind} hint={isKey ? t.keyHint : t.sideBySideHint}>
        <Select value={String(isKey)} onChange={({ target }) => setIsKey(target.value === "true")}>
          <option value="true">{t.key}</option>
          {tables.length > 1 && <option value="false">{t.sideBySide}</option>}
        </Select>
      </Field>
      <div className="flex gap-2">
        <Pick label={t.thisTable} among={tables} value={left.name} onPick={(name) => pickTable(0, name)} />
        <Pick label={t.otherTable} among={tables} value={right.name} onPick={(name) => pickTable(1, name)} />
      </div>
      {pairs.map((pair, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a pair is its place, and holds no state
        <div key={at} className="flex items-end gap-2">
          <Pick
            label={t.relationFrom}
            among={left.columns}
            value={pair.from}
            onPick={(from) => setPairs(pairs.with(at, { ...pair, from }))}
          />
          <Pick
            label={isKey ? t.relationTo : t.matches}
            among={right.columns}
            value={pair.to}
            onPick={(to) => setPairs(pairs.with(at, { ...pair, to }))}
          />
          {at > 0 && <IconButton icon={X} label={t.dropPair} onClick={() => setPairs(pairs.toSpliced(at, 1))} />}
        </div>
      ))}
      {pairs.length < MOST_KEY_COLUMNS && (
        <Button
          small
          look="quiet"
          icon={Plus}
          className="self-start"
          onClick={() => setPairs([...pairs, { from: "", to: "" }])}
        >
          {t.addPair}
        </Button>
      )}
    </FormDialog>
  );
}
