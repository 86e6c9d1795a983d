import { type ReactNode, useRef } from "react";
import { Checkbox, Field, TextArea } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { inFormula } from "@/lib/plan/formula";
import type { Calculated } from "@/lib/plan/plan";
import type { EditorProps } from "./controls";
import { editText } from "./text";

const MOST_OFFERED = 60;
const LONGEST_SHOWN = 50;

/** Anyone can read short arithmetic on a chip. Another formula goes by its name until it is opened. */
export function isArithmetic(formula: string): boolean {
  return formula.length <= LONGEST_SHOWN && !/[,']|\b(case|over|filter)\b/i.test(formula);
}

type Written = Partial<Pick<Calculated, "formula" | "format">>;

/** A formula, with its table's columns to click. The binder checks it when it is applied. */
export function FormulaField({ scope, hint, value, onChange }: EditorProps<Written> & { hint: string }): ReactNode {
  const t = useText(editText);
  const area = useRef<HTMLTextAreaElement>(null);
  function insert(name: string): void {
    const input = area.current;
    if (!input) return;
    input.setRangeText(inFormula(name), input.selectionStart, input.selectionEnd, "end");
    input.focus();
    onChange({ formula: input.value });
  }
  return (
    <>
      <Field label={t.formula} hint={hint}>
        <TextArea
          ref={area}
          required
          rows={3}
          spellCheck={false}
          className="font-mono text-xs"
          value={value.formula ?? ""}
          onChange={({ target }) => onChange({ formula: target.value })}
        />
      </Field>
      <div className="flex max-h-20 flex-wrap gap-1 overflow-y-auto">
        {scope.columns.slice(0, MOST_OFFERED).map(({ name }) => (
          <button
            key={name}
            type="button"
            className="h-6 max-w-full truncate rounded bg-sunken px-1.5 text-muted text-xs hover:text-ink"
            onClick={() => insert(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <Checkbox
        label={t.asPercent}
        checked={value.format === "percent"}
        onChange={({ target }) => onChange({ format: target.checked ? "percent" : undefined })}
      />
    </>
  );
}
