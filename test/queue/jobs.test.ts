import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { BEATS } from "../../src/explore/queue/beats.ts";
import { ROSTER } from "../../src/explore/queue/keys.ts";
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
    const counting = (index) => async (job) => (served[index]++, await sleep(5), echo(job));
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
    expect(Math.min(...served)).toBeGreaterThan(0);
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

  test("a long job is not taken for a dead one", async (context) => {
    const redis = await startRedis(context);
    // A slower beat, so that a busy machine still renews each lock in time.
    const beat = 5 * BEAT;
    let starts = 0;
    const slow = async (job) => (starts++, await sleep((BEATS.lease + 2) * beat), echo(job));
    await Promise.all([redis.worker(slow, { beat }), redis.worker(slow, { beat })]);
    const runner = await redis.runner({ beat });
    expect(await runner.run(jobOf("long"))).toEqual(valueOf("long"));
    expect(starts).toBe(1);
  });

  test("a job that kills every worker fails, and those that die with it do not", async (context) => {
    const redis = await startRedis(context);
    const beat = 3 * BEAT;
    let deaths = 0;
    async function startMortal() {
      const cable = await redis.cable();
      async function run(job) {
        await sleep(job.input === "poison" ? beat : 3 * beat);
        if (job.input !== "poison") return echo(job);
        deaths++;
        cable.close();
        await startMortal();
        return forEver();
      }
      await redis.worker(run, { queue: cable.url, beat, threads: 3 });
    }
    await startMortal();
    const runner = await redis.runner({ beat });
    const [before, poison, after] = await Promise.all(
      ["before", "poison", "after"].map((input) => runner.run(jobOf(input))),
    );
    expect([before, after]).toEqual([valueOf("before"), valueOf("after")]);
    expect(poison.failure.reason).toMatch(/^its worker died each of \d times, the last with no/);
    expect(deaths).toBe(3);
  });

  test("a worker that is closed finishes its job, and takes no other", async (context) => {
    const redis = await startRedis(context);
    const started = [];
    const slow = async (job) => (started.push(job.input), await sleep(5 * BEAT), echo(job));
    const worker = await redis.worker(slow, { threads: 1 });
    const runner = await redis.runner();
    const [first, second] = [runner.run(jobOf(1)), runner.run(jobOf(2))];
    await until(() => started.length > 0);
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
      const runner = await redis.runner({ queue: cable.url });
      const files = { "rock.obj": new Uint8Array(10) };
      for (const index of range(6)) runner.run(jobOf(index, files)).catch(() => {});
      await until(() => running === 2);
      await (ending === "closed" ? runner.close() : cable.close());
      await until(async () => running === 0 && (await redis.client.keys("*:wait")).length === 0);
      await worker.close();
      await until(async () => (await redis.client.dbsize()) === 0);
    },
  );

  test("a run that is killed with no worker leaves nothing either", async (context) => {
    const redis = await startRedis(context);
    const cable = await redis.cable();
    let hasWaited = false;
    const runner = await redis.runner({ queue: cable.url, onWarning: () => (hasWaited = true) });
    runner.run(jobOf(1, { "rock.obj": new Uint8Array(10) })).catch(() => {});
    await until(async () => hasWaited && (await redis.client.keys("*:wait")).length > 0);
    await sleep(3 * BEAT);
    cable.close();
    await until(async () => (await redis.client.dbsize()) === 0);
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
      `No worker is serving redis://127.0.0.1:${redis.port}. Start one with \`aplomb worker --queue\` and the same address. Waiting up to 12 s.`,
    ]);
  });

  test("a run whose only workers are of another build says so, and stops in the end", async (context) => {
    const redis = await startRedis(context);
    await redis.client.zadd(ROSTER, Date.now() + 1e6, "9.9.9+0badf00d 16 id");
    const warnings = [];
    const runner = await redis.runner({ onWarning: (message) => warnings.push(message) });
    await expect(runner.run(jobOf(1))).rejects.toThrow(/^queue: no worker has served .* for 12 s/);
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
