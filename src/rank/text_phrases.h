/* The phrases of an item's catalog text, or of a stated need, that tell what it is or has. */
#pragma once

#include "aspects/traits/keyphrases.h"

/** A keyphrase's key, cut to the size of a column. */
static inline uint32_t short_key(uint64_t key)
{
    return (uint32_t)(key ^ key >> 32);
}

enum { MOST_TEXT_PHRASES = 120 };

/** The first distinct keyphrases of the text, but for those that are dull or that it says are
 *  lacking; an array of Keyphrase. `text` may be NULL. */
GArray *text_phrases(const char *text);

/** An item's text, which is "" if it has none, and its text_phrases. */
typedef struct {
    char *text;
    GArray *phrases;
} ItemText;

/** The phrase's words, for g_free. */
static inline char *phrase_words(const Keyphrase *phrase, const char *text)
{
    return g_strndup(text + phrase->passage.start, phrase->passage.end - phrase->passage.start);
}

/** Whether it could stand alone in a sentence, as a noun phrase or a quality. */
static inline bool phrase_is_showable(const Keyphrase *phrase)
{
    return !phrase->noun_bytes &&
           (keyphrase_has(phrase, USAGE_NOUN) || keyphrase_has(phrase, USAGE_QUALITY));
}
