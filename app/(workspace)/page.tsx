import type { ReactNode } from "react";
import { Page } from "@/components/ui/page";

export default function Home(): ReactNode {
  return <Page title="Askframe" />;
}
