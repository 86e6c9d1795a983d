import type { ReactNode } from "react";
import { useText } from "@/components/ui/locale";
import { Notice } from "@/components/ui/notice";
import type { Breakage } from "@/lib/ingest/refresh/breakage";
import { nextFileText } from "./next-file-text";

/** What a change would stop working. */
export function BreakageList({ broken, brokenTiles }: Breakage): ReactNode {
  const t = useText(nextFileText);
  if (brokenTiles.length + broken.length === 0) return <Notice tone="good">{t.nothingBreaks}</Notice>;
  return (
    <Notice tone="warn">
      <p className="font-medium">{t.wouldBreak}</p>
      <ul>
        {broken.map(({ kind, name }) => (
          <li key={kind + name}>{t[kind](name)}</li>
        ))}
        {brokenTiles.length > 0 && <li>{t.tiles(brokenTiles.map(({ board, tile }) => `${board} › ${tile}`))}</li>}
      </ul>
    </Notice>
  );
}
