#include "extract/mentions.h"

#include "base/memory.h"

Mentions *mentions_new(void)
{
    Mentions *mentions = g_new0(Mentions, 1);
    mentions->phrases = string_table_new();
    mentions->first = g_new0(size_t, 1);
    mentions->first_capacity = 1;
    return mentions;
}

void mentions_free(Mentions *mentions)
{
    if (!mentions)
        return;
    string_table_free(mentions->phrases);
    g_free(mentions->rows);
    g_free(mentions->first);
    g_free(mentions);
}

bool mentions_add(Mentions *mentions, const Mention *mention, fire_error **err)
{
    if (!try_reserve(mentions->rows, &mentions->capacity, mentions->count + 1, err))
        return false;
    mentions->rows[mentions->count++] = *mention;
    return true;
}

bool mentions_end_review(Mentions *mentions, fire_error **err)
{
    if (!try_reserve(mentions->first, &mentions->first_capacity, mentions->reviews + 2, err))
        return false;
    mentions->first[++mentions->reviews] = mentions->count;
    return true;
}
