import type { TextCatalogue } from "@/components/ui/locale";

export const reportText = {
  exportReport: { en: "Export report", zh: "导出报告" },
  pptx: { en: "PowerPoint", zh: "PowerPoint 演示文稿" },
  docx: { en: "Word", zh: "Word 文档" },
  xlsx: { en: "Excel workbook", zh: "Excel 工作簿" },
  pdf: { en: "Print, or save as PDF", zh: "打印或另存为 PDF" },
  html: { en: "Web page", zh: "网页" },
} satisfies TextCatalogue;
