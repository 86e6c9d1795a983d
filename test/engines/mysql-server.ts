import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import mysql from "mysql2/promise";
import { freePort } from "../free-port";
import type { Certificates } from "./certificates";
import { serverGroup } from "./processes";

const PREFIX = process.env.MYSQL_PREFIX ?? join(homedir(), ".cache/askframe/mysql");
const MYSQLD = join(PREFIX, "bin/mysqld");

export const hasMysql = () => existsSync(MYSQLD);

export type MysqlAddress = Awaited<ReturnType<typeof startMysql>>["address"];

/** Runs SQL with the right to write, quoted as the standard says. */
export async function mysqlAdmin(address: mysql.ConnectionOptions, sql: string) {
  const connection = await mysql.createConnection({
    ...address,
    charset: "utf8mb4",
    rowsAsArray: true,
    allowPublicKeyRetrieval: true,
  });
  try {
    await connection.query("set sql_mode = 'ANSI_QUOTES,NO_BACKSLASH_ESCAPES', time_zone = '+00:00'");
    return { rows: (await connection.query(sql))[0] as unknown[][] };
  } finally {
    await connection.end();
  }
}

/** It has MySQL's own quoting and its collation that ignores case and accents, and a zone unlike ours. */
export async function startMysql({ cert, key }: Certificates) {
  if (!hasMysql()) throw new Error(`MySQL is not in ${PREFIX}. Run .ci/install-engines, or set MYSQL_PREFIX.`);
  const group = serverGroup("mysql", "SIGKILL");
  const port = await freePort();
  const address = { host: "127.0.0.1", port, database: "shop", user: "tester", password: "mysql-test-password" };
  const common = [
    "--no-defaults",
    `--datadir=${join(group.folder, "data")}`,
    "--innodb-flush-method=nosync",
    "--innodb-redo-log-capacity=8M",
    "--skip-auto-generate-certs",
    "--character-set-server=utf8mb4",
    "--collation-server=utf8mb4_0900_ai_ci",
    `--ssl-cert=${group.write("server.pem", cert)}`,
    `--ssl-key=${group.write("server.key", key)}`,
    ...(process.getuid?.() === 0 ? ["--user=root"] : []),
  ];
  const setUp = [
    `create database ${address.database};`,
    `create user ${address.user} identified by '${address.password}';`,
    `grant all on *.* to ${address.user} with grant option;`,
  ];
  await promisify(execFile)(MYSQLD, [
    ...common,
    "--initialize",
    `--init-file=${group.write("init.sql", setUp.join("\n"))}`,
  ]);
  const network = [`--bind-address=${address.host}`, `--port=${port}`, `--socket=${join(group.folder, "socket")}`];
  group.start(MYSQLD, [...common, ...network, "--mysqlx=off", "--skip-log-bin", "--default-time-zone=+08:00"]);
  await group.ready(() => mysqlAdmin(address, "select 1"));
  return { address, stop: group.stop };
}
