"use client";

import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import type { DatasetDetail } from "@/lib/datasets/view";

export function ImportReview({ dataset }: { dataset: DatasetDetail }): ReactNode {
  return dataset.notes.map(({ message }) => <Notice key={message}>{message}</Notice>);
}
