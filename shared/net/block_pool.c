#include "net/block_pool.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/memory.h"

union PoolBlock {
    max_align_t alignment;
    uint8_t bytes[192];
};

BlockPool block_pool_create(size_t count) {
#ifdef SORTIE_SANITIZED
    count = 0; // the sanitizer sees misuse only of what malloc gave
#endif
    return (BlockPool){.blocks = memory_reserve(count, sizeof(PoolBlock)),
                       .spare = memory_reserve(count, sizeof(void *)),
                       .count = count};
}

void block_pool_destroy(BlockPool *pool) {
    free(pool->blocks);
    free((void *)pool->spare);
}

void *block_pool_take(BlockPool *pool, size_t size) {
    if (size > sizeof(PoolBlock) || (pool->spare_count == 0 && pool->touched == pool->count)) {
        return malloc(size);
    }
    return pool->spare_count > 0 ? pool->spare[--pool->spare_count]
                                 : &pool->blocks[pool->touched++];
}

void block_pool_give(BlockPool *pool, void *memory) {
    if ((uintptr_t)memory - (uintptr_t)pool->blocks >= pool->count * sizeof(PoolBlock)) {
        free(memory);
        return;
    }
    pool->spare[pool->spare_count++] = memory;
}
