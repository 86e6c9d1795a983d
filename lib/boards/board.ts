export type BoardSummary = { id: string; title: string; owned: boolean };
