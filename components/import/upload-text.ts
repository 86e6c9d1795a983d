import type { TextCatalogue } from "@/components/ui/locale";

export const uploadText = {
  upload: { en: "Upload a file", zh: "上传文件" },
  paste: { en: "Paste cells", zh: "粘贴单元格" },
  import: { en: "Import", zh: "导入" },
  cells: { en: "Cells", zh: "单元格内容" },
  cellsHint: {
    en: "Copy a range in your spreadsheet, with its header row, and paste it here.",
    zh: "在电子表格中复制一片区域（含表头），粘贴到这里。",
  },
  datasetName: { en: "Dataset name", zh: "数据集名称" },
  pastedName: { en: "Pasted cells", zh: "粘贴的数据" },
  drop: { en: "Drop to upload", zh: "松开即可上传" },
  formats: {
    en: "CSV, TSV, Excel, OpenDocument, Parquet or JSON, also in zip or gzip",
    zh: "支持 CSV、TSV、Excel、OpenDocument、Parquet 和 JSON，可打包为 zip 或 gzip",
  },
  sending: (name: string, percent: number) => ({
    en: `${percent}% · Uploading ${name}`,
    zh: `${percent}% · 正在上传 ${name}`,
  }),
  reading: (name: string) => ({ en: `Reading ${name}…`, zh: `正在读取 ${name}…` }),
  cancelUpload: { en: "Cancel the upload", zh: "取消上传" },
} satisfies TextCatalogue;
