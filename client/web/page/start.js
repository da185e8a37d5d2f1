// Downloads the game while the player types a name, and then starts it.

const script = /** @type {HTMLScriptElement} */ (document.currentScript);
const statusLine = element("status", HTMLElement);
let lastComplaint = "";

function findMissingFeature() {
  if (typeof WebAssembly !== "object") {
    return "WebAssembly";
  }
  const context = document.createElement("canvas").getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context === null ? "WebGL" : null;
}

async function download() {
  const response = await fetch(script.dataset.wasm ?? "");
  if (!response.ok || response.body === null) {
    throw new Error(`the server answered ${response.status}`);
  }
  // Content-Length counts compressed bytes, so the build says how many there are.
  const bytes = new Uint8Array(Number(script.dataset.wasmBytes));
  const reader = response.body.getReader();
  let size = 0;
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, size);
    size += part.value.length;
    element("progress", HTMLProgressElement).value = size / bytes.length;
    statusLine.textContent = `Loading\u2026 ${Math.floor(100 * size / bytes.length)}%`;
  }
  return bytes;
}

async function loadGame() {
  const [wasmBinary] = await Promise.all([download(), loadFonts()]);
  game = await createGame({
    canvas,
    wasmBinary,
    imports: { ...socketImports, ...storageImports, ...textImports, ...promptImports, ...displayImports },
    printErr(line) {
      lastComplaint = line.replace(/^sortie: /, "");
      console.log(line);
    },
  });
  statusLine.textContent = "";
  element("door", HTMLElement).classList.add("loaded");
}

/** @param {URLSearchParams} query @returns {Promise<string>} */
function askName(query) {
  const field = element("name", HTMLInputElement);
  field.value = query.get("name") ?? readStorage()["sortie-name"] ?? "";
  return new Promise((resolve) => {
    element("join", HTMLFormElement).onsubmit = (event) => {
      event.preventDefault();
      field.blur();
      if (isTouchScreen) {
        setFullscreen(true);
      }
      resolve(field.value);
    };
    if (query.has("name")) {
      resolve(field.value);
    }
  });
}

async function start() {
  const missing = findMissingFeature();
  if (missing !== null) {
    showTrouble(`Sortie needs ${missing}, which this browser lacks or has turned off. ` +
                "Turn it on in the browser's settings, or try another browser.");
    return;
  }
  const query = new URLSearchParams(location.search);
  const named = askName(query);
  try {
    await loadGame();
  } catch (error) {
    showTrouble(`The game could not be loaded, so its server may have stopped. (${error})`);
    return;
  }
  const name = await named;
  statusLine.textContent = "Joining\u2026";
  await new Promise((resolve) => setTimeout(resolve, 50)); // for those words to be drawn
  restoreFiles();
  canvas.hidden = false;
  const server = `${location.hostname}:${location.port || (location.protocol === "https:" ? 443 : 80)}`;
  const started = game.ccall("web_start", "boolean", ["string", "string", "boolean", "boolean"],
                             [server, name.slice(0, 100), isTouchScreen, query.has("autopilot")]);
  if (!started) {
    showTrouble(`Sortie could not start: ${lastComplaint}`);
    return;
  }
  element("door", HTMLElement).remove();
  element("turn", HTMLElement).hidden = false;
  saveFiles();
  startFrames();
}

start().catch((error) => {
  showTrouble(`Sortie could not start: ${error}`);
  throw error;
});
