import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { useLocale, useText } from "@/components/ui/locale";
import { COMPARISONS } from "@/lib/plan/operators";
import type { Join } from "@/lib/plan/plan";
import { JOIN_NAMES } from "@/lib/plan/words";
import type { Outline } from "@/lib/tools/outline";
import { Choice, type EditorProps, nameOptions, opOptions, optionsOf, Row } from "./controls";
import { editText } from "./text";

export function JoinEditor({
  scope,
  tables,
  value: join,
  onChange,
}: EditorProps<Join> & Pick<Outline, "tables">): ReactNode {
  const t = useText(editText);
  const locale = useLocale();
  const { table, kind = "left", on = [] } = join;
  const theirs = tables.find(({ name }) => name === table)?.columns ?? [];
  const set = (next: typeof on): void => onChange({ ...join, on: next });
  const another = { left: scope.columns[0]?.name ?? "", right: theirs[0]?.name ?? "" };
  return (
    <>
      <Choice
        label={t.otherTable}
        value={table}
        options={nameOptions(scope.joins.map((one) => ({ name: one.table })))}
        onChange={(name) => onChange({ ...(scope.joins.find((one) => one.table === name) ?? join), kind })}
      />
      <Choice
        label={t.keep}
        value={kind}
        options={optionsOf(useText(JOIN_NAMES))}
        onChange={(next) => onChange({ ...join, kind: next })}
      />
      {on.map((pair, at) => {
        const put = (part: Partial<typeof pair>): void => set(on.with(at, { ...pair, ...part }));
        return (
          // biome-ignore lint/suspicious/noArrayIndexKey: a pair has no identity but its place
          <fieldset key={at} aria-label={t.matchOn} className="flex min-w-0 flex-col gap-2">
            <Row>
              <Choice
                label={t.matchOn}
                value={pair.left}
                options={nameOptions(scope.columns)}
                onChange={(left) => put({ left })}
              />
              <Choice
                label={t.columnOf(table)}
                value={pair.right}
                options={nameOptions(theirs)}
                onChange={(right) => put({ right })}
              />
              {on.length > 1 && (
                <IconButton
                  icon={X}
                  className="self-end"
                  label={t.remove(pair.left)}
                  onClick={() => set(on.toSpliced(at, 1))}
                />
              )}
            </Row>
            {pair.op && (
              <Choice
                label={t.condition}
                value={pair.op}
                options={opOptions(COMPARISONS, locale)}
                onChange={(op) => put({ op })}
              />
            )}
          </fieldset>
        );
      })}
      <Button small look="quiet" icon={Plus} className="-my-1 self-start" onClick={() => set([...on, another])}>
        {t.andColumn}
      </Button>
    </>
  );
}
