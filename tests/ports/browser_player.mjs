// browser_player.mjs URL NAME: as `sortie --autopilot`, in Chromium. At SIGTERM it prints the scores
// and leaves. It fails if the page threw, or asked for anything from elsewhere.
import assert from "node:assert/strict";
import { once } from "node:events";

import { openChromium, waitFor } from "./chromium.mjs";

const [site, name] = process.argv.slice(2);
const stopped = once(process, "SIGTERM");
const tab = await openChromium(["--window-size=500,400"]);
try {
  await tab.visit(`${site}?autopilot&name=${encodeURIComponent(name)}`);
  await stopped;
  console.error(tab.lines.join("\n"));
  assert.deepEqual(tab.lines.filter((line) => line.startsWith("thrown: ")), []);
  assert.deepEqual(tab.requests.filter((url) => !url.startsWith(site)), []);
  await waitFor("the scores", async () => {
    tab.lines.length = 0;
    await tab.evaluate("game._web_print_scores()");
    return tab.lines.length > 1;
  });
  console.log(tab.lines.join("\n"));
  await tab.visit("about:blank");
} finally {
  await tab.close();
}
