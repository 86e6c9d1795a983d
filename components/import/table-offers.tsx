import type { ReactNode } from "react";
import type { DatasetDetail } from "@/lib/datasets/view";
import { HeaderQuestion } from "./header-question";
import { ReshapeOffer } from "./reshape-offer";

/** What the owner is asked about a table before it answers well. */
export function TableOffers(props: { dataset: DatasetDetail; table: string }): ReactNode {
  return (
    <>
      <HeaderQuestion {...props} />
      <ReshapeOffer {...props} />
    </>
  );
}
