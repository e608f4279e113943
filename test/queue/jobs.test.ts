import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { queueKey, ROSTER } from "../../src/explore/queue/keys.ts";
import { Turns } from "../../src/explore/queue/turns.ts";
import { BEAT, jobOf, startRedis, until, valueOf } from "./redis.ts";

const echo = async ({ input }) => valueOf(input);
const range = (length) => Array.from({ length }, (_, index) => index);
const forEver = () => new Promise(() => {});

describe.concurrent("jobs on a queue", () => {
  test("any data and files arrive, and come back, as they were", async (context) => {
    const redis = await startRedis(context);
    await redis.worker(async ({ input, files }) =>
      valueOf(input, [{ ending: ".bin", bytes: files["ü/a b.glb"] }]),
    );
    const runner = await redis.runner();
    const data = fc.oneof(fc.jsonValue(), fc.array(fc.double()), fc.constant([-0, NaN, undefined]));
    const property = fc.asyncProperty(data, fc.uint8Array(), async (input, bytes) => {
      const { value, outputs } = await runner.run(jobOf(input, { "ü/a b.glb": bytes }));
      expect(value).toEqual(input);
      expect([...outputs[0].bytes]).toEqual([...bytes]);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });

  test("two runs share two workers, get their own results, and leave Redis empty", async (context) => {
    const redis = await startRedis(context);
    const served = [0, 0];
    const haveBothServed = () => Math.min(...served) > 0;
    const counting = (index) => async (job) => (
      served[index]++,
      await until(haveBothServed),
      echo(job)
    );
    const workers = [await redis.worker(counting(0)), await redis.worker(counting(1))];
    const files = { "shared.obj": new Uint8Array(1000) };
    await Promise.all(
      ["a", "b"].map(async (name) => {
        const runner = await redis.runner();
        const inputs = range(30).map((index) => name + index);
        const results = await Promise.all(inputs.map((input) => runner.run(jobOf(input, files))));
        expect(results.map(({ value }) => value)).toEqual(inputs);
        await runner.close();
      }),
    );
    for (const worker of workers) await worker.close();
    expect(await redis.client.keys("*")).toEqual([]);
  });

  test("a file that jobs share is sent once, and removed when none needs it", async (context) => {
    const redis = await startRedis(context);
    await redis.worker(echo);
    const runner = await redis.runner();
    const size = 1 << 20;
    const files = { "rock.obj": new Uint8Array(size) };
    await Promise.all(range(20).map((index) => runner.run(jobOf(index, files))));
    const stats = await redis.client.info("stats");
    for (const [, bytes] of stats.matchAll(/total_net_(?:in|out)put_bytes:(\d+)/g)) {
      expect(Math.floor(bytes / size)).toBe(1);
    }
    await until(async () => (await redis.client.keys("*:file:*")).length === 0);
  });

  test("a worker runs as many jobs at once as it has threads", async (context) => {
    const redis = await startRedis(context);
    let running = 0;
    await redis.worker(() => (running++, forEver()), { threads: 12 });
    const runner = await redis.runner();
    expect(runner.capacity).toBeGreaterThan(12);
    for (const index of range(20)) runner.run(jobOf(index)).catch(() => {});
    await until(() => running >= 12);
    await sleep(2 * BEAT);
    expect(running).toBe(12);
  });

  test("all that a long job keeps in Redis would expire, and is renewed", async (context) => {
    const redis = await startRedis(context);
    let finish;
    await redis.worker((job) => new Promise((resolve) => (finish = () => resolve(echo(job)))));
    const runner = await redis.runner();
    const result = runner.run(jobOf("long", { "rock.obj": new Uint8Array(10) }));
    await until(() => finish);
    const patterns = ["*:lock", "*:run:*", "*-0-1", "*:active", ROSTER];
    const found = await Promise.all(patterns.map((pattern) => redis.client.keys(pattern)));
    expect(found.map(({ length }) => length)).toEqual([1, 2, 1, 1, 1]);
    for (const key of found.flat()) {
      await redis.client.pexpire(key, 50_000);
      await until(async () => (await redis.client.pttl(key)) > 50_000);
    }
    finish();
    expect(await result).toEqual(valueOf("long"));
  });

  test("a job that kills every worker fails, and those that die with it do not", async (context) => {
    const redis = await startRedis(context);
    let deaths = 0;
    async function startMortal() {
      const cable = await redis.cable();
      const held = new Set();
      async function run(job) {
        // The first two workers die with all three jobs in hand.
        const isCrowded = deaths < 2;
        if (held.add(job.input).size < 3 && isCrowded) return forEver();
        if (job.input !== "poison" && !isCrowded) return echo(job);
        deaths++;
        cable.close();
        await redis.expire("*:lock");
        await startMortal();
        return forEver();
      }
      await redis.worker(run, { queue: cable.url, threads: 3, farewell: 0 });
    }
    await startMortal();
    const runner = await redis.runner();
    const [before, poison, after] = await Promise.all(
      ["before", "poison", "after"].map((input) => runner.run(jobOf(input))),
    );
    expect([before, after]).toEqual([valueOf("before"), valueOf("after")]);
    expect(poison.failure.reason).toMatch(/^its worker died each of 3 times, the last with no/);
    expect(deaths).toBe(3);
  });

  test("a worker that is closed finishes its job, and takes no other", async (context) => {
    const redis = await startRedis(context);
    const started = [];
    let finish;
    const finishing = new Promise((resolve) => (finish = resolve));
    const slow = async (job) => (started.push(job.input), await finishing, echo(job));
    const worker = await redis.worker(slow, { threads: 1 });
    const runner = await redis.runner();
    const [first, second] = [runner.run(jobOf(1)), runner.run(jobOf(2))];
    await until(() => started.length > 0);
    setTimeout(finish, BEAT);
    await worker.close();
    expect(await first).toEqual(valueOf(1));
    expect(started).toEqual([1]);
    await redis.worker(echo);
    expect(await second).toEqual(valueOf(2));
  });

  test.for(["closed", "killed"])(
    "a run that is %s has its jobs stopped, and leaves nothing",
    async (ending, context) => {
      const redis = await startRedis(context);
      let running = 0;
      const worker = await redis.worker(async (job, { signal }) => {
        running++;
        await once(signal, "abort");
        running--;
        return echo(job);
      });
      const cable = await redis.cable();
      const farewell = ending === "killed" && { farewell: 0 };
      const runner = await redis.runner({ queue: cable.url, ...farewell });
      const files = { "rock.obj": new Uint8Array(10) };
      for (const index of range(6)) runner.run(jobOf(index, files)).catch(() => {});
      await until(() => running === 2);
      if (ending === "closed") await runner.close();
      else {
        cable.close();
        await redis.expire("*:run:*");
      }
      await until(async () => running === 0 && (await redis.client.keys("*:wait")).length === 0);
      await worker.close();
      await until(async () => (await redis.client.dbsize()) === 0);
    },
  );

  test("a run that is killed with no worker leaves only keys that expire", async (context) => {
    const redis = await startRedis(context);
    const cable = await redis.cable();
    let hasWaited = false;
    const onWarning = () => (hasWaited = true);
    const runner = await redis.runner({ queue: cable.url, onWarning, farewell: 0 });
    runner.run(jobOf(1, { "rock.obj": new Uint8Array(10) })).catch(() => {});
    await until(async () => hasWaited && (await redis.client.keys("*:wait")).length > 0);
    await until(async () => (await redis.client.pttl(queueKey("wait"))) > 0);
    cable.close();
    await redis.expire("*");
  });

  test("with no worker the user is told, and one that comes late does the work", async (context) => {
    const redis = await startRedis(context, { password: "hunter2" });
    const warnings = [];
    const runner = await redis.runner({ onWarning: (message) => warnings.push(message) });
    const result = runner.run(jobOf(1));
    await until(() => warnings.length > 0);
    await redis.worker(echo);
    expect(await result).toEqual(valueOf(1));
    expect(warnings).toEqual([
      `No worker is serving redis://127.0.0.1:${redis.port}. Start one with \`aplomb worker --queue\` and the same address. Waiting up to 100 s.`,
    ]);
  });

  test("a run whose only workers are of another build says so, and stops in the end", async (context) => {
    const redis = await startRedis(context);
    await redis.client.zadd(ROSTER, Date.now() + 1e6, "9.9.9+0badf00d 16 id");
    const warnings = [];
    const onWarning = (message) => warnings.push(message);
    const runner = await redis.runner({ onWarning, abandoned: 300 });
    await expect(runner.run(jobOf(1))).rejects.toThrow(/^queue: no worker has served .* for 0.3 s/);
    expect(warnings[0]).toMatch(/^Workers of Aplomb 9.9.9\+0badf00d get no job from this run/);
  });
});

test("work that must run alone overlaps no other, whatever the order of endings", async () => {
  const property = fc.asyncProperty(
    fc.scheduler(),
    fc.array(fc.boolean()),
    async (order, kinds) => {
      const turns = new Turns();
      const running = new Set();
      const work = kinds.map((alone, index) =>
        turns.take(
          async () => {
            running.add(index);
            if (running.size > 1) expect([...running].filter((each) => kinds[each])).toEqual([]);
            await order.schedule(Promise.resolve());
            running.delete(index);
          },
          { alone },
        ),
      );
      await order.waitFor(Promise.all(work));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
