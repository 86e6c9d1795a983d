"use client";

import type { ComponentProps, FocusEvent, KeyboardEvent, ReactNode } from "react";
import { Checkbox, Field, Input, Select } from "@/components/ui/field";
import { useLocale, useText } from "@/components/ui/locale";
import { unique } from "@/lib/base/lists";
import type { ReadOptions } from "@/lib/ingest/recipe";
import type { Reading } from "@/lib/ingest/review";
import { importText } from "./text";

const UNITS = [1, 1e3, 1e4, 1e6, 1e8];

export function YearField(props: ComponentProps<"input">): ReactNode {
  const t = useText(importText);
  return (
    <Field label={t.whichYear}>
      <Input name="year" type="number" required min={1000} max={9999} className="w-28" {...props} />
    </Field>
  );
}

export function UnitField({ unit = 1, ...props }: ComponentProps<"select"> & { unit?: number }): ReactNode {
  const t = useText(importText);
  const locale = useLocale();
  return (
    <Field label={t.whichUnit}>
      <Select name="unit" defaultValue={unit} {...props}>
        {unique([...UNITS, unit]).map((each) => (
          <option key={each} value={each}>
            {each === 1 ? t.asWritten : `× ${each.toLocaleString(locale)}`}
          </option>
        ))}
      </Select>
    </Field>
  );
}

export function SheetColumnField(props: ComponentProps<"input">): ReactNode {
  const t = useText(importText);
  return (
    <Field label={t.sheetColumn}>
      <Input name="sheetColumn" maxLength={500} placeholder={t.sheetColumnExample} className="w-44" {...props} />
    </Field>
  );
}

/** For an input whose text counts once it is left, or on Enter. */
function committing(stored: string, onCommit: (text: string) => void): ComponentProps<"input"> {
  return {
    defaultValue: stored,
    onBlur: ({ currentTarget: input }: FocusEvent<HTMLInputElement>) =>
      input.value.trim() !== stored && input.reportValidity() && onCommit(input.value.trim()),
    onKeyDown: (event: KeyboardEvent<HTMLInputElement>) =>
      event.key === "Enter" && !event.nativeEvent.isComposing && event.currentTarget.blur(),
  };
}

type Props = { reading: Reading; onCorrect(change: ReadOptions): void };

/** What stacking and unpivoting took from the file, to be corrected. */
export function ReshapeCorrections({ reading: { options, found, stacked }, onCorrect }: Props): ReactNode {
  const t = useText(importText);
  const { unpivoted } = found;
  if (!stacked && !unpivoted) return null;
  const change = (answers: ReadOptions["unpivot"]): void => onCorrect({ unpivot: { ...options.unpivot, ...answers } });
  const unit = options.unpivot?.unit ?? unpivoted?.unit ?? 1;
  const quantities = unit === 1 || unpivoted?.quantities.length === 1 ? [] : (unpivoted?.quantities ?? []);
  const scale = (column: string, on: boolean): void =>
    change({
      scaled: quantities.filter(({ name, scaled }) => (name === column ? on : scaled)).map(({ name }) => name),
    });

  return (
    <div className="flex flex-wrap items-end gap-3">
      {stacked && (
        <SheetColumnField
          {...committing(found.derived?.[0] ?? "", (name) => onCorrect({ sheetColumn: name || undefined }))}
        />
      )}
      {unpivoted?.needsYear && (
        <YearField {...committing(String(unpivoted.year ?? ""), (year) => change({ year: Number(year) }))} />
      )}
      {unpivoted && <UnitField unit={unit} onChange={(event) => change({ unit: Number(event.target.value) })} />}
      {quantities.map(({ name, scaled }) => (
        <Checkbox
          key={name}
          className="pb-1.5"
          label={t.inUnit(name)}
          checked={scaled}
          onChange={(event) => scale(name, event.target.checked)}
        />
      ))}
    </div>
  );
}
