import type { ReactNode } from "react";
import { ModelSettings } from "@/components/model/model-settings";

export default function ModelPage(): ReactNode {
  return <ModelSettings />;
}
