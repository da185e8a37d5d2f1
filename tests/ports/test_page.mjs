// test_page.mjs SERVER WEB_ROOT: uses the page in Chromium as a player would, step after step.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";

import { openChromium, waitFor } from "./chromium.mjs";

const SITE = "http://localhost:7481/";
const NAME = "Zo\u00EB \u0416";
const PASSWORD = "p\u00E4ss";

const [program, root] = process.argv.slice(2);
const state = mkdtempSync(`${tmpdir()}/sortie-page-`);
let serverLog = "";

function startServer() {
  const child = spawn(program, [
    "--bind", "127.0.0.1", "--port", "0", "--web", "127.0.0.1:7481", "--web-root", root,
    "--http", "127.0.0.1:7491", "--state-dir", state, "--mode", "deathmatch", "--bots", "0",
    "--password", PASSWORD]);
  child.stderr.setEncoding("utf8").on("data", (text) => { serverLog += text; });
  return child;
}

const status = () => fetch("http://127.0.0.1:7491/status").then((reply) => reply.json(), () => null);
const player = async () => (await status())?.players.find(({ name }) => name === NAME);

let server = startServer();
const tab = await openChromium(["--window-size=500,400"]);

/** @param {string} expression */
const waitUntil = (expression) => waitFor(expression, () => tab.evaluate(expression));

/** Waits for the client to print this, and forgets what it has printed.
 * @param {string} text */
async function waitForLine(text) {
  await waitFor(text, () => tab.lines.some((line) => line.includes(text)));
  assert.deepEqual(tab.lines.splice(0).filter((line) => line.startsWith("thrown: ")), []);
}

/** @param {string} code @param {number} keyCode @param {string} [text] */
async function press(code, keyCode, text) {
  const key = { key: code, code, windowsVirtualKeyCode: keyCode };
  await tab.send("Input.dispatchKeyEvent", { type: "keyDown", text, ...key });
  await tab.send("Input.dispatchKeyEvent", { type: "keyUp", ...key });
}

/** @param {string} text */
async function enter(text) {
  for (const character of text) {
    await tab.send("Input.dispatchKeyEvent", { type: "char", text: character });
  }
  await press("Enter", 13, "\r");
}

/** @param {string} password @param {string} outcome */
async function givePassword(password, outcome) {
  await enter(password);
  await waitForLine(outcome);
}

/** @param {string} text */
async function chat(text) {
  await press("Enter", 13, "\r");
  await waitUntil("document.activeElement.id === 'prompt-text'");
  await enter(text);
  await waitFor("the chat", () => serverLog.includes(`"${NAME}" says: ${text}`));
}

const steps = {
  async "a name and the right password get a friend in"() {
    await waitFor("the server", status);
    await tab.visit(SITE);
    await waitUntil("document.querySelector('#door.loaded') !== null && document.activeElement.id === 'name'");
    const { left, right } = await tab.evaluate("document.querySelector('#join').getBoundingClientRect().toJSON()");
    const offCentre = (left + right - await tab.evaluate("innerWidth")) / 2;
    assert.ok(Math.abs(offCentre) < 10, `the loaded page's form is ${offCentre} px off its centre`);
    await enter(NAME);
    await waitForLine("needs a password");
    await givePassword("guess", "password is wrong");
    await givePassword(PASSWORD, "joined");
    await chat("hello");
    await waitUntil("game.SDL2.audioContext.state === 'running'");
  },

  async "a hidden tab stays in the match"() {
    const { id } = await player();
    const { targetId } = await tab.send("Target.createTarget", { url: "about:blank" });
    await waitUntil("document.hidden");
    // Well past the server's patience.
    const until = (await status()).uptime_s + 8;
    await waitFor("time to pass", async () => (await status()).uptime_s > until);
    assert.equal((await player())?.id, id);
    await tab.send("Target.closeTarget", { targetId });
    await waitUntil("!document.hidden");
  },

  async "a tab that slept comes back"() {
    await tab.send("Debugger.enable");
    await tab.send("Debugger.pause");
    await waitFor("the drop", async () => !(await player()));
    await tab.send("Debugger.disable");
    await waitForLine("joined");
    await chat("back");
  },

  async "a lost server is named, and joined again"() {
    server.kill("SIGKILL");
    await once(server, "exit");
    await waitForLine("Reconnecting");
    server = startServer();
    await waitForLine("joined");
  },

  async "the key, the name and a setting outlive a reload"() {
    const key = await tab.evaluate("localStorage['sortie/player.key']");
    assert.match(key, /seed = [0-9a-f]{64}/);
    await press("F11", 122);
    await waitUntil("document.fullscreenElement !== null && !changingFullscreen");
    await tab.reload();
    await waitUntil(`document.querySelector('#door.loaded #name')?.value === '${NAME}'`);
    await tab.visit(`${SITE}?name=${encodeURIComponent(NAME)}`);
    await waitForLine("needs a password");
    const file = (name) => tab.evaluate(`new TextDecoder().decode(game.FS.readFile('stored/${name}'))`);
    assert.equal(await file("player.key"), key);
    assert.match(await file("settings.ini"), /fullscreen = yes/);
  },

  async "without WebGL it says so"() {
    await tab.send("Page.addScriptToEvaluateOnNewDocument", { source: `
      const getContext = HTMLCanvasElement.prototype.getContext;
      HTMLCanvasElement.prototype.getContext = function (kind) {
        return kind === "2d" ? getContext.call(this, kind) : null;
      };` });
    await tab.reload();
    await waitUntil("document.body.innerText.includes('needs WebGL')");
  },
};

try {
  for (const [name, step] of Object.entries(steps)) {
    await step();
    console.log(`page: ${name}`);
  }
} catch (error) {
  console.error(tab.lines.join("\n"), serverLog);
  throw error;
} finally {
  server.kill();
  await Promise.all([once(server, "exit"), tab.close()]);
  rmSync(state, { recursive: true });
}
