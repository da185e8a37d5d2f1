// The game's files live in memory, in the folders that shared/platform/web/folder.c names.

const STORED = "stored";
const DOWNLOADS = "Downloads";
const KEY_PREFIX = "sortie/";

/** @type {Map<string, string>} Only what this tab has changed is written back, as others may be open. */
const lastSeen = new Map();

/** A browser may forbid storage, and then throws at any mention of it. */
function readStorage() {
  try {
    return /** @type {Record<string, string | undefined>} */ ({ ...localStorage });
  } catch {
    return {};
  }
}

/** @param {string} key @param {string} text */
function keep(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch (error) {
    console.warn(`${key} will be lost when this page closes: ${error}`);
  }
}

/** @param {string} folder */
function listFiles(folder) {
  return game.FS.readdir(folder).filter((name) => !name.startsWith("."));
}

function restoreFiles() {
  game.FS.mkdir(STORED);
  game.FS.mkdir(DOWNLOADS);
  for (const [key, text = ""] of Object.entries(readStorage())) {
    if (key.startsWith(KEY_PREFIX)) {
      const name = key.slice(KEY_PREFIX.length);
      game.FS.writeFile(`${STORED}/${name}`, text);
      lastSeen.set(name, text);
    }
  }
}

function saveFiles() {
  for (const name of listFiles(STORED)) {
    const text = new TextDecoder().decode(game.FS.readFile(`${STORED}/${name}`));
    if (text !== lastSeen.get(name)) {
      lastSeen.set(name, text);
      keep(KEY_PREFIX + name, text);
    }
  }
  for (const name of listFiles(DOWNLOADS)) {
    const anchor = document.createElement("a");
    anchor.download = name;
    anchor.href = URL.createObjectURL(new Blob([game.FS.readFile(`${DOWNLOADS}/${name}`)]));
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
    game.FS.unlink(`${DOWNLOADS}/${name}`);
  }
}

const storageImports = {
  /** @param {number} name */
  page_keep_name(name) {
    keep("sortie-name", game.UTF8ToString(name));
  },
};
