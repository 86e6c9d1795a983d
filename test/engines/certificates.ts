import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

export type Certificates = ReturnType<typeof newCertificates>;

/** A private authority, and a certificate that it issues for 127.0.0.1 and not for "localhost". All are PEM text. */
export function newCertificates() {
  const cwd = mkdtempSync(join(tmpdir(), "askframe-tls-"));
  const issue = (name: string, more = "") => {
    const request = `req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=${name} -keyout ${name}.key -out ${name}.pem`;
    execFileSync("openssl", `${request}${more}`.split(" "), { cwd, stdio: "pipe" });
  };
  const read = (name: string) => readFileSync(join(cwd, name), "utf8");
  issue("authority");
  const extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  issue("server", ` -CA authority.pem -CAkey authority.key ${extensions}`);
  const made = { authority: read("authority.pem"), cert: read("server.pem"), key: read("server.key") };
  rmSync(cwd, { recursive: true });
  return made;
}
