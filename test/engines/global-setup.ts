import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";
import { newCertificates } from "./certificates";
import { type MysqlAddress, startMysql } from "./mysql-server";
import { type PostgresAddress, startPostgres } from "./postgres-server";
import { startTrino, type TrinoAddress, type TrinoSignIn } from "./trino-server";

declare module "vitest" {
  interface ProvidedContext {
    postgres: PostgresAddress;
    mysql: MysqlAddress;
    trino: TrinoAddress;
    trinoSignIn: TrinoSignIn;
  }
}

export default async function setup(project: Pick<TestProject, "provide">) {
  const certificates = newCertificates();
  const folder = mkdtempSync(join(tmpdir(), "askframe-authority-"));
  // The tests' processes trust the authority in the way that users are told to.
  process.env.NODE_EXTRA_CA_CERTS = join(folder, "authority.pem");
  writeFileSync(process.env.NODE_EXTRA_CA_CERTS, certificates.authority);
  const servers = await Promise.all([startPostgres(certificates), startMysql(certificates), startTrino(certificates)]);
  const [postgres, mysql, trino] = servers;
  project.provide("postgres", postgres.address);
  project.provide("mysql", mysql.address);
  project.provide("trino", trino.address);
  project.provide("trinoSignIn", trino.signIn);
  return async () => {
    await Promise.all(servers.map(({ stop }) => stop()));
    rmSync(folder, { recursive: true });
  };
}
