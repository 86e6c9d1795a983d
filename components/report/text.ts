import type { TextCatalogue } from "@/components/ui/locale";

export const reportText = {
  exportReport: { en: "Export report", zh: "导出报告" },
  made: (when: string) => ({ en: `Made with Askframe on ${when}`, zh: `由 Askframe 生成于 ${when}` }),
  firstRows: (shown: number, all: number) => ({
    en: `The first ${shown} of ${all.toLocaleString("en")} rows.`,
    zh: `仅显示前 ${shown} 行（共 ${all.toLocaleString("en")} 行）。`,
  }),
} satisfies TextCatalogue;
