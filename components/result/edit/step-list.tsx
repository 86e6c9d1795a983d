import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";
import { buttonClass } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { editText } from "./text";

type DisclosureProps = { open: boolean; onToggle(open: boolean): void; className?: string; children: ReactNode };

export function Disclosure({ open, onToggle, className, children }: DisclosureProps): ReactNode {
  return (
    <button
      type="button"
      aria-expanded={open}
      onClick={() => onToggle(!open)}
      className={className ?? `${buttonClass("quiet", true)} h-6! gap-1! px-1.5!`}
    >
      <ChevronRight aria-hidden className={clsx("size-3 shrink-0 text-muted", open && "rotate-90")} />
      {children}
    </button>
  );
}

type StepLineProps = { place: number; name: string; summary: string; children: ReactNode };

/** A step in one line, which opens into its chips. */
export function StepLine({ place, name, summary, children }: StepLineProps): ReactNode {
  const t = useText(editText);
  const [open, setOpen] = useState(false);
  return (
    <li className="flex min-w-0 flex-col gap-1">
      <Disclosure
        open={open}
        onToggle={setOpen}
        className="flex h-6 min-w-0 items-center gap-1 rounded-md px-1 text-left text-xs hover:bg-sunken"
      >
        <span className="max-w-1/2 shrink-0 truncate font-medium">{t.step(place, name)}</span>{" "}
        <span className="truncate text-muted" title={summary}>
          {summary}
        </span>
      </Disclosure>
      {open && <div className="mb-1 ml-2.5 border-l pl-2.5">{children}</div>}
    </li>
  );
}
