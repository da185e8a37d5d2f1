// The browser draws all text, so any script that the device has a font for is readable.

const pen = /** @type {CanvasRenderingContext2D} */ (
  document.createElement("canvas").getContext("2d", { willReadFrequently: true }));

/** @param {number} sizePx @param {number} bold @param {number} rightToLeft */
function choosePen(sizePx, bold, rightToLeft) {
  pen.font = `${bold ? "bold " : ""}${sizePx}px Sortie, sans-serif`;
  pen.direction = rightToLeft ? "rtl" : "ltr";
}

/** Widths are remembered, so the fonts must be there first. Without them, the browser's serve. */
function loadFonts() {
  return Promise.allSettled(["16px Sortie", "bold 16px Sortie"].map((font) => document.fonts.load(font)));
}

const textImports = {
  /** @param {number} text @param {number} sizePx @param {number} bold @param {number} rightToLeft */
  page_text_width(text, sizePx, bold, rightToLeft) {
    choosePen(sizePx, bold, rightToLeft);
    return Math.ceil(pen.measureText(game.UTF8ToString(text)).width);
  },

  /** @param {number} width @param {number} height */
  page_begin_picture(width, height) {
    if (pen.canvas.width < width || pen.canvas.height < height) {
      pen.canvas.width = Math.max(pen.canvas.width, width);
      pen.canvas.height = Math.max(pen.canvas.height, height);
    }
    pen.clearRect(0, 0, width, height);
    pen.fillStyle = "white";
    pen.textAlign = "left";
  },

  /** @param {number} text @param {number} sizePx @param {number} bold @param {number} rightToLeft
   * @param {number} x @param {number} baseline */
  page_paint_text(text, sizePx, bold, rightToLeft, x, baseline) {
    choosePen(sizePx, bold, rightToLeft);
    pen.fillText(game.UTF8ToString(text), x, baseline);
  },

  /** @param {number} pointer @param {number} width @param {number} height */
  page_read_picture(pointer, width, height) {
    const { data } = pen.getImageData(0, 0, width, height);
    const pixels = new Uint32Array(game.HEAPU8.buffer, pointer, width * height);
    for (let i = 0; i < pixels.length; i++) {
      // Emoji keep their colours. Clear pixels are white, or edges would darken when scaled.
      const alpha = data[4 * i + 3];
      pixels[i] = alpha === 0 ? 0xffffff
        : (alpha << 24) | (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2];
    }
  },
};
