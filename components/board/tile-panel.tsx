import { type ReactNode, useEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { boardText } from "./text";

type TilePanelProps = { title: string; hint?: string; onClose(): void; children: ReactNode };

/** A full-width row under a tile. Not a dialog, where the card's own menus would open behind it. */
export function TilePanel({ title, hint, onClose, children }: TilePanelProps): ReactNode {
  const t = useText(boardText);
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => {
    panel.current?.scrollIntoView({ block: "nearest" });
    panel.current?.querySelector("button")?.focus({ preventScroll: true });
  }, []);
  return (
    <div ref={panel} data-panel className="col-span-full flex min-w-0 flex-col gap-2 rounded-2xl bg-accent-soft p-2">
      <div className="flex items-center justify-between gap-2 pl-2">
        <p className="wrap-anywhere text-[13px]">
          <span className="mr-2 font-semibold">{title}</span>
          <span className="text-muted">{hint}</span>
        </p>
        <Button small onClick={onClose}>
          {t.done}
        </Button>
      </div>
      {children}
    </div>
  );
}
