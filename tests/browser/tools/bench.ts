// Times the page on some input, in Chromium over file://, and prints one line of JSON.
// bench REQUEST_JSON FILE...
//
// ready: from opening the file to the worker's first word. read: from picking the files to the
// cluster on screen. plan: from the click that completes the request to the painted plan.
// zip: from its click to the saved file. longest_task: on the main thread, 0 if under 50 ms.
// memory: the WebAssembly memory of the worker at the end, which never shrinks.

import type { Page } from "puppeteer-core";
import { Visitor } from "../support/visitor.js";

interface Asked {
  replica_count?: number;
  allow_lower?: boolean;
  disk_threshold?: number;
  rebalance?: boolean;
  drain?: string[];
  replace?: [number, number][];
  heal?: boolean;
  balance_leaders?: boolean;
}

const [json = "{}", ...files] = process.argv.slice(2);

async function fillIn(visitor: Visitor, asked: Asked): Promise<void> {
  const { replica_count, allow_lower, disk_threshold, rebalance, drain, replace, heal, balance_leaders, ...rest } = asked;
  if (Object.keys(rest).length > 0) throw new Error(`can't fill in ${Object.keys(rest).join()}`);
  const change = async (words: string, field: string, text?: string) => {
    if (text === undefined) return;
    await visitor.click(words);
    await visitor.type(field, text);
  };
  if (disk_threshold) await visitor.type("#web-ceiling", String(disk_threshold));
  await change("Set the replication factor", "#web-factor-all", replica_count?.toString());
  await change("Drain brokers or disks", "#web-drain-places", drain?.join());
  await change("Replace a broker", "#web-replace-pairs", replace?.map((pair) => pair.join("=")).join());
  const switches = { "Allow removing replicas": allow_lower, Rebalance: rebalance, Heal: heal, "Balance leaders": balance_leaders };
  for (const [words, on] of Object.entries(switches)) if (on) await visitor.click(words);
}

/** Seconds from the next `event` to the first paint after the work that it starts. */
async function stopwatch(page: Page, event: string, act: () => Promise<unknown>): Promise<number> {
  const watch = await page.evaluateHandle((event) => {
    const seconds = new Promise<number>((done) => {
      let start = 0;
      let began = false;
      addEventListener(event, () => (start = performance.now()), { once: true, capture: true });
      new MutationObserver((_, observer) => {
        const busy = document.querySelector('.status-bar [data-state="busy"]') !== null;
        began ||= busy;
        if (!began || busy) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
      }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-state"] });
    });
    return { seconds };
  }, event);
  await act();
  return watch.evaluate(({ seconds }) => seconds);
}

async function workerMemory(page: Page): Promise<number | null> {
  const client = page.workers().at(-1)?.client;
  if (!client) return null;
  const { result } = await client.send("Runtime.evaluate", { expression: "WebAssembly.Memory.prototype" });
  const { objects } = await client.send("Runtime.queryObjects", { prototypeObjectId: result.objectId ?? "" });
  const functionDeclaration = "function () { return this[0].buffer.byteLength; }";
  const size = await client.send("Runtime.callFunctionOn", { objectId: objects.objectId, functionDeclaration });
  return size.result.value as number;
}

await Visitor.visit(async (visitor) => {
  const { page } = visitor;
  const ready = await page.evaluate(() => (performance.getEntriesByName("ready")[0]?.startTime ?? NaN) / 1000);
  const tasks = await page.evaluateHandle(() => {
    const durations = [0];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map((task) => task.duration))).observe({ type: "longtask" });
    return durations;
  });
  const read = await stopwatch(page, "change", () => visitor.upload(files));
  await visitor.click("Choose a change");
  await fillIn(visitor, JSON.parse(json) as Asked);
  // The worker keeps only its last plan, so after Undo has been planned, Redo plans afresh.
  await visitor.click("Undo");
  await visitor.find('.status-bar .status:not([data-state="busy"])');
  const plan = await stopwatch(page, "click", () => visitor.click("Redo"));
  await visitor.ends("passed");
  await visitor.click("Review the plan");
  await visitor.click("Partitions");
  await visitor.sees("tbody th");
  await visitor.click("Get the files");
  const start = performance.now();
  await visitor.download("Download the plan", "reseat-plan.zip");
  const zip = (performance.now() - start) / 1000;
  const longest_task = (await tasks.evaluate((durations) => Math.max(...durations))) / 1000;
  console.log(JSON.stringify({ ready, read, plan, zip, longest_task, memory: await workerMemory(page) }));
});
