// A person at the page: finds things by the words on them, and waits until the page has caught up.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { unzipSync } from "fflate";
import type { Browser, ElementHandle, Page } from "puppeteer-core";
import { type Engine, PAGE_URL, PATIENCE, folder, launch } from "./machine.js";

export type State = "idle" | "busy" | "passed" | "blocked" | "failed";

export class Visitor {
  /** Every address that the page has asked for, apart from its own blobs. */
  readonly requests: string[] = [];
  /** Uncaught errors, and what the page or the browser logged as one, such as a breach of the policy. */
  readonly errors: string[] = [];

  private constructor(
    readonly browser: Browser,
    readonly page: Page,
    private readonly downloads: string,
  ) {
    page.setDefaultTimeout(PATIENCE);
    page.on("request", (request) => /^(blob|data):/.test(request.url()) || this.requests.push(request.url()));
    page.on("pageerror", (error) => this.errors.push(String(error)));
    page.on("console", (line) => line.type() === "error" && this.errors.push(line.text()));
  }

  /** Runs `act` in a browser with a new profile. No error may be left in its console. */
  static async visit<T>(act: (visitor: Visitor) => Promise<T>, url = PAGE_URL, engine: Engine = "chromium"): Promise<T> {
    const downloads = folder();
    const browser = await launch(engine, downloads);
    try {
      const visitor = new Visitor(browser, await browser.newPage(), downloads);
      await visitor.page.setViewport({ width: 1366, height: 900 });
      await visitor.open(url);
      const result = await act(visitor);
      assert.deepEqual(visitor.errors, []);
      return result;
    } finally {
      await browser.close();
    }
  }

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.waitForFunction(() => performance.getEntriesByName("ready").length > 0);
  }

  /** Clicks the first button, link, fold or label that has exactly these words, once it can be used. */
  async click(words: string, within = "body"): Promise<void> {
    const found = await this.page.waitForFunction(
      (words, within) => {
        const scope = document.querySelector("dialog[open]") ?? document.querySelector(within);
        return [...(scope?.querySelectorAll("button, a, summary, label b") ?? [])].find(
          (own) => own.textContent?.replace(/^\d/, "").trim() === words && own.ariaDisabled !== "true" && own.checkVisibility({ visibilityProperty: true }),
        );
      },
      { polling: 20 },
      words,
      within,
    ).catch((cause: unknown) => assert.fail(`nothing to click that says "${words}": ${String(cause)}`));
    await this.press(found as ElementHandle);
  }

  /** Clicks with the mouse, clear of the bars at the top and the bottom. */
  async press(target: ElementHandle | string): Promise<void> {
    const element = typeof target === "string" ? await this.find(target) : target;
    await element.evaluate((own) => own.scrollIntoView({ block: "center" }));
    await element.click();
    await this.frame();
  }

  private frame(): Promise<unknown> {
    return this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  async find(selector: string): Promise<ElementHandle> {
    const element = await this.page.waitForSelector(selector);
    assert.ok(element);
    return element;
  }

  /** Replaces the text of a field, and leaves it. */
  async type(selector: string, text: string): Promise<void> {
    await (await this.find(selector)).evaluate((field) => {
      (field as HTMLInputElement).focus();
      (field as HTMLInputElement).select();
    });
    await (text ? this.page.keyboard.type(text) : this.page.keyboard.press("Backspace"));
    await this.page.keyboard.press("Tab");
  }

  /** Picks the option that starts with these words. */
  async pick(selector: string, words: string): Promise<void> {
    const list = await this.find(selector);
    const options = await list.$$eval("option", (all) => all.map((own) => own.text));
    const at = options.findIndex((text) => text.startsWith(words));
    assert.ok(at >= 0, `${words} is not among ${options.join("; ")}`);
    await list.select(String(at));
  }

  async upload(paths: string[], selector = "#files"): Promise<void> {
    await ((await this.find(selector)) as ElementHandle<HTMLInputElement>).uploadFile(...paths);
  }

  async paste(text: string): Promise<void> {
    await this.click("Paste text");
    await (await this.find("dialog[open] #paste")).evaluate((area, text) => ((area as HTMLTextAreaElement).value = text), text);
    await this.click("Read it");
  }

  async drop(name: string, text: string, selector = ".drop"): Promise<void> {
    await (await this.find(selector)).evaluate(
      (zone, name, text) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        zone.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      name,
      text,
    );
  }

  /** Gives the page a cluster, and goes on to the second step. */
  async begin(paths: string[]): Promise<void> {
    await this.upload(paths);
    await this.click("Choose a change");
  }

  /** Waits until the text of an element matches, and gives that text. */
  async sees(selector: string, pattern = /./): Promise<string> {
    const read = () => this.page.evaluate((own) => document.querySelector(own)?.textContent ?? "", selector);
    const text = await until(async () => {
      const text = await read();
      return pattern.test(text) ? text : undefined;
    });
    return text ?? assert.fail(`${selector} does not match ${pattern}: ${await read()}`);
  }

  /** Waits for the work under way, and checks how it ended. */
  async ends(expected: State): Promise<void> {
    const status = await this.find('.status-bar .status:not([data-state="busy"])');
    const [state, text] = await status.evaluate((own) => [own.getAttribute("data-state"), own.textContent]);
    assert.equal(state, expected, text ?? "");
  }

  /** Clicks, and gives the file of this name once it is saved. */
  async download(words: string, name: string): Promise<Buffer> {
    await this.click(words);
    const path = join(this.downloads, name);
    // Until it is whole, the browser keeps a second, partial file.
    const isSaved = () => readdirSync(this.downloads).join() === name && statSync(path).size > 0;
    const saved = await until(() => Promise.resolve(isSaved() || undefined));
    assert.ok(saved, `expected ${name}, but got ${readdirSync(this.downloads).join()}`);
    const content = readFileSync(path);
    rmSync(path);
    return content;
  }

  /** Goes to the last step, and unzips the plan. */
  async plan(): Promise<Record<string, Uint8Array>> {
    await this.click("Run", "nav");
    return unzipSync(await this.download("Download the plan", "reseat-plan.zip"));
  }
}

async function until<T>(probe: () => Promise<T | undefined>): Promise<T | undefined> {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(20)) {
    const found = await probe();
    if (found !== undefined) return found;
  }
  return undefined;
}
