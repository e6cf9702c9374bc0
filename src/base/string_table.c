#include "base/string_table.h"

struct StringTable {
    GStringChunk *storage;
    GPtrArray *texts;
    GHashTable *numbers; /* Holds number + 1, so that a miss reads as NO_STRING. */
};

StringTable *string_table_new(void)
{
    StringTable *names = g_new(StringTable, 1);
    names->storage = g_string_chunk_new(4096);
    names->texts = g_ptr_array_new();
    names->numbers = g_hash_table_new(g_str_hash, g_str_equal);
    return names;
}

void string_table_free(StringTable *names)
{
    if (!names)
        return;
    g_hash_table_unref(names->numbers);
    g_ptr_array_unref(names->texts);
    g_string_chunk_free(names->storage);
    g_free(names);
}

uint32_t string_table_add(StringTable *names, const char *text)
{
    uint32_t number = string_table_find(names, text);
    if (number != NO_STRING || !text)
        return number;

    char *copy = g_string_chunk_insert(names->storage, text);
    g_ptr_array_add(names->texts, copy);
    g_hash_table_insert(names->numbers, copy, GUINT_TO_POINTER(names->texts->len));
    return names->texts->len - 1;
}

uint32_t string_table_find(const StringTable *names, const char *text)
{
    return text ? GPOINTER_TO_UINT(g_hash_table_lookup(names->numbers, text)) - 1 : NO_STRING;
}

const char *string_table_text(const StringTable *names, uint32_t number)
{
    return number == NO_STRING ? NULL : names->texts->pdata[number];
}

size_t string_table_count(const StringTable *names)
{
    return names->texts->len;
}
