import { counted } from "../../counts";
import type { MessageCatalogue } from "../catalogue";
import { at, listOf, note, type SomeRows } from "./wording";

const ASIDE = {
  totals: ["total row", "合计或小计"],
  footnotes: ["footnote row", "表尾说明"],
  headings: ["section heading", "分节标题"],
  repeats: ["repeated header row", "重复的表头"],
  chosen: ["chosen row", "手动排除的数据"],
  blanks: ["empty row", "空行"],
} as const;

export const layoutMessages = {
  "title-rows": note((rows: SomeRows) => ({
    en: `Set aside ${counted(rows.count, "row")} above the table ${at(rows).en}.`,
    zh: `已排除表格上方的 ${rows.count} 行${at(rows).zh}。`,
  })),
  "several-tables": note(({ rows }: { rows: number[] }) => ({
    en: `Found ${rows.length} tables, one below the other (from rows ${rows.join(", ")}). Each is a table of its own.`,
    zh: `发现 ${rows.length} 个上下排列的表格（分别从第 ${rows.join("、")} 行开始），已各自成表。`,
  })),
  "tables-side-by-side": note(({ places }: { places: number[] }) => ({
    en: `Found ${places.length} tables side by side (from columns ${places.join(", ")}). Each is a table of its own.`,
    zh: `发现 ${places.length} 个左右并排的表格（分别从第 ${places.join("、")} 列开始），已各自成表。`,
  })),
  "no-header": note((_: object) => ({
    en: "No row holds column names, so the first row is data and the columns are numbered.",
    zh: "没有找到表头，首行已作为数据，各列按序号命名。",
  })),
  "header-unproven": note(({ row }: { row: number }) => ({
    en: `Row ${row} was taken for column names, but may be data. Until the owner says which, on the dataset's page, a model is not told these names, and may answer less well about this table.`,
    zh: `第 ${row} 行已作为列名，但也可能是数据。所有者在数据集页面确认之前，这些列名不会告知模型，模型对该表的回答可能不够准确。`,
  })),
  "header-shifted": note((_: object) => ({
    en: "Every row has one cell more than the header, so the first column was taken for row labels without a name.",
    zh: "每行都比表头多一格，已将第一列视为没有列名的行标签。",
  })),
  "header-joined": note((rows: SomeRows) => ({
    en: `The column names were joined from ${counted(rows.count, "row")} ${at(rows).en}.`,
    zh: `列名由 ${rows.count} 行表头${at(rows).zh}合并而成。`,
  })),
  "units-row": note(({ row }: { row: number }) => ({
    en: `Row ${row} holds units, which were added to the column names.`,
    zh: `第 ${row} 行是单位，已并入列名。`,
  })),
  "header-extras": note((rows: SomeRows) => ({
    en: `Set aside ${counted(rows.count, "row")} of descriptions below the column names ${at(rows).en}.`,
    zh: `已排除列名下方的 ${rows.count} 行说明${at(rows).zh}。`,
  })),
  "columns-named": note(({ columns }: { columns: string[] }) => ({
    en: `Named ${counted(columns.length, "column")} whose name was blank or repeated: ${listOf(columns).en}.`,
    zh: `有 ${columns.length} 列的名称为空或重复，已命名为${listOf(columns).zh}。`,
  })),
  "columns-empty": note(({ places }: { places: number[] }) => ({
    en: `Left out ${counted(places.length, "column")} with no name and no values (number ${listOf(places, false).en}).`,
    zh: `已略去 ${places.length} 个没有名称也没有内容的列（列号 ${listOf(places, false).zh}）。`,
  })),
  "rows-set-aside": note(({ kind, ...rows }: SomeRows & { kind: keyof typeof ASIDE }) => ({
    en: `Set aside ${counted(rows.count, ASIDE[kind][0])} ${at(rows).en}.`,
    zh: `已排除 ${rows.count} 行${ASIDE[kind][1]}${at(rows).zh}。`,
  })),
  "totals-kept": note((rows: SomeRows) => ({
    en: `Kept ${counted(rows.count, "row")} labelled as a total ${at(rows).en}, because the figures are not the sum of other rows.`,
    zh: `有 ${rows.count} 行${at(rows).zh}标为合计，但数值并非其他行之和，已作为数据保留。`,
  })),
  "rows-uneven": note((rows: SomeRows) => ({
    en: `Found ${counted(rows.count, "row")} with more or fewer cells than the header ${at(rows).en}. Missing cells are blank, and extra cells have columns of their own.`,
    zh: `有 ${rows.count} 行${at(rows).zh}的单元格数与表头不符。缺少的已留空，多出的放入新增的列。`,
  })),
  "merged-cells": note((rows: SomeRows) => ({
    en: `The labels of merged cells were repeated in ${counted(rows.count, "row")} ${at(rows).en}. A merged amount counts once.`,
    zh: `合并单元格的文字已填入 ${rows.count} 行${at(rows).zh}；合并的数值只计一次。`,
  })),
  "sheets-without-rows": note(({ sheets }: { sheets: string[] }) => ({
    en: `Left out ${counted(sheets.length, "sheet")} with no rows of data: ${listOf(sheets).en}.`,
    zh: `已略去 ${sheets.length} 个没有数据行的工作表：${listOf(sheets).zh}。`,
  })),
  "sheets-hidden": note(({ sheets }: { sheets: string[] }) => ({
    en: `Left out ${counted(sheets.length, "hidden sheet")}: ${listOf(sheets).en}. The owner can add any on the dataset's page.`,
    zh: `已略去 ${sheets.length} 个隐藏的工作表：${listOf(sheets).zh}。所有者可在数据集页面添加。`,
  })),
  "rows-hidden": note((rows: SomeRows) => ({
    en: `Read ${counted(rows.count, "row")} that the sheet hides or filters out ${at(rows).en}, so totals may be larger than it shows.`,
    zh: `工作表中有 ${rows.count} 行被隐藏或筛选掉${at(rows).zh}，已一并读入，因此合计可能大于表中所见。`,
  })),
  "files-left-out": note(({ files }: { files: string[] }) => ({
    en: `Left out ${counted(files.length, "file")} with no table: ${listOf(files).en}.`,
    zh: `已略去 ${files.length} 个不含表格的文件：${listOf(files).zh}。`,
  })),
  "table-below": note((_: object) => ({
    en: "Found another table below the last row. It is a table of its own.",
    zh: "末行下方还有一个表格，已单独成表。",
  })),
  "totals-differ": note((rows: SomeRows) => ({
    en: `The rows do not add up to ${counted(rows.count, "total")} that the file states ${at(rows).en}. Check that the file is complete.`,
    zh: `文件中有 ${rows.count} 行合计${at(rows).zh}与明细之和不符，请核对文件是否完整。`,
  })),
  "json-member": note(({ member }: { member: string }) => ({
    en: `The rows come from the list "${member}"; the rest of the document was left out.`,
    zh: `数据行取自列表“${member}”，文档的其余部分已略去。`,
  })),
} satisfies MessageCatalogue;
