import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { freePort } from "../free-port";
import { serverGroup } from "./processes";

const PREFIX = process.env.TRINO_PREFIX ?? join(homedir(), ".cache/askframe/trino");
const HOME = join(PREFIX, "opt/trino-server");
const CATALOGS = ["memory", "tpch"];

export type TrinoAddress = Awaited<ReturnType<typeof startTrino>>["address"];

/** Runs SQL with the right to write, through none of Askframe's code. */
export async function trinoAdmin({ port }: { port: number }, sql: string) {
  const headers = { "x-trino-user": "admin", "x-trino-catalog": "memory", "x-trino-time-zone": "UTC" };
  const rows: unknown[][] = [];
  let response = await fetch(`http://127.0.0.1:${port}/v1/statement`, { method: "POST", body: sql, headers });
  for (;;) {
    const { error, data = [], nextUri } = await response.json();
    if (error) throw new Error(error.message);
    rows.push(...data);
    if (!nextUri) return { rows };
    response = await fetch(nextUri, { headers });
  }
}

/** A coordinator that does the work itself, or one with this many workers. */
export async function startTrino(workers = 0) {
  if (!existsSync(HOME)) throw new Error(`Trino is not in ${PREFIX}. Run .ci/install-engines, or set TRINO_PREFIX.`);
  const group = serverGroup("trino", "SIGKILL");
  // Two of its fifty plug-ins, which start much sooner.
  for (const folder of ["plugin", "etc/catalog"]) mkdirSync(join(group.folder, folder), { recursive: true });
  for (const name of CATALOGS) {
    symlinkSync(join(HOME, "plugin", name), join(group.folder, "plugin", name));
    writeFileSync(join(group.folder, `etc/catalog/${name}.properties`), `connector.name=${name}\n`);
  }
  const address = { host: "127.0.0.1", port: await freePort(), database: "memory", user: "tester" };
  for (let node = 0; node <= workers; node++) {
    const config = {
      coordinator: node === 0,
      "node.environment": "test",
      "node.bind-ip": address.host,
      "node.internal-address": address.host,
      "http-server.http.port": node === 0 ? address.port : await freePort(),
      "http-server.log.enabled": false,
      "discovery.uri": `http://${address.host}:${address.port}`,
      ...(node === 0 && { "node-scheduler.include-coordinator": workers === 0 }),
    };
    const lines = Object.entries(config).map(([name, value]) => `${name}=${value}\n`);
    writeFileSync(join(group.folder, `node-${node}.properties`), lines.join(""));
    // The quick compiler alone halves the CPU time of a short run.
    const options = ["-Xmx2G", "-XX:TieredStopAtLevel=1", "-Djdk.attach.allowAttachSelf=true"];
    const main = [`-Dconfig=node-${node}.properties`, "-cp", join(HOME, "lib/*"), "io.trino.server.TrinoServer"];
    group.start(join(PREFIX, "bin/java"), [...options, ...main]);
  }
  // It reports ready some seconds before it has nodes to run on.
  await group.ready(async () => {
    const { rows } = await trinoAdmin(address, "select 1 from system.runtime.nodes where state = 'active'");
    if (rows.length <= workers) throw new Error("Not every node has joined.");
    await trinoAdmin(address, "select max(name) from tpch.tiny.nation");
  });
  return { address, stop: group.stop };
}
