// table_writer.h: follows one table's rows from frame to frame, and fits curves to their fields.
#pragma once

#include "replay/bytes.h"
#include "replay/schema.h"

typedef struct TableWriter TableWriter;

TableWriter *table_writer_create(const TableSpec *spec, uint32_t clock_hz);
void table_writer_destroy(TableWriter *writer);

// Times are in beats from the chunk's start, and rise. `before` is that of the last frame.
// The three bytes after the rows must be readable.
void table_writer_add(TableWriter *writer, const uint8_t *rows, uint32_t count, uint32_t before,
                      uint32_t time);
// Of the chunk so far.
size_t table_writer_key_count(const TableWriter *writer);
size_t table_writer_row_count(const TableWriter *writer);
// Appends the table to `out`, and where each column ends to `breaks`, as size_t. The rows that live
// at `time`, that of the last frame, begin the next chunk.
void table_writer_end_chunk(TableWriter *writer, uint32_t time, Bytes *out, Bytes *breaks);
