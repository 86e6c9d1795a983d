import type { TextCatalogue } from "@/components/ui/locale";

export const connectionText = {
  title: { en: "Connections", zh: "数据库连接" },
  hint: {
    en: "Ask about the tables of a database. Queries are read-only and run there, so the data stays where it is.",
    zh: "直接对数据库中的表提问。查询以只读方式在数据库内执行，数据无需搬动。",
  },
  addConnection: { en: "Add connection", zh: "添加连接" },
  editConnection: { en: "Edit connection", zh: "编辑连接" },
  deleteConnection: { en: "Delete connection", zh: "删除连接" },
  deleteWarning: (name: string) => ({
    en: `Askframe forgets “${name}” and its password. Nothing in the database changes.`,
    zh: `将删除“${name}”及其密码，数据库中的内容不受影响。`,
  }),
  none: { en: "No connections yet", zh: "还没有连接" },
  noneHint: { en: "Add one, then choose the tables to ask about.", zh: "添加连接后，即可选择要提问的表。" },
  engine: { en: "Engine", zh: "引擎" },
  host: { en: "Host", zh: "主机" },
  port: { en: "Port", zh: "端口" },
  database: { en: "Database", zh: "数据库" },
  catalog: { en: "Catalog", zh: "目录（Catalog）" },
  user: { en: "User", zh: "用户名" },
  password: { en: "Password", zh: "密码" },
  passwordKept: { en: "Leave empty to keep it", zh: "留空则保持不变" },
  passwordHint: {
    en: "Prefer a user who can only read. The password stays on the server; after a change of host, port, user or TLS, enter it again.",
    zh: "建议使用只读用户。密码只保存在服务器上；更改主机、端口、用户名或 TLS 后需要重新输入。",
  },
  tls: { en: "Use TLS and check the certificate", zh: "使用 TLS 并校验证书" },
  connect: { en: "Test and save", zh: "测试并保存" },
  chooseTables: { en: "Choose tables", zh: "选择表" },
  changeTables: { en: "Change or reread tables", zh: "更换或重新读取表" },
  search: { en: "Search tables", zh: "搜索表" },
  noTables: { en: "No table matches, among those this user may read.", zh: "该用户可读的表中没有匹配项。" },
  more: { en: "There are more tables. Search to narrow the list.", zh: "还有更多表，请通过搜索缩小范围。" },
  datasetName: { en: "Dataset name (optional)", zh: "数据集名称（可选）" },
  pickOne: { en: "Choose at least one table.", zh: "请至少选择一个表。" },
  open: (count: number) => ({
    en: count === 1 ? "Open 1 table" : `Open ${count} tables`,
    zh: `打开 ${count} 个表`,
  }),
} satisfies TextCatalogue;
