import { execFileSync, spawnSync } from "node:child_process";
import { chownSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { freePort } from "../free-port";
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

/** Its zone, date style and collation are all unlike ours, as a real server's may be. */
export async function startPostgres() {
  const group = serverGroup("postgres", "SIGQUIT");
  const port = await freePort();
  const address = { host: "127.0.0.1", port, database: "postgres", user: "tester", password: "pg-test-password" };
  // PostgreSQL refuses to run as root.
  const id = (flag: string) => Number(execFileSync("id", [flag, "nobody"], { encoding: "utf8" }));
  const owner = process.getuid?.() === 0 ? { uid: id("-u"), gid: id("-g") } : undefined;
  if (owner) chownSync(group.folder, owner.uid, owner.gid);
  writeFileSync(join(group.folder, "password"), address.password);
  const init = `-D data -U ${address.user} --pwfile password -A scram-sha-256 -E UTF8 --no-locale --no-sync`;
  const collation = "--locale-provider icu --icu-locale en";
  execFileSync(program("initdb"), `${init} ${collation}`.split(" "), { cwd: group.folder, ...owner });
  const settings = ["unix_socket_directories=", "fsync=off", "timezone=Asia/Shanghai", "datestyle=German"];
  const args = ["-D", "data", "-h", address.host, "-p", String(port), ...settings.flatMap((one) => ["-c", one])];
  group.start(program("postgres"), args, owner);
  await group.ready(() => postgresAdmin(address, "select 1"));
  return { address, stop: group.stop };
}
