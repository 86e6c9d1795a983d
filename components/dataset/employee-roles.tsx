import { type ReactNode, useState } from "react";
import { useAction, useApi } from "@/components/ui/api";
import { Button } from "@/components/ui/button";
import { Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page";
import { isNumeric } from "@/lib/present/column-kind";
import type { Role, Roles } from "@/lib/tools/employee-roles";
import type { TableProps } from "./meanings-tab";
import { datasetPath, saveMeanings } from "./save-meanings";
import { datasetText } from "./text";

const HOLDS_NUMBERS: Record<Role, boolean> = {
  name: false,
  department: false,
  salary: true,
  age: true,
  experience: true,
};

export function EmployeeRoles({ dataset, table }: TableProps): ReactNode {
  const t = useText(datasetText);
  const { run, error } = useAction();
  const [opened, setOpened] = useState(false);
  const { data } = useApi<{ guessedRoles: { table: string; roles: Roles }[] }>(`${datasetPath(dataset.id)}/meanings`);
  const guessed = data?.guessedRoles.find((guess) => guess.table === table.name)?.roles;
  const isFor =
    (role: Role) =>
    (entry: { table: string; role: Role }): boolean =>
      entry.table === table.name && entry.role === role;
  function choose(role: Role, column: string): Promise<void> {
    return saveMeanings(dataset.id, ({ roles }) => ({
      roles: [
        ...roles.filter((entry) => !isFor(role)(entry)),
        ...(column ? [{ table: table.name, column, role }] : []),
      ],
    }));
  }
  const isStaffTable =
    guessed?.salary !== undefined || dataset.meanings.roles.some((entry) => entry.table === table.name);
  if (!isStaffTable && !opened) {
    const open = (
      <Button small onClick={() => setOpened(true)}>
        {t.setRoles}
      </Button>
    );
    return dataset.owned && <Section title={t.roles} hint={t.rolesHint} actions={open} />;
  }
  return (
    <Section title={t.roles} hint={t.rolesHint}>
      <div className="grid grid-cols-2 gap-2">
        {(Object.keys(HOLDS_NUMBERS) as Role[]).map((role) => (
          <Field key={role} label={t[role]}>
            <Select
              disabled={!dataset.owned}
              className="text-ellipsis"
              value={dataset.meanings.roles.find(isFor(role))?.column ?? ""}
              onChange={({ target: { value } }) => run(() => choose(role, value))}
            >
              <option value="">{guessed && t.automatic(guessed[role])}</option>
              {table.columns
                .filter((column) => !HOLDS_NUMBERS[role] || isNumeric(column))
                .map(({ name }) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
            </Select>
          </Field>
        ))}
      </div>
      <Notice tone="error">{error}</Notice>
    </Section>
  );
}
