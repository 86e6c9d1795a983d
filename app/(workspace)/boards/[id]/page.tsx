import type { ReactNode } from "react";
import { BoardPage } from "@/components/board/board-page";

export default async function Board({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { id } = await params;
  return <BoardPage key={id} id={id} />;
}
