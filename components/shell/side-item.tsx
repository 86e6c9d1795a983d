import clsx from "clsx";
import { Ellipsis, type LucideIcon, Pencil, Trash2, Users } from "lucide-react";
import Link from "next/link";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { api, refresh } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { FormDialog, NameDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { uiText } from "@/components/ui/text";
import { shellText } from "./text";

type SideItemProps = {
  name: string;
  href: string;
  icon?: LucideIcon;
  current: boolean;
  owned?: boolean;
  /** The item's address in the API, and the field there that holds its name. */
  resource: { path: string; nameField: "name" | "title" };
  deleteWarning: string;
  /** More entries for its menu. */
  children?: ReactNode;
};

/** A dataset, board or chat in the sidebar, with its renaming and deleting. */
export function SideItem(props: SideItemProps): ReactNode {
  const { name, href, icon: Icon, current, owned = true, resource, deleteWarning, children } = props;
  const t = { ...useText(uiText), ...useText(shellText) };
  const router = useRouter();
  const [dialog, setDialog] = useState<"rename" | "delete">();
  const close = (): void => setDialog(undefined);

  async function rename(newName: string): Promise<void> {
    await api(resource.path, "PATCH", { [resource.nameField]: newName });
    await refresh(resource.path.slice(0, resource.path.lastIndexOf("/")));
  }
  async function remove(): Promise<void> {
    await api(resource.path, "DELETE");
    if (current) router.replace("/");
    // A dataset takes its chats and tiles with it.
    await refresh("/api/");
  }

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
      {dialog === "rename" && <NameDialog title={t.rename} name={name} onSave={rename} onClose={close} />}
      {dialog === "delete" && (
        <FormDialog title={t.delete} submitLabel={t.delete} danger onSubmit={remove} onClose={close}>
          <p className="wrap-anywhere">{deleteWarning}</p>
        </FormDialog>
      )}
    </li>
  );
}
