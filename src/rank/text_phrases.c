#include "rank/text_phrases.h"

enum { MOST_BYTES_READ = 2000 };

static bool holds(const GArray *phrases, uint32_t key)
{
    for (size_t p = 0; p < phrases->len; p++)
        if (short_key(g_array_index(phrases, Keyphrase, p).key) == key)
            return true;
    return false;
}

/* In a review a colour or a size tells nothing, but in a catalog or a need it does. */
static bool is_dull(const Keyphrase *phrase)
{
    const Meaning *word = keyphrase_length(phrase) == 1 ? dictionary_find(phrase->key) : NULL;
    bool describes =
        word && (word->classes & ADJECTIVE) && !(word->traits & (GENERIC | COMPARATIVE));
    return keyphrase_has(phrase, USAGE_DULL) && !describes;
}

GArray *text_phrases(const char *text)
{
    GArray *phrases = g_array_new(false, false, sizeof(Keyphrase));
    if (!text || !*text)
        return phrases;
    g_autofree char *start = g_strndup(text, strnlen(text, MOST_BYTES_READ));
    const char *end = NULL;
    g_utf8_validate(start, -1, &end);
    start[end - start] = '\0';

    g_autoptr(KeyphraseReader) reader = keyphrase_reader_new();
    size_t count = 0;
    const Keyphrase *found = keyphrases_read(reader, start, &count);
    for (size_t p = 0; p < count && phrases->len < MOST_TEXT_PHRASES; p++)
        if (!is_dull(&found[p]) && !keyphrase_has(&found[p], USAGE_LACKED) &&
            !holds(phrases, short_key(found[p].key)))
            g_array_append_val(phrases, found[p]);
    return phrases;
}
