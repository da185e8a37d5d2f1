#include "net/block_pool.h"

#include <stdint.h>
#include <stdlib.h>

#include "base/memory.h"

union PoolBlock {
    PoolBlock *next;
    max_align_t alignment;
    uint8_t bytes[192];
};

BlockPool block_pool_create(size_t count) {
#ifdef SORTIE_SANITIZED
    count = 0; // the sanitizer sees misuse only of what malloc gave
#endif
    return (BlockPool){.blocks = memory_reserve(count, sizeof(PoolBlock)), .count = count};
}

void block_pool_destroy(BlockPool *pool) {
    free(pool->blocks);
}

void *block_pool_take(BlockPool *pool, size_t size) {
    PoolBlock *block = pool->spare;
    if (size > sizeof(PoolBlock) || (block == NULL && pool->touched == pool->count)) {
        return malloc(size);
    }
    if (block == NULL) {
        return &pool->blocks[pool->touched++];
    }
    pool->spare = block->next;
    return block;
}

void block_pool_give(BlockPool *pool, void *memory) {
    if ((uintptr_t)memory - (uintptr_t)pool->blocks >= pool->count * sizeof(PoolBlock)) {
        free(memory);
        return;
    }
    PoolBlock *block = memory;
    block->next = pool->spare;
    pool->spare = block;
}
