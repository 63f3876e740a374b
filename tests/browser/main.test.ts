// The main job on the real dist/reseat.html over file://, and what goes wrong with it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { copyFileSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { file, tables } from "./support/clusters.js";
import { PAGE, PAGE_URL, RESEAT, filesIn, folder, host, reseat } from "./support/machine.js";
import { assertSameFiles, entries } from "./support/plans.js";
import { Visitor } from "./support/visitor.js";

function workbooks(): string[] {
  const out = folder();
  reseat("export", ...tables(), "--output-dir", out);
  return [join(out, "topic.xlsx"), join(out, "broker.xlsx")];
}

function native(inputs: string[], ...flags: string[]) {
  const out = folder();
  reseat("plan", ...inputs, ...flags, "--output-dir", out);
  return filesIn(out);
}

/** Keeps the worker busy for good, as a very long plan would. */
async function jam({ page }: Visitor): Promise<void> {
  await page.workers().at(-1)?.evaluate("onmessage = () => { for (;;); }; 0");
}

test("the page is one file of at most 3 MB", () => {
  assert.ok(statSync(PAGE).size <= 3_000_000);
});

for (const engine of ["chromium", "firefox"] as const) {
  test(`${engine}: two workbooks give the native command's files, and no request is made`, async () => {
    const inputs = workbooks();
    const flow = async (visitor: Visitor) => {
      await visitor.begin(inputs);
      await visitor.click("Set the replication factor");
      await visitor.ends("passed");
      await visitor.sees(".stages", /Allocate passed.*Merge passed.*Emit passed/);
      await visitor.click("Review the plan");
      await visitor.sees("#outcome", /Ready to run.*120 partitions/s);
      const files = await visitor.plan();
      assert.deepEqual(visitor.requests.filter((url) => url !== PAGE_URL), []);
      return files;
    };
    const files = await Visitor.visit(flow, PAGE_URL, engine);
    assert.equal([...entries(files).values()].filter((entry) => entry.replicas.length === 3).length, 120);
    assertSameFiles(files, native(inputs, "--replica-count", "3", "--disk-threshold", "70"));
  });

  test(`${engine}: it runs from a sub-path of a static host, which gets one request`, async (t) => {
    const server = await host();
    t.after(server.close);
    const flow = async (visitor: Visitor) => {
      await visitor.click("Try an example");
      await visitor.click("Choose a change");
      await visitor.click("Rebalance");
      await visitor.ends("passed");
    };
    await Visitor.visit(flow, server.url, engine);
    assert.deepEqual(server.requests, [new URL(server.url).pathname]);
  });
}

test("the policy stops a connection from the page and from its worker", async (t) => {
  const server = await host();
  t.after(server.close);
  await Visitor.visit(async ({ page, errors }) => {
    const attempt = (url: string) => fetch(url, { mode: "no-cors" }).then(() => "sent", () => "stopped");
    assert.equal(await page.evaluate(attempt, server.url), "stopped");
    assert.equal(await page.workers()[0]?.evaluate(attempt, server.url), "stopped");
    page.removeAllListeners("console");
    errors.length = 0;
  });
  assert.deepEqual(server.requests, []);
});

test("the command that the page shows gives the same files", async () => {
  const inputs = tables({ empty: 1 });
  const [files, command] = await Visitor.visit(async (visitor) => {
    await visitor.begin(inputs);
    await visitor.click("Rebalance");
    await visitor.click("Drain brokers or disks");
    await visitor.type("#web-drain-places", "2:/data1");
    await visitor.click("Speed and files");
    await visitor.pick("#web-split", "Paced");
    await visitor.type("#web-file-bytes", "40");
    await visitor.pick("#web-throttle", "At a rate");
    await visitor.type("#web-rate", "80 MB/s");
    await visitor.ends("passed");
    return [await visitor.plan(), await visitor.sees("#command")] as const;
  });
  const cwd = folder();
  inputs.forEach((path) => copyFileSync(path, join(cwd, basename(path))));
  execFileSync("bash", ["-c", command], { cwd, stdio: "pipe", env: { PATH: `${dirname(RESEAT)}:${process.env.PATH}` } });
  assert.ok("json/paced_2.json" in files);
  assertSameFiles(files, filesIn(join(cwd, /--output-dir (\S+)/.exec(command)?.[1] ?? "")));
});

