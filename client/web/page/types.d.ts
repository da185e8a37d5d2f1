// What Emscripten's part of the script gives the page. A pointer is an offset into HEAPU8.

interface Game {
  HEAPU8: Uint8Array;
  FS: {
    mkdir(path: string): void;
    readdir(path: string): string[];
    readFile(path: string): Uint8Array;
    writeFile(path: string, data: string): void;
    unlink(path: string): void;
  };
  UTF8ToString(pointer: number): string;
  stringToUTF8(text: string, pointer: number, capacity: number): void;
  ccall(name: string, result: string | null, types: string[], values: unknown[]): unknown;

  // client/web/exports.h
  _web_frame(): number;
  _web_leave(): void;
  _web_print_scores(): void;
}

declare function createGame(settings: {
  canvas: HTMLCanvasElement;
  wasmBinary: Uint8Array;
  imports: object;
  printErr(line: string): void;
}): Promise<Game>;
