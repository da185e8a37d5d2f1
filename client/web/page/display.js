// The frame loop, fullscreen, and the keys that the game leaves to the browser.

const HIDDEN_FRAME_MS = 15;

let running = false;
let lastFrameMs = 0;
let changingFullscreen = false;

function runFrame() {
  if (!running) {
    return;
  }
  lastFrameMs = performance.now();
  try {
    running = game._web_frame() !== 0;
  } catch (error) {
    running = false;
    showTrouble(`Sortie has stopped: ${error}`);
    throw error;
  }
}

/** A hidden tab gets no animation frames and few timers, but its socket's messages still come. */
function runFrameIfHidden() {
  if (document.hidden && performance.now() - lastFrameMs >= HIDDEN_FRAME_MS) {
    runFrame();
  }
}

function animate() {
  requestAnimationFrame(animate);
  runFrame();
}

/** iPhones have no fullscreen, and any browser may refuse.
 * @param {boolean | number} wanted */
async function setFullscreen(wanted) {
  changingFullscreen = true;
  try {
    await (wanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    if (wanted && isTouchScreen) {
      await screen.orientation.lock("landscape");
    }
  } catch {
    // The setting follows what the browser did.
  }
  changingFullscreen = false;
}

/** @param {KeyboardEvent} event */
function leaveKeyToBrowser(event) {
  const shortcut = (event.ctrlKey || event.metaKey) && ["r", "l", "v"].includes(event.key);
  if (shortcut || event.key === "F5") {
    event.stopPropagation();
  }
}

function startFrames() {
  running = true;
  requestAnimationFrame(animate);
  setInterval(() => {
    runFrameIfHidden();
    saveFiles();
  }, 1000);
  canvas.oncontextmenu = (event) => event.preventDefault();
  document.addEventListener("keydown", leaveKeyToBrowser);
  document.addEventListener("paste", (event) => {
    if (promptForm.hidden && running) {
      const text = event.clipboardData?.getData("text").slice(0, 1000) ?? "";
      game.ccall("web_paste", null, ["string"], [text]);
    }
  });
  canvas.addEventListener("webglcontextlost", () =>
    showTrouble("The browser took the graphics away from Sortie. Reload to rejoin."));
  addEventListener("pagehide", () => {
    if (running) {
      game._web_leave();
    }
    saveFiles();
  });
}

const displayImports = {
  page_set_fullscreen: setFullscreen,

  /** @param {number} expected */
  page_is_fullscreen(expected) {
    return changingFullscreen ? expected : Boolean(document.fullscreenElement);
  },

  /** @param {number} sentence */
  page_show_trouble(sentence) {
    showTrouble(game.UTF8ToString(sentence));
  },
};
