import type { TextCatalogue } from "@/components/ui/locale";
import type { TimeGrain } from "@/lib/plan/periods";
import { grainName } from "@/lib/plan/words";
import { counted } from "@/lib/present/counts";

export const datasetText = {
  cannotOpen: { en: "This dataset can't be opened", zh: "无法打开该数据集" },
  size: (tables: number, rows: number, columns: number) => ({
    en: `${tables > 1 ? `${tables} tables · ` : ""}${counted(rows, "row")} · ${counted(columns, "column")}`,
    zh: `${tables > 1 ? `${tables} 张表 · ` : ""}${rows.toLocaleString("zh")} 行 · ${columns} 列`,
  }),
  ask: { en: "Ask a question", zh: "开始提问" },
  readOnly: {
    en: "This dataset is shared with you for reading. Only its owner can change it.",
    zh: "该数据集以只读方式共享给你，只有所有者可以修改。",
  },
  data: { en: "Data", zh: "数据" },
  cleaning: { en: "Cleaning", zh: "清洗" },
  meanings: { en: "Meanings", zh: "业务含义" },
  privacy: { en: "Privacy", zh: "隐私" },
  table: { en: "Table", zh: "表" },
  none: { en: "None", zh: "无" },
  saved: { en: "Saved", zh: "已保存" },
  removeEntry: (name: string) => ({ en: `Remove ${name}`, zh: `移除 ${name}` }),

  columns: { en: "Columns", zh: "列" },
  columnsHint: {
    en: "Your own words for each column. The model reads them too.",
    zh: "提问时可以用你习惯的叫法来指代列。这里填写的内容会提供给模型。",
  },
  column: { en: "Column", zh: "列" },
  description: { en: "Description", zh: "说明" },
  synonyms: { en: "Also called", zh: "别名" },
  descriptionOf: (column: string) => ({ en: `Description of ${column}`, zh: `${column} 的说明` }),
  synonymsOf: (column: string) => ({ en: `Other names for ${column}`, zh: `${column} 的别名` }),
  describeIt: { en: "What it holds", zh: "这一列记录什么" },
  nameIt: { en: "Other names, with commas", zh: "多个别名用逗号分隔" },
  findColumn: { en: "Find a column", zh: "查找列" },
  noColumn: { en: "No column has that in its name.", zh: "没有匹配的列。" },
  valueWords: { en: "Words for values, kept from your picks in chats", zh: "取值的别名（来自你在对话中的选择）" },
  valueWord: (word: string, column: string, value: string) => ({
    en: `“${word}” means ${column} is ${value}`,
    zh: `“${word}”指 ${column} 为 ${value}`,
  }),

  metrics: { en: "Metrics", zh: "指标" },
  metricsHint: { en: "Define a figure once, then ask for it by name.", zh: "定义一次，之后直接按名称提问。" },
  addMetric: { en: "Add a metric", zh: "添加指标" },
  editMetric: (name: string) => ({ en: `Edit ${name}`, zh: `编辑 ${name}` }),
  metricName: { en: "margin", zh: "利润率" },
  formulaHint: {
    en: "Over totals, such as sum(Profit) / sum(Sales) or sum(Sales) / count(distinct Order ID). sum(Sales) / months(Date) is a monthly average, and rate() the share of rows that meet the conditions.",
    zh: "由聚合值组成，例如 sum(利润) / sum(销售额) 或 sum(销售额) / count(distinct 订单号)。sum(销售额) / months(日期) 表示月均值，rate() 表示满足条件的行所占的比例。",
  },
  conditions: { en: "Only rows where", zh: "仅统计满足以下条件的行" },

  defaultFilter: { en: "Default filter", zh: "默认筛选" },
  defaultFilterHint: {
    en: "Applies to every question, and each answer says so.",
    zh: "对每个问题生效，并会在答案中注明。",
  },

  verified: { en: "Verified questions", zh: "已验证的问题" },
  verifiedHint: {
    en: "Mark an answer as verified in a chat. The same question is then computed in the same way, with no model.",
    zh: "在对话中把答案标记为已验证后，同样的问题会按同样的方式重新计算，不再调用模型。",
  },

  roles: { en: "Employee columns", zh: "员工字段" },
  rolesHint: {
    en: "For a staff table: the columns that the employee tools use.",
    zh: "适用于员工表：员工分析工具使用的列。",
  },
  setRoles: { en: "Choose", zh: "选择" },
  automatic: (column?: string) => ({
    en: column ? `${column} (auto)` : "None found",
    zh: column ? `${column}（自动）` : "未找到",
  }),
  name: { en: "Name", zh: "姓名" },
  salary: { en: "Salary", zh: "薪资" },
  department: { en: "Department", zh: "部门" },
  age: { en: "Age", zh: "年龄" },
  experience: { en: "Experience", zh: "工作年限" },

  relations: { en: "Relations", zh: "表关联" },
  relationsHint: {
    en: "With a confirmed key, one question can use the columns of both tables.",
    zh: "确认关联键后，一个问题就可以同时使用两张表的列。",
  },
  noRelations: { en: "No tables are related yet.", zh: "还没有表关联。" },
  lookingForKeys: { en: "Looking for keys…", zh: "正在查找关联键…" },
  likelyKey: (overlap: number) => ({
    en: `Likely key: ${Math.floor(overlap * 100)}% of the values checked match`,
    zh: `可能的关联键：抽查的取值有 ${Math.floor(overlap * 100)}% 能匹配`,
  }),
  confirm: { en: "Confirm", zh: "确认" },
  addRelation: { en: "Add a relation", zh: "添加关联" },
  relationFrom: { en: "This column", zh: "这一列" },
  relationTo: { en: "Points to", zh: "指向" },
  acceptAll: { en: "Accept all", zh: "全部接受" },
  linkKind: { en: "Kind", zh: "类型" },
  key: { en: "A key", zh: "关联键" },
  keyHint: {
    en: "Each row points to one row of the other table, or of its own, as to a manager.",
    zh: "每一行指向另一张表（或本表）中唯一的一行，例如员工指向其上级。",
  },
  sideBySide: { en: "Side by side", zh: "并列对比" },
  sideBySideHint: {
    en: "Two tables of figures, such as sales and targets, are each totalled by the columns that they share.",
    zh: "两张数据表（如销售与目标）按共有的列分别汇总后对比。",
  },
  besideBy: (grain?: TimeGrain) => ({
    en: `Side by side${grain ? `, by ${grain}` : ""}`,
    zh: `${grain ? `按${grainName(grain).zh}` : ""}并列对比`,
  }),
  thisTable: { en: "This table", zh: "这张表" },
  otherTable: { en: "Other table", zh: "另一张表" },
  matches: { en: "Matches", zh: "对应" },
  addPair: { en: "One more column", zh: "再加一列" },
  dropPair: { en: "Remove this pair", zh: "移除这一对" },

  privacyHint: {
    en: "The model sees the names and types of columns, row counts, the meanings that you wrote, and your questions. It sees no cell unless you share it below. Switching something off also takes it out of the history sent with later questions.",
    zh: "模型只能看到列名、类型、行数、你填写的业务含义和你的问题。除非在下方开启共享，否则看不到任何单元格。关闭某项后，它也会从后续请求所带的历史中移除。",
  },
  shareLabels: { en: "Share labels", zh: "共享类别取值" },
  shareLabelsHint: {
    en: "The model sees the values that a ticked column can take, but not which row has which.",
    zh: "模型可以看到所选列有哪些取值，但不知道每一行对应哪个。",
  },
  labels: (first: string[], count: number) => ({
    en: `${first.join(", ")}${count > first.length ? ` and ${count - first.length} more` : ""}`,
    zh: `${first.join("、")}${count > first.length ? ` 等 ${count} 个` : ""}`,
  }),
  noLabels: { en: "No text column has a short list of values.", zh: "没有取值较少的文本列。" },
  shareResults: { en: "Share results", zh: "共享结果" },
  shareResultsLabel: { en: "Let the model see results", zh: "允许模型查看结果" },
  shareResultsHint: {
    en: "The start of each result, about 1,000 tokens, goes to the model so that it can write about the figures. That can be any cell of this dataset.",
    zh: "每个结果的开头部分（约 1,000 个 token）会发送给模型，供它撰写解读。其中可能包含本数据集的任何单元格。",
  },
} satisfies TextCatalogue;
