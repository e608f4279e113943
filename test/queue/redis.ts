import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { Redis } from "ioredis";
import { expect, vi } from "vitest";
import { Link } from "../../src/explore/queue/link.ts";
import { QueueRunner } from "../../src/explore/queue/queue-runner.ts";
import { startWorker } from "../../src/explore/queue/queue-worker.ts";
import { TIMING } from "../../src/explore/queue/timing.ts";

const hasRedis = spawnSync("redis-server", ["--version"]).status === 0;

export const BEAT = 100;

/** A quick beat, and waits that no busy machine outlasts. A test shortens the one that it is about. */
export const timingWith = (changes) => ({
  ...Object.fromEntries(Object.keys(TIMING).map((key) => [key, 100_000])),
  beat: BEAT,
  unstaffed: 2 * BEAT,
  ...changes,
});

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

/** A server on loopback that `close` cuts off without a word, as the death of a machine would. */
export async function listen({ onTestFinished }, onSocket = () => {}) {
  const sockets = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket.on("error", () => {}));
    onSocket(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
  onTestFinished(close);
  const { port } = server.address();
  return { port, url: `redis://127.0.0.1:${port}`, close };
}

export async function freePort(context) {
  const { port, close } = await listen(context);
  close();
  return port;
}

export const valueOf = (value, outputs = []) => ({ value, outputs, sources: [] });

export const jobOf = (input, files = {}) => ({ kind: "check", input, files });

/** A Redis of the test's own, with ways to start runs and workers on it in this process. */
export async function startRedis(context, { password } = {}) {
  context.skip(!hasRedis, "redis-server is not on PATH");
  const port = await freePort(context);
  const closers = [];
  let server;
  context.onTestFinished(async () => {
    server.kill("SIGCONT");
    await Promise.allSettled(closers.map((close) => close()));
    server.kill("SIGKILL");
  });

  async function start() {
    const flags = ["--bind", "127.0.0.1", "--port", port, "--save", "", "--dir", tmpdir()];
    server = spawn("redis-server", [...flags, "--requirepass", password ?? ""]);
    let log = "";
    server.stdout.on("data", (chunk) => (log += chunk));
    await until(() => log.includes("Ready to accept"));
  }
  await start();
  const client = new Redis({ host: "127.0.0.1", port, password, retryStrategy: () => 20 });
  client.on("error", () => {});
  closers.push(() => client.disconnect());
  const url = `redis://${password ? `:${encodeURIComponent(password)}@` : ""}127.0.0.1:${port}`;

  return {
    url,
    port,
    client,
    signal: (name) => server.kill(name),
    async restart() {
      server.kill("SIGKILL");
      await once(server, "exit");
      await start();
    },
    /** Another way to it, which can be cut. */
    cable: () =>
      listen(context, (socket) => {
        const onward = connect({ port, host: "127.0.0.1", noDelay: true });
        onward.on("error", () => {});
        socket.on("close", () => onward.destroy());
        socket.pipe(onward).pipe(socket);
      }),
    /** Does at once what time would do to the keys that nobody renews. */
    async expire(pattern) {
      for (const key of await client.keys(pattern)) {
        expect(await client.pttl(key), key).not.toBe(-1);
        await client.del(key);
      }
    },
    async runner({ queue = url, onWarning = () => {}, ...waits } = {}) {
      const runner = await QueueRunner.open(queue, { onWarning }, timingWith(waits));
      closers.push(() => runner.close());
      return runner;
    },
    /** A worker whose threads are played by `run`. Its jobs are ended with the test. */
    async worker(run, { queue = url, threads = 2, ...waits } = {}) {
      const link = await Link.open(queue, timingWith(waits));
      const runner = { run, close: async () => {} };
      const worker = await startWorker(link, { runner, threads, onWarning: () => {} });
      worker.ended.catch(() => {});
      closers.push(() => (link.fail(new Error("The test has ended.")), worker.ended));
      return worker;
    },
  };
}
