// The game's datagrams, each as one binary message of a WebSocket to the page's own server.

// As with UDP, what cannot be kept up with is dropped: old input and snapshots are of no use.
const MAX_UNSENT_BYTES = 8192;
const MAX_UNREAD_DATAGRAMS = 128;
const REOPEN_AFTER_MS = 1000;

/** @type {{socket: WebSocket, madeMs: number, unread: Uint8Array[], first?: Uint8Array} | null} */
let link = null;

function closeLink() {
  link?.socket.close();
  link = null;
}

function openLink() {
  const address = new URL("ws", location.href);
  address.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(address, "sortie");
  /** @type {NonNullable<typeof link>} */
  const made = { socket, madeMs: performance.now(), unread: [] };
  socket.binaryType = "arraybuffer";
  socket.onopen = () => made.first && socket.send(made.first);
  socket.onmessage = (message) => {
    if (made.unread.push(new Uint8Array(message.data)) > MAX_UNREAD_DATAGRAMS) {
      made.unread.shift();
    }
    runFrameIfHidden();
  };
  return made;
}

const socketImports = {
  /** Opens the socket as needed, since a connection can move to a new one.
   * @param {number} pointer @param {number} size */
  page_send(pointer, size) {
    if (link === null || (link.socket.readyState === WebSocket.CLOSED &&
                          performance.now() - link.madeMs > REOPEN_AFTER_MS)) {
      link = openLink();
    }
    const bytes = game.HEAPU8.slice(pointer, pointer + size);
    if (link.socket.readyState === WebSocket.CONNECTING) {
      link.first = bytes;
      return true;
    }
    const fits = link.socket.readyState === WebSocket.OPEN &&
                 link.socket.bufferedAmount <= MAX_UNSENT_BYTES;
    if (fits) {
      link.socket.send(bytes);
    }
    return fits;
  },

  /** @param {number} pointer @param {number} capacity */
  page_receive(pointer, capacity) {
    const bytes = link?.unread.shift();
    if (bytes === undefined) {
      return -1;
    }
    if (bytes.length > capacity) {
      return 0;
    }
    game.HEAPU8.set(bytes, pointer);
    return bytes.length;
  },

  page_close_socket: closeLink,
};
