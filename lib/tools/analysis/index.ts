import type { Tool } from "../tool";

export const analysisTools: Tool[] = [];
