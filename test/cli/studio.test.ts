import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { createServer } from "node:net";
import { dirname } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { serveStudio } from "../../src/cli/studio/server.ts";
import { APLOMB, sceneText, workspace } from "./command.ts";

const TRIANGLE = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
const sceneWith = (...files) =>
  sceneText({ bodies: files.map((file) => ({ type: "static", shape: { type: "model", file } })) });

/** A server on a small stand-in for the studio, with `files` in its folder and the first served. */
async function serve(files) {
  const { path } = workspace();
  const write = (name, content) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  const all = { "site/index.html": "home", "site/assets/a b.js": "code", "secret.txt": "secret" };
  for (const entry of Object.entries({ ...all, ...files })) write(...entry);
  const [first] = Object.keys(files);
  const server = await serveStudio({ studio: path("site"), file: first && path(first), port: 0 });
  onTestFinished(server.close);
  const { port, hostname } = new URL(server.url);

  async function ask(path, options = {}) {
    const asked = request({ hostname, port, path, agent: false, ...options }).end();
    return (await once(asked, "response"))[0];
  }
  async function get(path, options) {
    const response = await ask(path, options);
    return { status: response.statusCode, headers: response.headers, body: await text(response) };
  }
  const events = createInterface(await ask("/served/changes")).on("error", () => {});
  const lines = events[Symbol.asyncIterator]();
  async function nextState() {
    const { value } = await lines.next();
    return value.startsWith("data: ") ? JSON.parse(value.slice(6)) : nextState();
  }
  return { path, write, port, hostname, get, nextState };
}

const listed = (state) => Object.keys(state.assets).sort();

