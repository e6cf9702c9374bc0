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

bool mentions_add_from(Mentions *mentions, const Mention *mention, const StringTable *phrases,
                       fire_error **err)
{
    Mention copy = *mention;
    uint32_t *numbers[] = {&copy.topic, &copy.need, &copy.feature};
    for (size_t n = 0; n < G_N_ELEMENTS(numbers); n++)
        *numbers[n] = string_table_add(mentions->phrases, string_table_text(phrases, *numbers[n]));
    return mentions_add(mentions, &copy, err);
}

bool mentions_copy_review(Mentions *mentions, const Mentions *source, size_t review,
                          fire_error **err)
{
    for (size_t m = source->first[review]; m < source->first[review + 1]; m++)
        if (!mentions_add_from(mentions, &source->rows[m], source->phrases, err))
            return false;
    return mentions_end_review(mentions, err);
}
