import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { api, refresh } from "@/components/ui/api";
import { ConfirmDialog, NameDialog } from "@/components/ui/dialog";
import { useText } from "@/components/ui/locale";
import { uiText } from "@/components/ui/text";

export type ResourceAction = "rename" | "delete";

export type Resource = {
  name: string;
  /** Its address in the API, and the field there that holds its name. */
  resource: { path: string; nameField: "name" | "title" };
  /** Its page is the one that is open. */
  current: boolean;
  deleteWarning: string;
};

/** Renames or deletes a dataset, board or chat. */
export function ResourceDialog(props: Resource & { action: ResourceAction; onClose(): void }): ReactNode {
  const { name, resource, current, deleteWarning, action, onClose } = props;
  const t = useText(uiText);
  const router = useRouter();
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
  if (action === "rename") return <NameDialog title={t.rename} name={name} onSave={rename} onClose={onClose} />;
  return (
    <ConfirmDialog
      title={t.delete}
      submitLabel={t.delete}
      onSubmit={remove}
      onClose={onClose}
      warning={deleteWarning}
    />
  );
}
