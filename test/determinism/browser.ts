// Opens `page.js` in a headless browser, from a server on loopback.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { emptyFolder, ROOT } from "../package/helpers.ts";

const PAGE = '<!doctype html><script type="module" src="/test/determinism/page.js"></script>';
const SCRIPT = /^\/(dist|test\/determinism)\/[\w-]+\.js$/;

// Both browsers send whatever is not for loopback to the test's own server, which drops it.
function chromium(profile, port) {
  return [
    ...["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"],
    ...["--disable-background-networking", "--disable-component-update"],
    ...[`--user-data-dir=${profile}`, `--proxy-server=127.0.0.1:${port}`],
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
}

function firefox(profile, port) {
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.http_port": port,
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.ssl_port": port,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "network.dns.disablePrefetch": true,
    "network.trr.mode": 5,
    "app.normandy.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
    "dom.push.connection.enabled": false,
    "dom.max_script_run_time": 0,
  };
  const lines = Object.entries(preferences).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  return ["--headless", "--no-remote", "--profile", profile];
}

export const BROWSERS = { chromium, "firefox-esr": firefox };

export const isInstalled = (program) => spawnSync(program, ["--version"]).status === 0;

async function serve(headers) {
  const server = createServer(async (request, response) => {
    const send = (type, body) =>
      response.writeHead(200, { ...headers, "Content-Type": type }).end(body);
    if (request.url === "/") send("text/html", PAGE);
    else if (SCRIPT.test(request.url))
      send("text/javascript", await readFile(join(ROOT, request.url)));
    else if (request.url === "/findings") {
      server.emit("findings", await json(request));
      response.end();
    } else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return server;
}

/** What the page posts back, when it is served with these headers. */
export async function visit(program, headers = {}) {
  const profile = emptyFolder();
  const server = await serve(headers);
  const { port } = server.address();
  const args = [...BROWSERS[program](profile, port), `http://127.0.0.1:${port}/`];
  const env = { ...process.env, HOME: profile, TMPDIR: profile };
  // In a process group of its own, so that its helpers end with it.
  const browser = spawn(program, args, {
    env,
    detached: true,
    stdio: ["ignore", "ignore", "pipe"],
  });
  let log = "";
  browser.stderr.on("data", (text) => (log += text));
  const ended = once(browser, "close");
  onTestFinished(async () => {
    if (browser.exitCode === null && !browser.signalCode) process.kill(-browser.pid, "SIGKILL");
    await ended;
  });
  const early = ended.then(() => [{ error: `${program} ended before the page answered:\n${log}` }]);
  const [findings] = await Promise.race([once(server, "findings"), early]);
  return findings;
}
