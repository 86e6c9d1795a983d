import type { MessageCatalogue } from "../catalogue";
import { listOf } from "./wording";

export const refusalMessages = {
  "file-empty": () => ({ en: "The file is empty.", zh: "文件是空的。" }),
  "no-rows": () => ({ en: "The file has no rows of data.", zh: "文件中没有数据行。" }),
  "not-a-table": ({ kind = "binary data" }: { kind?: string }) => ({
    en: `This is not a table: the file holds ${kind}. Upload CSV, a workbook, Parquet or JSON, as it is or in a zip or gzip file.`,
    zh: `这不是表格文件（内容为 ${kind}）。请上传 CSV、工作簿、Parquet 或 JSON，也可以打包为 zip 或 gzip。`,
  }),
  "file-locked": () => ({
    en: "The file has a password. Open it, and save or unpack it without one.",
    zh: "文件已加密。请先用密码打开或解压，另存为不带密码的文件。",
  }),
  "workbook-too-complex": () => ({
    en: "A workbook in this format is read whole, and this one needs more memory or time than is allowed. Save it as .xlsx or CSV.",
    zh: "这种格式的工作簿需要整体读取，所需内存或时间超过了上限。请另存为 .xlsx 或 CSV。",
  }),
  "too-many-files": ({ files, most }: { files: number; most: number }) => ({
    en: `The archive holds ${files} files, and the limit is ${most}.`,
    zh: `压缩包中有 ${files} 个文件，超过 ${most} 个的上限。`,
  }),
  "row-too-long": ({ row, megabytes }: { row: number; megabytes: number }) => ({
    en: `Row ${row} is longer than the limit of ${megabytes} MB for a row. If it should not be, look there for a quote (") that is never closed.`,
    zh: `第 ${row} 行超过单行 ${megabytes} MB 的上限。如果该行本不该这么长，请检查其中是否有未闭合的引号（"）。`,
  }),
  "sheet-unknown": ({ sheet }: { sheet: string }) => ({
    en: `The file has no sheet "${sheet}" to read.`,
    zh: `文件中没有可读取的工作表“${sheet}”。`,
  }),
  "file-damaged": ({ format, reason }: { format: string; reason: string }) => {
    // `reason` is a parser's own complaint, of which only the place is of use.
    const line = reason.match(/\bline:? (\d+)/i)?.[1];
    return {
      en: `The file can't be read as ${format}${line ? ` at line ${line}` : ""}; it may be damaged or cut short. Export or download it again.`,
      zh: `无法按 ${format} 读取该文件${line ? `的第 ${line} 行` : ""}，文件可能已损坏或不完整。请重新导出或下载。`,
    };
  },
  "unclosed-quote": ({ row }: { row: number }) => ({
    en: `A quote (") that opens a cell in row ${row} is never closed, so the rows after it can't be told apart. The file may be cut short; otherwise close or remove the quote.`,
    zh: `第 ${row} 行有一个引号（"）没有闭合，无法区分其后的各行。文件可能不完整；否则请补上或删除该引号。`,
  }),
  "unknown-encoding": ({ encoding }: { encoding: string }) => ({
    en: `The encoding ${encoding} is not supported. Save the file as UTF-8.`,
    zh: `不支持 ${encoding} 编码。请将文件另存为 UTF-8。`,
  }),
  "file-too-large": ({ megabytes }: { megabytes: number }) => ({
    en: `The file is over the size limit of ${megabytes} MB (ASKFRAME_MAX_UPLOAD_MB).`,
    zh: `文件超过 ${megabytes} MB 的大小上限（ASKFRAME_MAX_UPLOAD_MB）。`,
  }),
  "workbook-too-large": ({ megabytes }: { megabytes: number }) => ({
    en: `Unpacked, the file is over the size limit of ${megabytes} MB (ASKFRAME_MAX_UNPACKED_MB). Upload its tables as plain CSV files.`,
    zh: `文件解压后超过 ${megabytes} MB 的上限（ASKFRAME_MAX_UNPACKED_MB）。请将其中的表格以未压缩的 CSV 上传。`,
  }),
  "too-many-columns": ({ columns, most }: { columns: number; most: number }) => ({
    en: `The table has ${columns} columns, and the limit is ${most} (ASKFRAME_MAX_COLUMNS).`,
    zh: `表格有 ${columns} 列，超过 ${most} 列的上限（ASKFRAME_MAX_COLUMNS）。`,
  }),
  "import-memory": () => ({
    en: "Reading the file needs more memory than is allowed (ASKFRAME_QUERY_MEMORY_MB).",
    zh: "读取该文件所需的内存超过上限（ASKFRAME_QUERY_MEMORY_MB）。",
  }),
  "not-from-files": () => ({
    en: "This dataset reads from a database, so it takes no files.",
    zh: "该数据集来自数据库连接，不能导入文件。",
  }),
  "dataset-unreadable": () => ({
    en: "The dataset's current data could not be opened: it has just been changed, or its file is damaged. Nothing was changed; try again.",
    zh: "无法打开数据集的现有数据：它刚被修改，或文件已损坏。未作任何更改，请重试。",
  }),
  "import-table-unknown": ({ table, known }: { table: string; known: string[] }) => ({
    en: `The dataset has no table "${table}". It has ${listOf(known).en}.`,
    zh: `数据集中没有表“${table}”。现有的表：${listOf(known).zh}。`,
  }),
  "import-column-unknown": ({ column }: { column: string }) => ({
    en: `The file has no column "${column}".`,
    zh: `文件中没有“${column}”列。`,
  }),
  "last-table": () => ({
    en: "This is the dataset's only table. Delete the dataset instead.",
    zh: "这是数据集中唯一的表，请直接删除数据集。",
  }),
  "no-periods": () => ({
    en: "No periods run across this table's columns, so there is nothing to unpivot.",
    zh: "该表的列名中没有连续的期间，无法转为按日期排列。",
  }),
  "year-needed": () => ({
    en: "Neither the columns nor the title name the year. Say which year the periods are in.",
    zh: "列名和标题中都没有年份，请指定这些期间所在的年份。",
  }),
  "nothing-to-stack": () => ({
    en: "No other sheet of the same workbook has this table's layout.",
    zh: "同一工作簿中没有与该表结构相同的工作表。",
  }),
  "not-stacked": () => ({
    en: "This table was not stacked from sheets, or has had a new file since.",
    zh: "该表不是由工作表合并而成，或合并后已导入过新文件。",
  }),
  "nothing-to-undo": () => ({ en: "This table has no change to undo.", zh: "该表没有可撤销的更改。" }),
  "import-file-unknown": () => ({ en: "The table has no such file.", zh: "该表没有这个文件。" }),
  "rename-clash": ({ column }: { column: string }) => ({
    en: `Two columns would be named "${column}".`,
    zh: `会有两列同名为“${column}”。`,
  }),
  "overlap-column": ({ column }: { column: string }) => ({
    en: `The table and the new file must both have the column ${column && `"${column}" `}by which rows overlap.`,
    zh: `现有的表和新文件都必须包含用于判断重叠的列${column && `“${column}”`}。`,
  }),
  "draft-expired": () => ({
    en: "This upload is no longer waiting. Choose the file again.",
    zh: "这次上传已过期，请重新选择文件。",
  }),
} satisfies MessageCatalogue;
