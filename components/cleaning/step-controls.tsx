import { type ReactNode, useState } from "react";
import { Checkbox, Field, Input, TextArea } from "@/components/ui/field";
import type { ColumnSchema } from "@/lib/datasets/dataset";

type Changing<Value> = { label: string; hint?: string; value: Value; onChange(value: Value): void };

export function Words({
  value,
  onChange,
  wide,
  ...field
}: Changing<string | undefined> & { wide?: boolean }): ReactNode {
  return (
    <Field {...field} className={wide ? "flex-1 basis-72" : undefined}>
      <Input value={value ?? ""} spellCheck={false} onChange={({ target }) => onChange(target.value || undefined)} />
    </Field>
  );
}

export function Lines({ value, onChange, ...field }: Changing<string[]>): ReactNode {
  const [text, setText] = useState(value.join("\n"));
  return (
    <Field {...field}>
      <TextArea
        rows={3}
        value={text}
        onChange={({ target }) => {
          setText(target.value);
          onChange(target.value.split("\n").flatMap((line) => line.trim() || []));
        }}
      />
    </Field>
  );
}

export function Ticks({
  label,
  hint,
  value,
  columns,
  onChange,
}: Changing<string[]> & { columns: ColumnSchema[] }): ReactNode {
  return (
    <fieldset className="flex min-w-0 basis-full flex-col gap-1">
      <legend className="mb-1 font-medium text-muted text-xs">{label}</legend>
      <div className="flex max-h-32 flex-wrap gap-x-4 gap-y-1 overflow-y-auto">
        {columns.map(({ name }) => (
          <Checkbox
            key={name}
            label={name}
            checked={value.includes(name)}
            onChange={({ target }) => onChange(target.checked ? [...value, name] : value.filter((one) => one !== name))}
          />
        ))}
      </div>
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </fieldset>
  );
}
