import { pbkdf2Sync, randomBytes } from "node:crypto";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { freePort } from "../free-port";
import type { Certificates } from "./certificates";
import { serverGroup } from "./processes";

const PREFIX = process.env.TRINO_PREFIX ?? join(homedir(), ".cache/askframe/trino");
const HOME = join(PREFIX, "opt/trino-server");
const CATALOGS = ["memory", "tpch"];

export type TrinoAddress = Awaited<ReturnType<typeof startTrino>>["address"];
export type TrinoSignIn = Awaited<ReturnType<typeof startTrino>>["signIn"];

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

const PASSWORD = "trino-tëst-password";

/** Passwords for the user `tester`, and for `restricted`, who may set no session property. */
function writeSecurity({ write }: ReturnType<typeof serverGroup>) {
  const salt = randomBytes(16);
  const hash = `1000:${salt.toString("hex")}:${pbkdf2Sync(PASSWORD, salt, 1000, 20, "sha1").toString("hex")}`;
  const passwords = write("passwords", `tester:${hash}\nrestricted:${hash}\n`);
  write("etc/password-authenticator.properties", `password-authenticator.name=file\nfile.password-file=${passwords}\n`);
  const rules = { system_session_properties: [{ user: "restricted", allow: false }, { allow: true }] };
  const file = write("rules.json", JSON.stringify(rules));
  write("etc/access-control.properties", `access-control.name=file\nsecurity.config-file=${file}\n`);
}

/**
 * A coordinator that does the work itself, or one with this many workers.
 * `address` takes anybody over HTTP, and `signIn` is its port for TLS and passwords.
 */
export async function startTrino({ cert, key }: Certificates, workers = 0) {
  if (!existsSync(HOME)) throw new Error(`Trino is not in ${PREFIX}. Run .ci/install-engines, or set TRINO_PREFIX.`);
  const group = serverGroup("trino", "SIGKILL");
  // Three of its fifty plug-ins, which start much sooner.
  for (const folder of ["plugin", "etc/catalog"]) mkdirSync(join(group.folder, folder), { recursive: true });
  for (const name of [...CATALOGS, "password-authenticators"]) {
    symlinkSync(join(HOME, "plugin", name), join(group.folder, "plugin", name));
  }
  for (const name of CATALOGS) group.write(`etc/catalog/${name}.properties`, `connector.name=${name}\n`);
  writeSecurity(group);
  const address = { host: "127.0.0.1", port: await freePort(), database: "memory", user: "tester" };
  const signIn = { port: await freePort(), password: PASSWORD };
  const coordinator = {
    "node-scheduler.include-coordinator": workers === 0,
    "http-server.https.enabled": true,
    "http-server.https.port": signIn.port,
    "http-server.https.keystore.path": group.write("server.pem", key + cert),
    "http-server.authentication.type": "PASSWORD",
    "http-server.authentication.allow-insecure-over-http": true,
  };
  for (let node = 0; node <= workers; node++) {
    const config = {
      coordinator: node === 0,
      "node.environment": "test",
      "node.bind-ip": address.host,
      "node.internal-address": address.host,
      "http-server.http.port": node === 0 ? address.port : await freePort(),
      "http-server.log.enabled": false,
      "discovery.uri": `http://${address.host}:${address.port}`,
      "internal-communication.shared-secret": "between-the-test-nodes",
      ...(node === 0 && coordinator),
    };
    const lines = Object.entries(config).map(([name, value]) => `${name}=${value}\n`);
    group.write(`node-${node}.properties`, lines.join(""));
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
  return { address, signIn, stop: group.stop };
}