test("the server gives out the studio on loopback, with its guards, and nothing else", async () => {
  const { get, hostname, port, path, nextState } = await serve({ "scene.json": sceneText() });
  expect(hostname).toBe("127.0.0.1");
  const home = await get("/?from=here");
  expect(home).toMatchObject({ status: 200, body: "home" });
  expect(home.headers["x-content-type-options"]).toBe("nosniff");
  expect(home.headers["content-security-policy"]).toMatch(/^default-src 'none'; /);
  expect(home.headers["content-security-policy"]).not.toMatch(/script-src[^;]*'unsafe-|\*|https?:/);
  expect((await get("/assets/a%20b.js")).headers["content-type"]).toMatch(/^text\/javascript/);
  expect(await get("/", { method: "HEAD" })).toMatchObject({ status: 200, body: "" });
  expect(await get("/served/changes", { method: "HEAD" })).toMatchObject({ status: 200, body: "" });

  const scene = `/${(await nextState()).assets["scene.json"]}`;
  expect((await get(scene)).body).toBe(sceneText());
  const others = ["/secret.txt", "/../secret.txt", "/%2e%2e/secret.txt", "/..%5csecret.txt", "/%"];
  for (const url of [...others, "/served/secret.txt", "/assets", path("secret.txt")]) {
    expect((await get(url)).status, url).toBe(404);
  }
  for (const method of ["POST", "PUT", "DELETE", "OPTIONS"]) {
    expect((await get(scene, { method })).status, method).toBe(405);
  }
  const strangers = [`example.test:${port}`, `localhost.example.test:${port}`, "localhost:1"];
  for (const host of [...strangers, "localhost"]) {
    for (const url of ["/", scene, "/served/changes"]) {
      expect((await get(url, { headers: { host } })).status, host).toBe(403);
    }
  }
  expect((await get("/", { headers: { host: `LocalHost:${port}` } })).status).toBe(200);
});

test("with no file, the page is told so", async () => {
  expect(await (await serve({})).nextState()).toBeNull();
});

test("the assets are those that the scene refers to now", async () => {
  const { get, write, nextState } = await serve({
    "scenes/a.json": sceneWith("./cup.obj", "..\\shared\\jug.gltf", "later.obj", "../secret.txt"),
    "scenes/cup.obj": `mtllib looks/cup.mtl\n${TRIANGLE}`,
    "scenes/looks/cup.mtl": "newmtl glaze\nmap_Kd C:\\art\\glaze.png",
    "scenes/looks/glaze.png": "picture",
    "scenes/unused.obj": TRIANGLE,
    "shared/jug.gltf": JSON.stringify({
      asset: { version: "2.0" },
      buffers: [{ uri: "jug%20data.bin", byteLength: 4 }],
      images: [{ uri: "jug.png" }],
    }),
    "shared/jug data.bin": "data",
    "shared/jug.png": "another picture",
  });
  const first = await nextState();
  expect(listed(first)).toEqual([
    ...["../shared/jug data.bin", "../shared/jug.gltf", "../shared/jug.png"],
    ...["a.json", "cup.obj", "looks/cup.mtl", "looks/glaze.png"],
  ]);

  write("scenes/looks/glaze.png", "repainted");
  expect((await get(`/${(await nextState()).assets["looks/glaze.png"]}`)).body).toBe("repainted");
  write("scenes/later.obj", TRIANGLE);
  expect(listed(await nextState())).toContain("later.obj");
  write("scenes/a.json", sceneText());
  expect(listed(await nextState())).toEqual(["a.json"]);
  expect((await get(`/${first.assets["cup.obj"]}`)).status).toBe(404);
});

test("out of sight of the scene, only files of an asset's kind are given out", async () => {
  const { path, write, nextState } = await serve({
    "scenes/a.json": sceneText(),
    "scenes/.private/key": "secret",
    "scenes/jug.data": "data",
    "far.obj": `mtllib secret.txt\n${TRIANGLE}`,
  });
  await nextState();
  const uris = [
    "jug.data",
    "../secret.txt",
    "x/../../secret.txt",
    ".private/key",
    path("secret.txt"),
  ];
  const buffers = uris.map((uri) => ({ uri, byteLength: 4 }));
  write("scenes/jug.gltf", JSON.stringify({ asset: { version: "2.0" }, buffers }));
  write("scenes/a.json", sceneWith("jug.gltf", path("far.obj"), path("secret.txt")));
  expect(listed(await nextState())).toEqual([path("far.obj"), "a.json", "jug.data", "jug.gltf"]);
});

test("a module brings its relative imports and its models, and is not run", async () => {
  const { nextState } = await serve({
    "scene.mjs": `import "aplomb/math"; import "./lib/a.js"; // import "./unused.js"
      await import(\`./late.js\`); throw new Error("secret.txt");`,
    "lib/a.js": `export * from "../scene.mjs"; export const file = "cup.obj"; import "./gone.js";`,
    "late.js": "half written (",
    "unused.js": "",
    "cup.obj": TRIANGLE,
  });
  const state = await nextState();
  expect(state.kind).toBe("module");
  expect(listed(state)).toEqual(["cup.obj", "late.js", "lib/a.js", "scene.mjs"]);
});

test("a clip is served byte for byte, and a scene in UTF-16 as UTF-8", async () => {
  const bvh = readFileSync(new URL("../../examples/characters/floaty-jump.bvh", import.meta.url));
  const wide = Buffer.from(`\uFEFF${sceneText()}`, "utf16le");
  for (const [file, bytes, kind, body] of [
    ["Jump.BVH", bvh, "clip", String(bvh)],
    ["door.scene", wide, "scene", sceneText()],
  ]) {
    const { get, nextState } = await serve({ [file]: bytes });
    const state = await nextState();
    expect(state).toMatchObject({ file, kind });
    expect((await get(`/${state.assets[file]}`)).body).toBe(body);
  }
});

test("the page hears of saves by rename, and of a file that is broken, gone and back", async () => {
  const { get, path, write, nextState } = await serve({ "scene.json": "{ half" });
  const nextText = async () => (await get(`/${(await nextState()).assets["scene.json"]}`)).body;
  expect(await nextText()).toBe("{ half");
  for (const duration of [2, 3]) {
    write("draft", sceneText({ duration }));
    rmSync(path("scene.json"));
    renameSync(path("draft"), path("scene.json"));
    expect(await nextText()).toBe(sceneText({ duration }));
  }
  rmSync(path("scene.json"));
  expect((await nextState()).error).toBe("scene.json  cannot read it: no such file or directory.");
  write("scene.json", sceneText());
  expect(await nextText()).toBe(sceneText());
});

test("a file that the studio cannot open is refused with the cause", async () => {
  const { path } = workspace({ "notes.txt": "milk", "scene.ts": "// A scene." });
  const open = (name) => serveStudio({ studio: path("."), file: path(name), port: 0 });
  await expect(open("gone.json")).rejects.toThrow("no such file");
  await expect(open(".")).rejects.toThrow("it is a folder");
  await expect(open("notes.txt")).rejects.toThrow("the studio opens a scene");
  await expect(open("scene.ts")).rejects.toThrow("the studio opens a scene");
});

test("the command prints its address, serves the studio, and ends cleanly on Ctrl-C", async () => {
  const file = workspace({ "scene.json": "{ broken" }).path("scene.json");
  const child = spawn(process.execPath, [...APLOMB, "studio", file, "--no-open", "--port", "0"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  const [url] = /http:\S+/.exec((await once(child.stdout, "data"))[0]);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/);
  expect(await (await fetch(url)).text()).toContain("<html data-served");
  await fetch(new URL("served/changes", url));
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([0, null]);
});

test("a busy port is exit 2, with the cause", async () => {
  const other = createServer().listen(0, "127.0.0.1");
  onTestFinished(() => void other.close());
  await once(other, "listening");
  const { port } = other.address();
  const { status, stderr } = await workspace().aplomb("studio", "--port", `${port}`, "--no-open");
  expect(status).toBe(2);
  expect(stderr).toContain(`cannot listen on ${port}: address already in use`);
});
