import { msg } from "@/lib/present/messages";
import type { Asking } from "../../asking/asking";
import { cuesOf, ownColumns } from "../../asking/heard";

export const checkingData: Asking = {
  tool: "check_data",
  triggers: {
    quality: `data_quality quality_problem quality_issue quality_check data_problem data_issue data_error dirty messy
      wrong_with problem_with problem_in issue_with issue_in error_in data_clean table_clean file_clean clean_up
      clean_the clean_this clean_my need_cleaning check_the_data check_this_data check_my_data inconsistent misspelled
      数据质量 数据问题 质量问题 什么问题 哪些问题 有没有问题 有问题 啥问题 脏数据 干净 清洗 检查数据 检查一下 异常数据`,
    duplicates: "duplicate duplicated dupe repeated_row 重复",
  },
  cues: {
    filler: `data dataset table file sheet problem issue anything something check find exact completely any quality
      not_counting_the_first_copy not_counting_the_first excluding_the_first beyond_the_first
      数据 这份 这张 这个 表 文件 问题 存在 检查 一下 完全 有没有 是否 需要 帮我`,
  },
  implies: "count|whether|rows|many|which|any|that|have|has|list",
  propose(heard) {
    const { table, cues } = heard;
    const keys = ownColumns(heard);
    if (cuesOf(heard, "duplicates")[0]) {
      const duplicates = keys.map(({ key, column }) => key ?? column);
      const counts = heard.measures.filter(({ measure }) => /^count/.test(measure.fn));
      duplicates.push(...counts.flatMap(({ measure }) => measure.column ?? []));
      const label = msg("check-data-label", { duplicates });
      return [{ args: { table, duplicates: true, by: duplicates }, label, used: [...cues, ...keys, ...counts] }];
    }

    return cues[0] ? [{ args: { table }, label: msg("check-data-label", {}), used: cues }] : [];
  },
};
