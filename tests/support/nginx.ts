import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const SITE = new URL("../../deploy/nginx.conf", import.meta.url);

/** Undefined where it is not installed. */
export const NGINX = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "nginx"))
  .find(existsSync);

async function listens(port: number) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

/** Real nginx on loopback with deploy/nginx.conf, changed only where a user would: ports, name and certificate. */
export async function startNginx(port: number, upstream: string) {
  const folder = mkdtempSync(join(tmpdir(), "watchbill-nginx-"));
  // Under root, its workers run as nobody.
  chmodSync(folder, 0o755);
  const certificate = join(folder, "fullchain.pem");
  const subject = ["-subj", "/CN=localhost", "-addext", "subjectAltName=DNS:localhost"];
  const key = [
    "-newkey",
    "ec",
    "-pkeyopt",
    "ec_paramgen_curve:prime256v1",
    "-nodes",
    "-keyout",
    join(folder, "privkey.pem"),
  ];
  execFileSync("openssl", ["req", "-x509", "-days", "2", "-out", certificate, ...key, ...subject], {
    stdio: "pipe",
  });

  const site = readFileSync(SITE, "utf8")
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:4747", new URL(upstream).host)
    .replace("watchbill.example.com", "localhost")
    .replaceAll("/etc/ssl/watchbill", folder);
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind) => `${kind}_temp_path ${kind};`,
  );
  // Debian's own nginx.conf, in which a site is included, turns gzip on.
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; events {} http { gzip on; ${scratch.join(" ")}\n${site} }`,
  );

  const child = spawn(NGINX!, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  const ended = once(child, "close");
  while (!(await listens(port))) {
    if (child.exitCode !== null) throw new Error(`nginx ended with code ${child.exitCode}:\n${log}`);
    await sleep(25);
  }
  return {
    url: `https://localhost:${port}`,
    certificate,
    async stop() {
      child.kill();
      await ended;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
