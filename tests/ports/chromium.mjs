// Drives Debian's Chromium through the DevTools protocol, over a pipe. Chromium can reach beyond the
// machine by itself, so use this only inside a network namespace with no route out.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 180000;

/** Asks until the answer is truthy, and returns it.
 * @template T @param {string} what @param {() => T | Promise<T>} ask */
export async function waitFor(what, ask) {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(200)) {
    const answer = await ask();
    if (answer) {
      return answer;
    }
  }
  throw new Error(`gave up waiting for ${what}`);
}

/** Opens one tab.
 * @param {string[]} flags */
export async function openChromium(flags = []) {
  const profile = mkdtempSync(`${tmpdir()}/sortie-chromium-`);
  const child = spawn("chromium", [
    "--remote-debugging-pipe", `--user-data-dir=${profile}`, "--no-first-run", "--no-proxy-server",
    "--no-sandbox", // which cannot start as root
    "--enable-unsafe-swiftshader", "--use-angle=swiftshader", "--mute-audio",
    "--disable-dev-shm-usage", "--disable-background-networking", ...flags, "about:blank",
  ], { stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"] });
  const ended = once(child, "exit");

  /** @type {Map<number, (message: any) => void>} */
  const waiting = new Map();
  /** @type {string[]} What the page has logged or thrown. */
  const lines = [];
  /** @type {string[]} */
  const requests = [];
  let unread = "";
  let lastId = 0;
  let pagesLoaded = 0;
  child.stdio[4].setEncoding("utf8").on("data", (text) => {
    const messages = (unread + text).split("\0");
    unread = messages.pop();
    for (const message of messages.map((json) => JSON.parse(json))) {
      const { id, method, params } = message;
      waiting.get(id)?.(message);
      waiting.delete(id);
      if (method === "Runtime.consoleAPICalled") {
        lines.push(params.args.map((argument) => argument.value).join(" "));
      } else if (method === "Runtime.exceptionThrown") {
        lines.push(`thrown: ${params.exceptionDetails.exception?.description}`);
      } else if (method === "Network.requestWillBeSent") {
        requests.push(params.request.url);
      } else if (method === "Page.domContentEventFired") {
        pagesLoaded++;
      }
    }
  });

  /** @type {string | undefined} */
  let sessionId;
  /** @param {string} method @param {object} params @returns {Promise<any>} */
  async function send(method, params = {}) {
    const id = ++lastId;
    const answered = new Promise((resolve) => waiting.set(id, resolve));
    child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    const { result, error } = await Promise.race([
      answered, ended.then(() => ({ error: { message: "Chromium ended" } }))]);
    if (error) {
      throw new Error(`${method}: ${error.message}`);
    }
    return result;
  }

  const { targetId } = await waitFor("a tab", async () =>
    (await send("Target.getTargets")).targetInfos.find((target) => target.type === "page"));
  ({ sessionId } = await send("Target.attachToTarget", { targetId, flatten: true }));
  await send("Runtime.enable");
  await send("Network.enable");
  await send("Page.enable");

  /** @param {string} expression */
  const evaluate = async (expression) =>
    (await send("Runtime.evaluate", { expression, returnByValue: true })).result.value;

  // Until the new page is there, a question would go to the old one, or fail between the two.
  /** @param {string} method @param {object} params */
  async function changePage(method, params = {}) {
    const before = pagesLoaded;
    await send(method, params);
    await waitFor("the new page", () => pagesLoaded > before);
  }

  // The first page's own event must not be taken for the next one's.
  await waitFor("the blank page", async () => await evaluate("document.readyState") === "complete");

  return {
    send,
    evaluate,
    lines,
    requests,
    /** @param {string} url */
    visit: (url) => changePage("Page.navigate", { url }),
    reload: () => changePage("Page.reload"),
    async close() {
      child.stdio[3].end(); // Chromium ends with its pipe
      await ended;
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    },
  };
}
