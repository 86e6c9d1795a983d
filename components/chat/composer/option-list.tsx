import clsx from "clsx";
import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import { composerText } from "./text";
import type { Option } from "./use-options";

type OptionListProps = { id: string; options: Option[]; active: number; onPick(option: Option): void };

/** The keys are the composer's, which keeps the focus. */
export function OptionList({ id, options, active, onPick }: OptionListProps): ReactNode {
  const t = useText(composerText);
  return (
    <div
      id={id}
      role="listbox"
      aria-label={t.options}
      tabIndex={0}
      onMouseDown={(event) => event.preventDefault()}
      className="absolute bottom-full left-0 z-20 mb-1.5 max-h-[45dvh] min-w-64 max-w-full overflow-y-auto rounded-lg border bg-surface p-1 text-[13px] shadow-lg"
    >
      {options.map((option, index) => (
        <div
          key={`${option.text} ${option.hint}`}
          id={`${id}-${index}`}
          ref={(element) => void (index === active && element?.scrollIntoView({ block: "nearest" }))}
          role="option"
          tabIndex={-1}
          aria-selected={index === active}
          onMouseDown={() => onPick(option)}
          className="flex cursor-pointer items-center gap-3 rounded px-2 py-1.5 hover:bg-sunken aria-selected:bg-accent-soft"
        >
          <span className={clsx("truncate", option.kind === "tool" && "max-w-2/3 shrink-0 font-mono text-xs")}>
            {option.kind === "tool" ? `/${option.text}` : option.text}
          </span>
          <span className="ml-auto truncate text-muted text-xs">{option.hint}</span>
          {active < 0 && index === 0 && <kbd className="rounded border px-1 font-sans text-[11px] text-muted">Tab</kbd>}
        </div>
      ))}
    </div>
  );
}
