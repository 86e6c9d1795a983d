"use client";

import { Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox, Field, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { range, unique } from "@/lib/base/lists";
import type { AsideKind, ReadOptions } from "@/lib/ingest/recipe";
import type { Reading } from "@/lib/ingest/review";
import { importText } from "./text";

const ENCODINGS = [
  "UTF-8",
  "GB18030",
  "Big5",
  "UTF-16LE",
  "UTF-16BE",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "windows-1254",
  "Shift_JIS",
  "EUC-KR",
  "macintosh",
];
/** The header may be this far below the one that was found. */
const LATER_ROWS = 30;

type Option = "encoding" | "separator" | "headerRow" | "headerRows" | "dateOrder" | "decimal";
type Props = { reading: Reading; onCorrect(change: ReadOptions): void; onUnstack(): void };

/** The choices that were made in reading a table. Changing one reads the original again. */
export function Corrections({ reading: { options, found, canUnstack, undo }, onCorrect, onUnstack }: Props): ReactNode {
  const t = useText(importText);
  function choice<Key extends Option>(
    key: Key,
    guessed: ReadOptions[Key],
    choices: [ReadOptions[Key], string][],
  ): ReactNode {
    const guess = options[key] === undefined && (choices.find(([value]) => value === guessed)?.[1] ?? guessed);
    return (
      <Field label={t[key as Option]}>
        <Select
          value={choices.findIndex(([value]) => value === options[key])}
          onChange={(event) => onCorrect({ [key]: choices[Number(event.target.value)]?.[0] })}
        >
          <option value={-1}>{guess ? t.found(String(guess)) : t.automatic}</option>
          {choices.map(([value, label], index) => (
            <option key={value} value={index}>
              {label}
            </option>
          ))}
        </Select>
      </Field>
    );
  }
  const rows = range((found.headerRow ?? 0) + LATER_ROWS, 1).map((row): [number, string] => [row, t.row(row)]);
  const kept = options.keep ?? [];
  const kinds = unique([...found.aside.map(({ kind }) => kind), ...kept]).sort();
  const keep = (kind: AsideKind, on: boolean): void =>
    onCorrect({ keep: on ? [...kept, kind] : kept.filter((each) => each !== kind) });

  return (
    <>
      <div className="grid grid-cols-2 gap-3 md:grid-cols-3 xl:grid-cols-6">
        {found.encoding &&
          choice(
            "encoding",
            found.encoding,
            ENCODINGS.map((name) => [name, name]),
          )}
        {found.separator &&
          choice("separator", found.separator, [
            [",", t.comma],
            [";", t.semicolon],
            ["\t", t.tab],
            ["|", t.bar],
            [" ", t.spaces],
          ])}
        {found.headerRow !== undefined && choice("headerRow", found.headerRow, [[0, t.noHeader], ...rows])}
        {Boolean(found.headerRow) &&
          choice(
            "headerRows",
            undefined,
            range(4, 1).map((count) => [count, t.rows(count)]),
          )}
        {choice("dateOrder", found.habits.dateOrder, [
          ["dmy", t.dmy],
          ["mdy", t.mdy],
          ["ymd", t.ymd],
        ])}
        {found.headerRow !== undefined &&
          choice("decimal", found.habits.decimal, [
            [".", "1,234.5"],
            [",", "1.234,5"],
          ])}
      </div>
      <div className="flex flex-wrap items-center gap-x-5 gap-y-2 empty:hidden">
        {kinds.map((kind) => (
          <Checkbox
            key={kind}
            label={t[kind]}
            checked={kept.includes(kind)}
            onChange={(event) => keep(kind, event.target.checked)}
          />
        ))}
        {canUnstack && undo !== "stack" && (
          <Button small icon={Undo2} onClick={onUnstack}>
            {t.unstack}
          </Button>
        )}
        {options.unpivot && (
          <Button small icon={Undo2} onClick={() => onCorrect({ unpivot: undefined })}>
            {t.undoUnpivot}
          </Button>
        )}
      </div>
    </>
  );
}
