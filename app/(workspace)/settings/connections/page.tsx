import type { ReactNode } from "react";
import { ConnectionSettings } from "@/components/connections/connection-settings";

export default function ConnectionsPage(): ReactNode {
  return <ConnectionSettings />;
}
