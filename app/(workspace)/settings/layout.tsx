import type { ReactNode } from "react";
import { SettingsTabs } from "@/components/shell/settings-tabs";

export default function SettingsLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="flex h-full flex-col">
      <SettingsTabs />
      <div className="min-h-0 flex-1">{children}</div>
    </div>
  );
}
