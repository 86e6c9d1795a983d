import { Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/field";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";
import type { CleanStep } from "@/lib/plan/plan";
import { cleaningText } from "./text";

type Buckets = NonNullable<CleanStep["buckets"]>;
/** A bound as it is typed, which may not be a number yet. */
type Line = { name: string; side: "under" | "upTo"; bound: string };

export function BucketFields({ buckets, onChange }: { buckets: Buckets; onChange(buckets: Buckets): void }): ReactNode {
  const t = { ...useText(uiText), ...useText(cleaningText) };
  const [lines, setLines] = useState(() =>
    buckets.map(
      ({ name, under, upTo }): Line => ({
        name,
        side: upTo === undefined ? "under" : "upTo",
        bound: String(under ?? upTo ?? ""),
      }),
    ),
  );
  function change(next: Line[]): void {
    setLines(next);
    onChange(next.map(({ name, side, bound }) => ({ name, ...(bound !== "" && { [side]: Number(bound) }) })));
  }
  return (
    <div className="flex basis-full flex-col gap-1.5">
      {[...lines.entries()].map(([at, line]) => {
        const put = (part: Partial<Line>): void => change(lines.with(at, { ...line, ...part }));
        return (
          <div key={at} className="flex items-center gap-1.5">
            <Input
              aria-label={t.bucketName(at + 1)}
              className="w-40"
              value={line.name}
              onChange={({ target }) => put({ name: target.value })}
            />
            <Select
              aria-label={t.bucketSide(at + 1)}
              className={at === lines.length - 1 && line.bound === "" ? "invisible" : undefined}
              value={line.side}
              onChange={({ target }) => put({ side: target.value as Line["side"] })}
            >
              <option value="under">{t.under}</option>
              <option value="upTo">{t.upTo}</option>
            </Select>
            <Input
              type="number"
              step="any"
              aria-label={t.bucketBound(at + 1)}
              placeholder={at === lines.length - 1 ? t.theRest : undefined}
              className="w-32"
              value={line.bound}
              onChange={({ target }) => put({ bound: target.value })}
            />
            {lines.length > 2 && (
              <IconButton icon={X} label={`${t.remove} ${line.name}`} onClick={() => change(lines.toSpliced(at, 1))} />
            )}
          </div>
        );
      })}
      <Button
        small
        look="quiet"
        icon={Plus}
        className="self-start"
        onClick={() => change(lines.toSpliced(-1, 0, { name: "", side: "under", bound: "" }))}
      >
        {t.addBucket}
      </Button>
    </div>
  );
}
