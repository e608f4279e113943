import { inspect } from "node:util";
import fc from "fast-check";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { serveQueue } from "../../src/explore/index.ts";
import { withJobs } from "../../src/explore/jobs/run-jobs.ts";
import { parseAddress } from "../../src/explore/queue/address.ts";
import { QueueRunner } from "../../src/explore/queue/queue-runner.ts";
import { InputError } from "../../src/schema/input-error.ts";
import { freePort, jobOf, listen, startRedis, timingWith, until, valueOf } from "./redis.ts";

const PASSWORD = "hunter2";

/** The message of a refusal, which holds the password nowhere. */
async function refusal(promise) {
  const error = await promise.then(expect.unreachable, (thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(inspect(error, { depth: null })).not.toContain(PASSWORD);
  return error.message;
}

const addressAt = (port) => `redis://:${PASSWORD}@127.0.0.1:${port}`;
const refusalAt = (queue, waits) => refusal(QueueRunner.open(queue, {}, timingWith(waits)));

describe.concurrent("a Redis that cannot be used", () => {
  test("a closed port is an error, for a run and for a worker", async (context) => {
    const port = await freePort(context);
    const message = `queue: cannot use Redis at redis://127.0.0.1:${port}: nothing is listening there.`;
    expect(await refusalAt(addressAt(port))).toBe(message);
    expect(await refusal(serveQueue({ queue: addressAt(port) }))).toBe(message);
  });

  test("a server that never answers is an error", async (context) => {
    const { port } = await listen(context);
    expect(await refusalAt(addressAt(port), { connecting: 200 })).toMatch(
      /: it gave no answer in 0.2 s\.$/,
    );
  });

  test.for([
    ["HTTP/1.1 400 Bad Request\r\n\r\n", /: what answers there is not Redis\.$/],
    [`-ERR unknown command, with args: '${PASSWORD}'\r\n`, /with args: '\*\*\*'\.$/],
  ])("a server that answers %j is an error", async ([answer, message], context) => {
    const { port } = await listen(context, (socket) =>
      socket.on("data", (sent) => socket.write(answer.repeat(`${sent}`.match(/^\*/gm).length))),
    );
    expect(await refusalAt(addressAt(port))).toMatch(message);
  });

  test("a wrong password, a missing one and a wrong database are each named", async (context) => {
    const { port, url } = await startRedis(context, { password: "p@ss/w#rd%" });
    expect(await refusalAt(addressAt(port))).toMatch(/: the user or the password is wrong\.$/);
    expect(await refusalAt(`redis://127.0.0.1:${port}`)).toMatch(/: it needs a password/);
    expect(await refusalAt(`${url}/99`)).toMatch(/DB index is out of range/);
  });

  test.for(["SIGKILL", "SIGSTOP"])(
    "one lost midway to %s stops the run and the worker",
    async (signal, context) => {
      const redis = await startRedis(context, { password: PASSWORD });
      const impatient = { silence: 2000 };
      const worker = await redis.worker(() => new Promise(() => redis.signal(signal)), impatient);
      const runner = await redis.runner(impatient);
      const lost = /^queue: lost Redis at redis:\/\/127.0.0.1:\d+: it has not answered for 2 s/;
      expect(await refusal(runner.run(jobOf(1)))).toMatch(lost);
      expect(await refusal(worker.ended)).toMatch(lost);
      await runner.close();
    },
  );

  test("one that is full says so", async (context) => {
    const redis = await startRedis(context);
    const runner = await redis.runner();
    await redis.client.config("SET", "maxmemory", 1);
    expect(await refusal(runner.run(jobOf(1)))).toMatch(/: it is out of memory\.$/);
  });

  test("one that restarts empty is sent the jobs and their files again", async (context) => {
    const redis = await startRedis(context);
    const runner = await redis.runner();
    const result = runner.run(jobOf(1, { "rock.obj": Uint8Array.of(7) }));
    await until(async () => (await redis.client.keys("*:wait")).length > 0);
    await redis.restart();
    await redis.worker(async ({ files }) => valueOf(files["rock.obj"][0]));
    expect(await result).toEqual(valueOf(7));
  });
});

describe("an address", () => {
  test("gives its parts, whatever the password holds", () => {
    const property = fc.property(fc.string({ unit: "grapheme", minLength: 1 }), (password) => {
      expect(parseAddress(` REDISS://ann:${encodeURIComponent(password)}@[::1]:7000/3\n`)).toEqual({
        ...{ shown: "rediss://[::1]:7000/3", host: "::1", port: 7000, db: 3 },
        ...{ username: "ann", password, isEncrypted: true },
      });
    });
    fc.assert(property, { seed: 1 });
  });

  test("may leave its password to the environment", () => {
    onTestFinished(vi.unstubAllEnvs);
    vi.stubEnv("APLOMB_REDIS_PASSWORD", PASSWORD);
    expect(parseAddress("redis://farm")).toMatchObject({ port: 6379, db: 0, password: PASSWORD });
  });

  test.for([
    "",
    "redis://",
    "farm:6379",
    `http://:${PASSWORD}@farm`,
    `redis://:${PASSWORD}%@farm`,
    `redis://ann:12/${PASSWORD}@farm`,
    `redis://ann:12#${PASSWORD}@farm`,
    `redis://farm?password=${PASSWORD}`,
  ])("%j is refused, and not repeated", async (text) => {
    expect(await refusal((async () => parseAddress(text))())).toMatch(/must be a Redis address/);
  });

  test("does not go with a count of local workers", async (context) => {
    const options = { queue: addressAt(await freePort(context)), workers: 2 };
    expect(await refusal(withJobs(options, { total: 0 }, expect.unreachable))).toMatch(
      /^workers: does not go with "queue"/,
    );
  });
});
