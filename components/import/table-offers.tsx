import type { ReactNode } from "react";
import type { DatasetDetail } from "@/lib/datasets/view";
import { unprovenHeader } from "@/lib/ingest/notes";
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

/** What comes before the first question: each table whose names are held back from the model is asked about. */
export function DatasetOffers({ dataset }: { dataset: DatasetDetail }): ReactNode {
  const [first] = dataset.tables;
  return (
    <>
      {unprovenHeader(dataset.notes) &&
        dataset.tables.map(({ name }) => <HeaderQuestion key={name} dataset={dataset} table={name} />)}
      {first && <ReshapeOffer dataset={dataset} table={first.name} />}
    </>
  );
}
