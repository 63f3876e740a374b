// A walk through every screen and dialog, on the example cluster.

import type { Visitor } from "./visitor.js";

export async function tour(visitor: Visitor, stop: (name: string) => Promise<void>): Promise<void> {
  const dialog = async (name: string) => {
    await visitor.find("dialog[open]");
    await stop(name);
    await visitor.click("Close");
    await visitor.find("dialog:not([open])");
  };
  await stop("welcome");
  await visitor.click("Paste text");
  await dialog("paste");
  await visitor.click("Try an example");
  await visitor.sees("#health");
  await visitor.ends("idle");
  await stop("cluster");
  await visitor.click("Choose a change");
  await stop("unchanged");
  await visitor.click("Set the replication factor");
  await visitor.type("#web-ceiling", "50");
  await visitor.ends("blocked");
  await stop("blocked");
  await visitor.type("#web-ceiling", "70");
  await visitor.click("Pin to compare");
  await visitor.click("Rebalance");
  await visitor.click("Topics, brokers and racks");
  await visitor.click("Only when needed");
  await visitor.pick("#web-auto", "Only if the load");
  await visitor.click("Speed and files");
  await visitor.ends("passed");
  await stop("change");
  await visitor.click("Unpin");
  await visitor.click("Edit brokers");
  await dialog("brokers");
  await visitor.click("Review the plan");
  await stop("report");
  await visitor.click("Partitions");
  await visitor.sees("tbody th");
  await stop("partitions");
  await visitor.press("tbody button");
  await dialog("replicas");
  await visitor.click("Audit");
  await stop("audit");
  await visitor.click("Get the files");
  await stop("run");
  await visitor.click("Share");
  await dialog("share");
}
