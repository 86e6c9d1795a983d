import clsx from "clsx";
import { Ellipsis, type LucideIcon, Pencil, Trash2, Users } from "lucide-react";
import Link from "next/link";
import { type ReactNode, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { uiText } from "@/components/ui/text";
import { type Resource, type ResourceAction, ResourceDialog } from "./resource-dialog";
import { shellText } from "./text";

type SideItemProps = Resource & {
  href: string;
  icon?: LucideIcon;
  owned?: boolean;
  /** More entries for its menu. */
  children?: ReactNode;
};

/** A dataset, board or chat in the sidebar, with its renaming and deleting. */
export function SideItem(props: SideItemProps): ReactNode {
  const { name, href, icon: Icon, current, owned = true, children } = props;
  const t = { ...useText(uiText), ...useText(shellText) };
  const [dialog, setDialog] = useState<ResourceAction>();
  return (
    <li className={clsx("group flex items-center rounded-md", current ? "bg-line/70" : "hover:bg-line/40")}>
      <Link
        href={href}
        prefetch={false}
        title={name}
        aria-current={current || undefined}
        className={clsx(
          "flex h-7.5 min-w-0 flex-1 items-center gap-2 rounded-md px-2 text-[13px]",
          current && "font-medium",
        )}
      >
        {Icon && <Icon aria-hidden className={clsx("size-3.5 shrink-0", current ? "text-accent" : "text-muted")} />}
        <span className="truncate">{name}</span>
        {!owned && <Users role="img" aria-label={t.shared} className="size-3 shrink-0 text-muted" />}
      </Link>
      {(owned || children) && (
        <Menu
          trigger={
            <IconButton
              icon={Ellipsis}
              label={t.actionsFor(name)}
              className="opacity-0 pointer-coarse:opacity-100 group-focus-within:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
            />
          }
        >
          {children}
          {owned && (
            <>
              <MenuItem icon={Pencil} onSelect={() => setDialog("rename")}>
                {t.rename}
              </MenuItem>
              <MenuItem icon={Trash2} danger onSelect={() => setDialog("delete")}>
                {t.delete}
              </MenuItem>
            </>
          )}
        </Menu>
      )}
      {dialog && <ResourceDialog {...props} action={dialog} onClose={() => setDialog(undefined)} />}
    </li>
  );
}
