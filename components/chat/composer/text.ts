import type { TextCatalogue } from "@/components/ui/locale";

export const composerText = {
  question: { en: "Your question", zh: "你的问题" },
  placeholder: { en: "Ask a question, or type / to pick a tool", zh: "输入问题，或输入 / 选择工具" },
  send: { en: "Send", zh: "发送" },
  stop: { en: "Stop", zh: "停止" },
  options: { en: "Completions", zh: "补全建议" },
  column: { en: "column", zh: "列" },
  metric: { en: "metric", zh: "指标" },
  value: { en: "value", zh: "值" },
  dropTool: (name: string) => ({ en: `Stop using /${name}`, zh: `取消 /${name}` }),
} satisfies TextCatalogue;

/** The tools in the user's words. One that is missing here shows the description that the model gets. */
export const toolText = {
  auto: { en: "Let the model decide", zh: "由模型决定" },
  none: { en: "Reply in words, with no tool", zh: "只用文字回答，不调用工具" },
  required: { en: "Always compute an answer", zh: "必须调用工具计算" },
  query: { en: "Filter, group, rank and compare periods", zh: "筛选、分组、排名与同环比" },
  run_sql: { en: "Run one read-only SQL statement", zh: "运行一条只读 SQL" },
  ask_user: { en: "Offer me readings to choose from", zh: "列出几种理解供我选择" },
  board: { en: "Build a whole review as a board", zh: "生成一份完整的分析看板" },
  report: { en: "Offer this chat as a report", zh: "把本次对话生成报告" },
  correlate: { en: "How number columns move together", zh: "数值列之间的相关性" },
  profile: { en: "An overview of the table or a column", zh: "整表或某一列的概况" },
  outliers: { en: "Unusual values", zh: "异常值" },
  compare_groups: { en: "Whether a gap between groups is real", zh: "检验组间差异是否显著" },
  key_drivers: { en: "What drives an outcome", zh: "影响结果的关键因素" },
  highlights: { en: "What stands out", zh: "值得关注的要点" },
  explain_change: { en: "Why a figure changed", zh: "分析变化的原因" },
  forecast: { en: "The next periods, with a range", zh: "预测未来各期及区间" },
  calculate_salary_statistics: { en: "Average, median and range of salaries", zh: "薪资的均值、中位数与范围" },
  analyze_by_department: { en: "Head count, salary and age per department", zh: "各部门人数、薪资与年龄" },
  find_employees_by_criteria: { en: "Employees by salary, age or department", zh: "按薪资、年龄或部门查找员工" },
  analyze_experience_salary_correlation: { en: "Experience against salary", zh: "工作年限与薪资的相关性" },
} satisfies TextCatalogue;
