import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { shellText } from "./text";

const MORE_AT_ONCE = 50;

type SideListProps<Item> = {
  title: string;
  action?: ReactNode;
  /** Shown between the title and the items. */
  children?: ReactNode;
  /** Undefined while they load. */
  items: Item[] | undefined;
  error?: Error;
  empty: string;
  /** How many to show before the user asks for more. */
  first: number;
  /** This one is shown wherever it stands in the list. */
  currentId?: string;
  row(item: Item): ReactNode;
};

export function SideList<Item extends { id: string }>(props: SideListProps<Item>): ReactNode {
  const { title, action, children, items, error, empty, first, currentId, row } = props;
  const t = useText(shellText);
  const [shown, setShown] = useState(first);
  const visible = items?.filter(({ id }, index) => index < shown || id === currentId) ?? [];
  const more = (items?.length ?? 0) - visible.length;
  return (
    <section aria-label={title} className="flex flex-col gap-1">
      <div className="flex h-6 items-center justify-between pl-2">
        <h2 className="font-medium text-muted text-xs">{title}</h2>
        {action}
      </div>
      {children}
      {!items && !error && <div className="mx-2 my-1.5 h-4 animate-pulse rounded bg-sunken" />}
      {(error || items?.length === 0) && <p className="px-2 text-muted text-xs">{error?.message ?? empty}</p>}
      <ul className="flex flex-col gap-px empty:hidden">{visible.map(row)}</ul>
      {more > 0 && (
        <Button look="quiet" small className="self-start" onClick={() => setShown(shown + MORE_AT_ONCE)}>
          {t.showMore(more)}
        </Button>
      )}
    </section>
  );
}
