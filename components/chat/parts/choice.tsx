import { Check, CircleHelp } from "lucide-react";
import { type ReactNode, useState } from "react";
import { useText } from "@/components/ui/locale";
import { reveal } from "@/components/ui/reveal";
import { matches, SearchBox } from "@/components/ui/search";
import { CHIP } from "./suggestions";
import { partText } from "./text";
import type { PartProps } from "./turn-props";

const MOST_SHOWN = 12;

export function Choice({
  data: { eventId, prompt, options, picked },
  session,
  turn,
  last,
}: PartProps<"choice">): ReactNode {
  const t = useText(partText);
  const [search, setSearch] = useState("");
  if (picked !== undefined) {
    return (
      <p className="wrap-anywhere text-[13px] text-muted">
        {prompt.split("\n")[0]} <Check aria-hidden className="inline size-3.5 text-good" />{" "}
        <span className="font-medium text-ink">{options[picked]}</span>
      </p>
    );
  }
  const found = options.map((label, option) => ({ label, option })).filter(({ label }) => matches(label, search));
  return (
    <div ref={last ? reveal : undefined} className="flex scroll-mb-6 flex-col gap-3 rounded-xl border bg-surface p-4">
      <p className="wrap-anywhere flex gap-2 whitespace-pre-wrap">
        <CircleHelp aria-hidden className="mt-0.5 size-4 shrink-0 text-accent" />
        {prompt}
      </p>
      {options.length > MOST_SHOWN && <SearchBox label={t.findOption} value={search} onChange={setSearch} />}
      <div className="flex flex-wrap gap-1.5">
        {found.slice(0, MOST_SHOWN).map(({ label, option }) => (
          <button
            key={option}
            type="button"
            disabled={turn.busy}
            className={CHIP}
            onClick={() => session.act({ type: "pick", eventId, option }, turn.key)}
          >
            {label}
          </button>
        ))}
      </div>
    </div>
  );
}