test("a blocked run gives figures, a report, no plan, and advice that works", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin(tables({ fill: 26 }));
    await visitor.click("Set the replication factor");
    await visitor.ends("blocked");
    await visitor.sees(".stages", /Allocate blocked.*Merge not run/);
    await visitor.sees("#outcome .r-banner", /Blocked.*\d GB/s);
    await visitor.click("Run", "nav");
    assert.doesNotMatch(await visitor.sees("main", /Blocked/), /Download the plan/);
    await visitor.click("Review", "nav");
    assert.match(String(await visitor.download("Download the report", "report.html")), /Blocked/);
    await visitor.click("Apply");
    await visitor.ends("passed");
    assert.equal(entries(await visitor.plan()).size, 120);
  }));

test("a bad file is named with its row, and the rest still plans once it is gone", () =>
  Visitor.visit(async (visitor) => {
    const bad = file("extra.csv", "Topic,Partition,Broker ID,Path,Size(GB)\nlate,0,1,/data1,plenty");
    await visitor.upload([...tables(), bad]);
    await visitor.sees("main [role=alert]", /extra\.csv.*row 2.*plenty/s);
    await visitor.click("Remove extra.csv");
    await visitor.click("Choose a change");
    await visitor.click("Set the replication factor");
    await visitor.ends("passed");
  }));

test("markup in the input stays text", () =>
  Visitor.visit(async (visitor) => {
    const markup = "<img src=x onerror=alert(1)>";
    await visitor.upload(tables({ rack: (broker) => markup + (broker % 3) }));
    assert.ok((await visitor.sees("#map")).includes(markup));
    await visitor.upload([file(`${markup}.txt`, `${markup} \`${markup}\``)]);
    assert.ok((await visitor.sees("main [role=alert]")).includes(markup));
    assert.equal(await visitor.page.$("img"), null);
  }));

test("after a panic in the worker, the page says so and goes on with its inputs", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin(tables());
    await visitor.ends("idle");
    await visitor.page.workers()[0]?.evaluate("const real = onmessage; onmessage = () => real({ data: ['{'] }); 0");
    await visitor.click("Set the replication factor");
    await visitor.sees(".notices", /fault of its own.*panicked/s);
    await visitor.click("Try again");
    await visitor.ends("passed");
    assert.equal(entries(await visitor.plan()).size, 120);
  }));

test("Cancel stops a busy worker, and nothing is lost", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin(tables());
    await visitor.click("Set the replication factor");
    await visitor.ends("passed");
    await jam(visitor);
    await visitor.click("Balance leaders");
    await visitor.sees(".status-bar", /Planning/);
    await visitor.click("Cancel");
    await visitor.ends("idle");
    assert.doesNotMatch(await visitor.sees("#outcome"), /Ready to run/);
    await visitor.click("Try again");
    await visitor.ends("passed");
  }));

test("a new setting cancels the plan under way", () =>
  Visitor.visit(async (visitor) => {
    await visitor.begin(tables());
    await visitor.ends("idle");
    await jam(visitor);
    await visitor.click("Set the replication factor");
    await visitor.type("#web-factor-all", "2");
    await visitor.ends("passed");
    assert.equal(entries(await visitor.plan()).get("orders.0-0")?.replicas.length, 2);
  }));

test("the templates are the command's, and the example needs no file", () =>
  Visitor.visit(async (visitor) => {
    const out = folder();
    reseat("templates", out);
    const expected = filesIn(out);
    assertSameFiles(unzipSync(await visitor.download("Download the templates", "reseat-templates.zip")), expected);
    await visitor.click("Try an example");
    await visitor.sees("#counts", /Brokers9 .*Partitions600/);
  }));

test("in Chinese, the page and its files are Chinese, and the choice is kept", async () => {
  const inputs = tables();
  const files = await Visitor.visit(async (visitor) => {
    await visitor.click("中文");
    await visitor.open(PAGE_URL);
    await visitor.upload(inputs);
    await visitor.click("选择变更");
    await visitor.click("设置副本因子");
    await visitor.ends("passed");
    await visitor.click("审阅方案");
    assert.doesNotMatch(await visitor.sees("main", /审阅方案/), /\b(the|and|of|with|plan)\b(?![.-])/i);
    await visitor.click("获取文件");
    return unzipSync(await visitor.download("下载方案", "reseat-plan.zip"));
  });
  assert.match(strFromU8(files["report.html"] ?? new Uint8Array()), /lang="zh-Hans"/);
  assertSameFiles(files, native(inputs, "--replica-count", "3", "--lang", "zh"));
});
