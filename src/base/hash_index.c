/* Open addressing, with linear probing. Reading text looks up every word several times, and with
 * GHashTable that was a tenth of a fit. */
#include "base/hash_index.h"

enum { FEWEST_BITS = 4 };

typedef struct {
    uint64_t key;
    uint32_t ordinal; /* The key's number + 1, so that an empty slot reads as NO_KEY. */
} Slot;

struct HashIndex {
    Slot *slots; /* 2^bits, at most half of them full. */
    int bits;
    GArray *keys, *rows;
    size_t row_size;
};

HashIndex *hash_index_new(size_t row_size)
{
    HashIndex *keys = g_new(HashIndex, 1);
    *keys = (HashIndex){g_new0(Slot, 1 << FEWEST_BITS), FEWEST_BITS,
                        g_array_new(false, false, sizeof(uint64_t)),
                        g_array_new(false, true, row_size), row_size};
    return keys;
}

void hash_index_free(HashIndex *keys)
{
    if (!keys)
        return;
    g_free(keys->slots);
    g_array_unref(keys->keys);
    g_array_unref(keys->rows);
    g_free(keys);
}

/* The key's own, or else the empty one where it would go. The multiplier is 2^64 over the golden
 * ratio, which spreads keys that are only small numbers. */
static Slot *slot_of(const HashIndex *keys, uint64_t key)
{
    size_t at = key * 0x9e3779b97f4a7c15 >> (64 - keys->bits), mask = ((size_t)1 << keys->bits) - 1;
    while (keys->slots[at].ordinal && keys->slots[at].key != key)
        at = (at + 1) & mask;
    return &keys->slots[at];
}

static void grow(HashIndex *keys)
{
    g_free(keys->slots);
    keys->slots = g_new0(Slot, (size_t)1 << ++keys->bits);
    for (uint32_t number = 0; number < keys->keys->len; number++) {
        uint64_t key = hash_index_key(keys, number);
        *slot_of(keys, key) = (Slot){key, number + 1};
    }
}

uint32_t hash_index_add(HashIndex *keys, uint64_t key)
{
    Slot *slot = slot_of(keys, key);
    if (slot->ordinal)
        return slot->ordinal - 1;

    uint32_t count = g_array_append_val(keys->keys, key)->len;
    g_array_set_size(keys->rows, count);
    *slot = (Slot){key, count};
    if (count > (size_t)1 << (keys->bits - 1))
        grow(keys);
    return count - 1;
}

uint32_t hash_index_number(const HashIndex *keys, uint64_t key)
{
    return slot_of(keys, key)->ordinal - 1;
}

size_t hash_index_count(const HashIndex *keys)
{
    return keys->keys->len;
}

uint64_t hash_index_key(const HashIndex *keys, uint32_t number)
{
    return g_array_index(keys->keys, uint64_t, number);
}

void *hash_index_row(const HashIndex *keys, uint32_t number)
{
    return number == NO_KEY ? NULL : keys->rows->data + number * keys->row_size;
}
