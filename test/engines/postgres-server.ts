import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { freePort } from "../free-port";
import type { Certificates } from "./certificates";
import { serverGroup } from "./processes";

const DEBIAN_FOLDER = "/usr/lib/postgresql";

function program(name: string) {
  const [version] = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort().reverse() : [];
  return version ? join(DEBIAN_FOLDER, version, "bin", name) : name;
}

export function hasPostgres() {
  return spawnSync(program("initdb"), ["--version"]).status === 0;
}

export type PostgresAddress = Awaited<ReturnType<typeof startPostgres>>["address"];

/** Runs SQL with the right to write. */
export async function postgresAdmin(address: pg.ClientConfig, sql: string) {
  const client = new pg.Client({ ...address, ssl: false });
  await client.connect();
  return client.query({ text: sql, rowMode: "array" }).finally(() => client.end());
}

/** PostgreSQL and PgBouncer refuse to run as root. */
function unprivileged() {
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  return process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
}

/** Its zone, date style and collation are all unlike ours, as a real server's may be. */
export async function startPostgres({ cert, key }: Certificates) {
  const owner = unprivileged();
  const group = serverGroup("postgres", "SIGQUIT", owner);
  const port = await freePort();
  const address = { host: "127.0.0.1", port, database: "postgres", user: "tester", password: "pg-test-password" };
  group.write("password", address.password);
  const init = `-D data -U ${address.user} --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync`;
  const collation = "--locale-provider icu --icu-locale en";
  execFileSync(program("initdb"), `${init} ${collation}`.split(" "), { cwd: group.folder, ...owner });
  const tls = [
    "ssl=on",
    `ssl_cert_file=${group.write("server.pem", cert)}`,
    `ssl_key_file=${group.write("server.key", key)}`,
  ];
  const settings = ["unix_socket_directories=", "fsync=off", "timezone=Asia/Shanghai", "datestyle=German", ...tls];
  const args = ["-D", "data", "-h", address.host, "-p", String(port), ...settings.flatMap((one) => ["-c", one])];
  group.start(program("postgres"), args);
  await group.ready(() => postgresAdmin(address, "select 1"));
  return { address, stop: group.stop };
}

/** A pooler that lends its connections to `server` for one transaction at a time. It offers no TLS. */
export async function startPgBouncer(server: PostgresAddress) {
  const group = serverGroup("pgbouncer", "SIGKILL", unprivileged());
  const address = { ...server, port: await freePort() };
  const config = `[databases]
${server.database} = host=${server.host} port=${server.port}
[pgbouncer]
listen_addr = ${address.host}
listen_port = ${address.port}
unix_socket_dir =
pool_mode = transaction
auth_type = scram-sha-256
auth_file = ${group.write("users", `"${server.user}" "${server.password}"`)}
stats_users = ${server.user}
`;
  group.start("/usr/sbin/pgbouncer", [group.write("pgbouncer.ini", config)]);
  await group.ready(() => postgresAdmin(address, "select 1"));
  return { address, stop: group.stop };
}
