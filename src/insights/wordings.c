#include "insights/wordings.h"

Wordings *wordings_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void wordings_add(Wordings *wordings, const char *text)
{
    size_t *count = g_hash_table_lookup(wordings, text);
    if (!count)
        g_hash_table_insert(wordings, g_strdup(text), count = g_new0(size_t, 1));
    ++*count;
}

const char *wordings_take_commonest(Wordings *wordings, size_t least)
{
    const char *best = NULL, *text;
    size_t *most = &least, *count;
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, wordings);
    while (g_hash_table_iter_next(&iterator, (void **)&text, (void **)&count))
        if (*count > *most || (*count == *most && g_strcmp0(text, best) > 0)) {
            best = text;
            most = count;
        }
    *most = 0;
    return best;
}
