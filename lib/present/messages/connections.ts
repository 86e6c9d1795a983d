import type { MessageCatalogue } from "./catalogue";

type Reason = { reason: string };

const LINK_FAULTS = {
  refused: { en: "nothing is listening at that host and port", zh: "该主机和端口上没有服务在监听" },
  "unknown-host": { en: "the host's name was not found", zh: "找不到该主机名" },
  silent: { en: "it did not answer in time", zh: "服务器未及时响应" },
  dropped: { en: "the connection was cut", zh: "连接被中断" },
  redirect: { en: "it points to another address, which is not followed", zh: "服务器要求跳转到其他地址，未予跟随" },
  foreign: { en: "its reply is not that of the chosen engine", zh: "收到的响应并非来自所选引擎" },
};
export type LinkFault = keyof typeof LINK_FAULTS;

const TLS_FAULTS = {
  untrusted: {
    en: "The database server's certificate comes from an authority that is not trusted here. Save that authority's certificate as a PEM file, and restart Askframe with NODE_EXTRA_CA_CERTS set to the file's path.",
    zh: "数据库服务器证书的签发机构不受信任。请把该机构的证书保存为 PEM 文件，将环境变量 NODE_EXTRA_CA_CERTS 设为该文件的路径，再重启 Askframe。",
  },
  "other-name": {
    en: "The database server's certificate is for another host. Enter the host as the certificate names it, or have one issued for this host.",
    zh: "数据库服务器的证书与所填主机不符。请按证书上的名称填写主机，或为该主机重新签发证书。",
  },
  expired: {
    en: "The database server's certificate has expired or is not valid yet. Have it renewed, or check this machine's clock.",
    zh: "数据库服务器的证书已过期或尚未生效。请更新证书，或检查本机时间。",
  },
  "not-offered": {
    en: "The database server offers no TLS at this port. Check the port or, on a network that you trust, turn TLS off for this connection.",
    zh: "数据库服务器在该端口上未启用 TLS。请检查端口；若网络可信，也可关闭此连接的 TLS。",
  },
  required: {
    en: "The database server does not take this sign-in without TLS. Turn TLS on for this connection.",
    zh: "数据库服务器不接受未加密的登录。请为此连接开启 TLS。",
  },
};
export type TlsFault = keyof typeof TLS_FAULTS;

export const connectionMessages = {
  "warehouse-down": (why: Reason | { fault: LinkFault }) => {
    const { en, zh } = "fault" in why ? LINK_FAULTS[why.fault] : { en: why.reason, zh: why.reason };
    return {
      en: `The database server can't be reached or is not ready (${en}). Check that it is running, and the connection's address and TLS setting. Other datasets are not affected.`,
      zh: `无法连接数据库服务器，或服务器尚未就绪（${zh}）。请确认它正在运行，并检查连接的地址和 TLS 设置。其他数据集不受影响。`,
    };
  },
  "warehouse-tls": ({ fault }: { fault: TlsFault }) => TLS_FAULTS[fault],
  "warehouse-sign-in": ({ reason }: Partial<Reason>) => ({
    en: `The database server refused the sign-in${reason ? ` (${reason})` : ""}. Check the connection's user, password and database.`,
    zh: `数据库服务器拒绝登录${reason ? `（${reason}）` : ""}。请检查连接的用户名、密码和数据库名。`,
  }),
  "warehouse-wait": ({ seconds, reason }: Reason & { seconds: number }) => ({
    en: `The database server is busy (${reason}). It asks you to try again in ${seconds} s.`,
    zh: `数据库服务器繁忙（${reason}），请在 ${seconds} 秒后重试。`,
  }),
  "warehouse-too-old": ({ needed }: { needed: string }) => ({
    en: `This server lacks what Askframe needs to compare text exactly. It must be ${needed} or later.`,
    zh: `该服务器不支持 Askframe 所需的精确文本比较，需要 ${needed} 或更高版本。`,
  }),
  "warehouse-latin-only": () => ({
    en: "Trino takes only Western European letters, digits and signs in a user, password or catalog.",
    zh: "Trino 的用户名、密码和目录名只能使用西文字母、数字和符号。",
  }),
  "warehouse-no-moving-window": ({ fn }: { fn: string }) => ({
    en: `This database can't compute ${fn} over a moving window. Leave out the window's order and frame, or use avg.`,
    zh: `该数据库无法在滑动窗口上计算 ${fn}。请去掉窗口的排序和范围，或改用 avg。`,
  }),
  "warehouse-needs-fixed-text": ({ fn }: { fn: string }) => ({
    en: `On this database, ${fn} takes only fixed text after its first argument. Use replace instead.`,
    zh: `在该数据库上，${fn} 除第一个参数外只能使用固定文本。请改用 replace。`,
  }),
  "warehouse-odd-cells": ({ column }: { column: string }) => ({
    en: `${column} holds values that are no number or date (NaN, infinity, 0000-00-00). They count as blanks.`,
    zh: `${column}中有不是有效数字或日期的值（NaN、无穷大、0000-00-00），已按空值处理。`,
  }),
  "warehouse-odd-values": ({ table, columns }: { table: string; columns: string[] }) => ({
    en: `In ${table}, values that are no number or date (NaN, infinity, 0000-00-00) count as blanks: ${columns.join(", ")}.`,
    zh: `表“${table}”中不是有效数字或日期的值（NaN、无穷大、0000-00-00）按空值处理：${columns.join("、")}。`,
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
