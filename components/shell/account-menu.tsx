"use client";

import { KeyRound, LogOut, UserRound } from "lucide-react";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { useSession } from "@/components/account/use-session";
import { api } from "@/components/ui/api";
import { IconButton } from "@/components/ui/button";
import { useText } from "@/components/ui/locale";
import { Menu, MenuItem } from "@/components/ui/menu";
import { shellText } from "./text";

// A full load, so that nothing of this user's stays in the page's memory.
function signOut(): Promise<void> {
  return api("/api/session", "DELETE").finally(() => location.assign("/sign-in"));
}

export function AccountMenu(): ReactNode {
  const t = useText(shellText);
  const session = useSession();
  const router = useRouter();
  if (!session?.accounts) return null;
  return (
    <Menu trigger={<IconButton icon={UserRound} label={session.user.name} />}>
      <MenuItem icon={KeyRound} onSelect={() => router.push("/settings/accounts")}>
        {t.yourAccount}
      </MenuItem>
      <MenuItem icon={LogOut} onSelect={signOut}>
        {t.signOut}
      </MenuItem>
    </Menu>
  );
}
