// What the tests start on this machine: browsers, a static server and the native command.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer, { type Browser } from "puppeteer-core";

// scripts/test runs these from the top of the project.
export const PAGE = resolve("dist/reseat.html");
export const PAGE_URL = pathToFileURL(PAGE).href;
export const RESEAT = resolve("target/debug/reseat");
export const PATIENCE = 180_000;

const scratch = mkdtempSync(join(tmpdir(), "reseat-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export function folder(): string {
  return mkdtempSync(join(scratch, "t"));
}

export type Engine = "chromium" | "firefox";

/** Starts a browser with a new profile. It saves downloads in `downloads`. */
export function launch(engine: Engine, downloads: string): Promise<Browser> {
  const executablePath = process.env[engine.toUpperCase()];
  const shared = { executablePath, timeout: PATIENCE, protocolTimeout: PATIENCE };
  if (engine === "firefox") {
    const extraPrefsFirefox = {
      "browser.download.folderList": 2,
      "browser.download.dir": downloads,
      "intl.accept_languages": "en-US",
      "security.fileuri.strict_origin_policy": true,
    };
    return puppeteer.launch({ ...shared, browser: "firefox", extraPrefsFirefox });
  }
  const args = [
    "--accept-lang=en-US",
    "--disable-gpu",
    // Chromium draws these menus as pages, and would load them while ours starts.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
  return puppeteer.launch({ ...shared, args, downloadBehavior: { policy: "allow", downloadPath: downloads } });
}

export interface Host {
  url: string;
  /** The path of each request so far. */
  requests: string[];
  close(): void;
}

/** Serves the page below a sub-path, on loopback. */
export async function host(): Promise<Host> {
  const path = "/tools/kafka/";
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(request.url ?? "");
    if (request.url === path) response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(PAGE));
    else response.writeHead(404).end();
  });
  await new Promise<void>((ready) => server.listen(0, "127.0.0.1", ready));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${path}`, requests, close: () => server.close().closeAllConnections() };
}

export function reseat(...words: string[]): string {
  return execFileSync(RESEAT, words, { encoding: "utf8", stdio: "pipe" });
}

export function filesIn(root: string): Record<string, Uint8Array> {
  const paths = readdirSync(root, { recursive: true, encoding: "utf8" });
  const files = paths.filter((path) => statSync(join(root, path)).isFile());
  return Object.fromEntries(files.map((path) => [path, readFileSync(join(root, path))]));
}
