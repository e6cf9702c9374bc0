/* Distinct hashes, numbered from 0 in the order of their first appearance, each with a row. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

#define NO_KEY UINT32_MAX

typedef struct HashIndex HashIndex;

HashIndex *hash_index_new(size_t row_size);
void hash_index_free(HashIndex *keys);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HashIndex, hash_index_free)

/** The key's number, new if need be. A new key's row is zeroed; adding one moves the others. */
uint32_t hash_index_add(HashIndex *keys, uint64_t key);

/** The key's number, or NO_KEY. */
uint32_t hash_index_number(const HashIndex *keys, uint64_t key);

size_t hash_index_count(const HashIndex *keys);
uint64_t hash_index_key(const HashIndex *keys, uint32_t number);

/** NO_KEY is NULL. */
void *hash_index_row(const HashIndex *keys, uint32_t number);

/** The key's row, or NULL. */
static inline const void *hash_index_find(const HashIndex *keys, uint64_t key)
{
    return hash_index_row(keys, hash_index_number(keys, key));
}

/** The key's row, new if need be. */
static inline void *hash_index_enter(HashIndex *keys, uint64_t key)
{
    return hash_index_row(keys, hash_index_add(keys, key));
}
