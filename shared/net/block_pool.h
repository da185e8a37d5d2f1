// block_pool.h: small blocks of one size, for ENet. It makes three allocations for each datagram,
// and holds a tick's worth at once, which is far more than malloc keeps at hand.
#pragma once

#include <stddef.h>

typedef union PoolBlock PoolBlock;

// Zeroed has no blocks, and passes everything on to malloc.
typedef struct {
    PoolBlock *blocks;
    size_t count, touched, spare_count;
    void **spare; // a stack, since a list through the blocks would wait for each to reach the cache
} BlockPool;

BlockPool block_pool_create(size_t count);
void block_pool_destroy(BlockPool *pool);

// As malloc and free, which serve whatever is too large or finds the pool used up.
void *block_pool_take(BlockPool *pool, size_t size);
void block_pool_give(BlockPool *pool, void *memory);
