import { type ReactNode, useState } from "react";
import { Field, Input, Select } from "@/components/ui/field";
import { OPERATORS, type Op } from "@/lib/plan/operators";
import type { Filter, Group } from "@/lib/plan/plan";
import type { Reach } from "@/lib/plan/reach";
import { fromPair, grainName } from "@/lib/plan/words";
import type { Locale } from "@/lib/present/locale";
import { editText } from "./text";

export type Scalar = NonNullable<Filter["value"]>;
export type EditorProps<Value> = { scope: Reach; value: Value; onChange(value: Value): void };
export type Option<Value> = { value: Value; label: string };

export function optionsOf<Key extends string>(
  words: Record<Key, string>,
  keys = Object.keys(words) as Key[],
): Option<Key>[] {
  return keys.map((value) => ({ value, label: words[value] }));
}

export function grainOptions<Grain extends NonNullable<Group["grain"]>>(
  grains: readonly Grain[],
  locale: Locale,
): Option<Grain>[] {
  return grains.map((value) => ({
    value,
    label: grainName(value)[locale].replace(/^./, (first) => first.toUpperCase()),
  }));
}

export function opOptions<Some extends Op>(ops: readonly Some[], locale: Locale, time = false): Option<Some>[] {
  return ops.map((value) => {
    const { words, timeWords, kind, values } = OPERATORS[value];
    const label = fromPair((time && timeWords) || words)[locale];
    return { value, label: kind === "equality" && values === "many" ? editText.several(label)[locale] : label };
  });
}

export function nameOptions(named: { name: string }[]): Option<string>[] {
  return named.map(({ name }) => ({ value: name, label: name }));
}

type ChoiceProps<Value> = { label: string; value: Value; options: Option<Value>[]; onChange(value: Value): void };

/** A value that is not among the options is still shown, so that opening an editor never changes what it edits. */
export function Choice<Value>({ label, value, options, onChange }: ChoiceProps<Value>): ReactNode {
  const same = (option: Option<Value>): boolean => JSON.stringify(option.value) === JSON.stringify(value);
  const all = options.some(same)
    ? options
    : [{ value, label: typeof value === "object" ? "" : String(value ?? "") }, ...options];
  return (
    <Field label={label} className="flex-1">
      <Select
        aria-label={label}
        value={all.findIndex(same)}
        onChange={({ target }) => onChange(all[target.selectedIndex]?.value as Value)}
      >
        {all.map((option, at) => (
          <option key={JSON.stringify([option.value])} value={at}>
            {option.label}
          </option>
        ))}
      </Select>
    </Field>
  );
}

type TextProps = {
  label: string;
  value?: Scalar;
  hint?: string;
  placeholder?: string;
  optional?: boolean;
  onChange(value: string): void;
};

export function TextField({ label, value = "", hint, placeholder, optional, onChange }: TextProps): ReactNode {
  return (
    <Field label={label} hint={hint} className="flex-1">
      <Input
        required={!optional}
        value={String(value)}
        placeholder={placeholder}
        onChange={({ target }) => onChange(target.value)}
      />
    </Field>
  );
}

type NumberProps = {
  label: string;
  value?: Scalar;
  /** A fraction is typed as a percentage. */
  percent?: boolean;
  /** Only whole numbers from 1. */
  count?: boolean;
  max?: number;
  /** `digits` is the same number as typed, for one too long for a double. */
  onChange(value: number, digits: string): void;
};

const tidy = (value: number): number => Number(value.toPrecision(15));

export function NumberField({ label, value = "", percent, count, max, onChange }: NumberProps): ReactNode {
  const [text, setText] = useState(
    percent && typeof value === "number" ? String(tidy(value * 100)) : String(value).replace(/[,%]/g, ""),
  );
  function change(typed: string): void {
    setText(typed);
    onChange(percent ? tidy(Number(typed) / 100) : Number(typed), typed);
  }
  return (
    <Field label={percent ? `${label} (%)` : label} className="flex-1">
      <Input
        required
        type="number"
        step={count ? 1 : "any"}
        min={count ? 1 : undefined}
        max={max}
        value={text}
        onChange={({ target }) => change(target.value)}
      />
    </Field>
  );
}

export function Row({ children }: { children: ReactNode }): ReactNode {
  return <div className="flex gap-2 empty:hidden">{children}</div>;
}
