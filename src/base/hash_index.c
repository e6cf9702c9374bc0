#include "base/hash_index.h"

G_STATIC_ASSERT(sizeof(gpointer) == sizeof(uint64_t));

struct HashIndex {
    GHashTable *numbers; /* Holds number + 1, so that a miss reads as NO_KEY. */
    GArray *keys, *rows;
    size_t row_size;
};

HashIndex *hash_index_new(size_t row_size)
{
    HashIndex *keys = g_new(HashIndex, 1);
    *keys = (HashIndex){g_hash_table_new(NULL, NULL), g_array_new(false, false, sizeof(uint64_t)),
                        g_array_new(false, true, row_size), row_size};
    return keys;
}

void hash_index_free(HashIndex *keys)
{
    if (!keys)
        return;
    g_hash_table_unref(keys->numbers);
    g_array_unref(keys->keys);
    g_array_unref(keys->rows);
    g_free(keys);
}

uint32_t hash_index_add(HashIndex *keys, uint64_t key)
{
    uint32_t number = hash_index_number(keys, key);
    if (number != NO_KEY)
        return number;

    g_array_append_val(keys->keys, key);
    g_array_set_size(keys->rows, keys->keys->len);
    g_hash_table_insert(keys->numbers, GSIZE_TO_POINTER(key), GUINT_TO_POINTER(keys->keys->len));
    return keys->keys->len - 1;
}

uint32_t hash_index_number(const HashIndex *keys, uint64_t key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(keys->numbers, GSIZE_TO_POINTER(key))) - 1;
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
