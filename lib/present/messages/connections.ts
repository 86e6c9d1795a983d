import type { MessageCatalogue } from "./catalogue";

type Reason = { reason: string };

export const connectionMessages = {
  "warehouse-down": ({ reason }: Reason) => ({
    en: `The database server can't be reached or is not ready (${reason}). Check that it is running, and the connection's address and TLS setting. Other datasets are not affected.`,
    zh: `无法连接数据库服务器，或服务器尚未就绪（${reason}）。请确认它正在运行，并检查连接的地址和 TLS 设置。其他数据集不受影响。`,
  }),
  "warehouse-sign-in": ({ reason }: Reason) => ({
    en: `The database server refused the sign-in (${reason}). Check the connection's user, password and database.`,
    zh: `数据库服务器拒绝登录（${reason}）。请检查连接的用户名、密码和数据库名。`,
  }),
  "warehouse-changed": ({ reason }: Reason) => ({
    en: `A table or column is not in the database (${reason}). If it has changed there, an administrator can read the tables again under Settings, Connections.`,
    zh: `数据库中找不到某个表或列（${reason}）。若表结构已变更，管理员可在“设置 › 连接”中重新读取。`,
  }),
  "warehouse-busy": () => ({
    en: "This database server has too many queries waiting. Try again in a moment; other datasets are not affected.",
    zh: "该数据库服务器等待中的查询过多，请稍后重试。其他数据集不受影响。",
  }),
  "warehouse-no-columns": ({ table }: { table: string }) => ({
    en: `The table ${table} has no column of a type that Askframe can read.`,
    zh: `表“${table}”中没有 Askframe 能读取的列。`,
  }),
  "warehouse-sampled": ({ table, rows }: { table: string; rows: number }) => ({
    en: `The row count of ${table} is an estimate, and its profile comes from its first ${rows.toLocaleString("en")} rows. Answers use every row.`,
    zh: `表“${table}”的行数为估计值，概况取自前 ${rows.toLocaleString("en")} 行；回答问题时会使用全部数据。`,
  }),
  "warehouse-columns-left-out": ({ table, columns }: { table: string; columns: string[] }) => ({
    en: `Binary or nested columns of ${table} are left out: ${columns.join(", ")}.`,
    zh: `已略去表“${table}”中的二进制或嵌套列：${columns.join("、")}。`,
  }),
  "connection-not-found": () => ({
    en: "There is no such connection. It may have been deleted.",
    zh: "找不到该连接，可能已被删除。",
  }),
  "connection-in-use": ({ datasets }: { datasets: string[] }) => ({
    en: `Datasets still use this connection: ${datasets.join(", ")}. Delete them first.`,
    zh: `仍有数据集在使用该连接：${datasets.join("、")}。请先删除这些数据集。`,
  }),
  "connection-kind-fixed": () => ({
    en: "A connection that has datasets can't change its engine. Add another connection.",
    zh: "已有数据集的连接不能更换引擎，请另建一个连接。",
  }),
  "dataset-not-on-connection": () => ({
    en: "That dataset does not come from this connection.",
    zh: "该数据集并非来自此连接。",
  }),
} satisfies MessageCatalogue;
