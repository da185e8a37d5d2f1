#include "protocol/packed_map.h"

#include <assert.h>

#include <zlib.h>

#include "base/memory.h"

PackedMap packed_map_make(const Map *map) {
    uLongf size = compressBound((uLong)map_wall_bytes(map));
    uint8_t *bytes = memory_alloc(size, 1);
    const int status = compress(bytes, &size, map->walls, (uLong)map_wall_bytes(map));
    assert(status == Z_OK);
    (void)status;
    return (PackedMap){bytes, (uint32_t)size};
}

bool packed_map_open(PackedMap packed, Map *map) {
    uLongf size = (uLongf)map_wall_bytes(map);
    return uncompress(map->walls, &size, packed.bytes, packed.size) == Z_OK &&
           size == map_wall_bytes(map);
}
