import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { getSystemErrorMap } from "node:util";
import { InputError } from "../../schema/index.ts";
import { type Pages, readPages } from "./pages.ts";
import { ServedFile } from "./served-file.ts";

export interface StudioOptions {
  /** The folder of the built studio. */
  studio: string;
  file?: string;
  /** Default: `USUAL_PORT`, or any other that is free. */
  port?: number;
}

export interface StudioServer {
  readonly url: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
/** So that an open tab finds the server again after a restart. */
const USUAL_PORT = 5981;

/** Module scenes are linked through blobs, the kernel is WebAssembly, and the editor adds styles. */
const POLICY = [
  "default-src 'none'",
  "script-src 'self' blob: 'wasm-unsafe-eval'",
  "worker-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' blob: data:",
  "media-src blob:",
  "connect-src 'self' blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

const HEADERS = {
  "Content-Security-Policy": POLICY.join("; "),
  "X-Content-Type-Options": "nosniff",
  "Cross-Origin-Resource-Policy": "same-origin",
  "Referrer-Policy": "no-referrer",
  "Cache-Control": "no-store",
};

/** Serves the studio, and a file with its assets, on loopback. */
export async function serveStudio({ studio, file, port }: StudioOptions): Promise<StudioServer> {
  const served = file === undefined ? undefined : await ServedFile.open(file);
  const pages = await readPages(studio, { hasFile: served !== undefined });
  const server = createServer((request, response) => answer(request, response, pages, served));
  await (port === undefined
    ? listen(server, USUAL_PORT).catch(() => listen(server, 0))
    : listen(server, port));
  served?.watch();
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    async close() {
      served?.close();
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function listen(server: Server, port: number): Promise<void> {
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const cause = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    if (!cause) throw error;
    const advice = "Give another, or leave --port out to get a free one.";
    throw new InputError([], `--port: cannot listen on ${port}: ${cause}. ${advice}`);
  }
}

/** A site that points its own name at loopback still sends that name, and is known by it. */
function isOwnHost({ headers, socket }: IncomingMessage): boolean {
  const match = /^(?:127\.0\.0\.1|localhost)(?::(\d+))?$/i.exec(headers.host ?? "");
  return match !== null && Number(match[1] ?? 80) === socket.localPort;
}

/** A URL is only ever a key in a list. It never becomes a path. */
function answer(
  request: IncomingMessage,
  response: ServerResponse,
  pages: Pages,
  served: ServedFile | undefined,
): void {
  const start = (status: number, type: string, more = {}): ServerResponse =>
    response.writeHead(status, { ...HEADERS, "Content-Type": type, ...more });
  const refuse = (status: number, reason: string, more = {}): void =>
    void start(status, "text/plain; charset=utf-8", more).end(`${reason}\n`);

  if (!isOwnHost(request)) return refuse(403, "Open the address that aplomb studio printed.");
  if (request.method !== "GET" && request.method !== "HEAD") {
    return refuse(405, "The studio only gives out files.", { Allow: "GET, HEAD" });
  }
  const [url] = request.url!.split("?");
  if (url === "/served/changes") {
    start(200, "text/event-stream");
    if (request.method === "HEAD") return void response.end();
    const tell = (state: unknown): unknown => response.write(`data: ${JSON.stringify(state)}\n\n`);
    response.write("retry: 1000\n");
    if (served) response.on("close", served.subscribe(tell));
    else tell(null);
    return;
  }
  const page = pages.get(url) ?? served?.pages.get(url);
  if (!page) return refuse(404, "The studio has no such file.");
  start(200, page.type, { "Content-Length": page.bytes.length }).end(page.bytes);
}
