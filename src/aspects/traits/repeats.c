#include "aspects/traits/repeats.h"

#include "aspects/lemmas.h"
#include "aspects/thesaurus.h"

enum { SHORTEST_ROOT = 4, LONG_ROOT = 7 };

static uint64_t head_of(const Posting *posting)
{
    return posting->stems[posting->length - 1];
}

/* A word that all items share repeats nothing: "room service" and "small rooms" are two things. */
bool phrases_repeat(FormContext item, const Posting *a, const Posting *b)
{
    if (head_of(a) == head_of(b) || posting_contains(a, b) || posting_contains(b, a))
        return true;
    for (size_t i = 0; i < a->length; i++)
        for (size_t j = 0; j < b->length; j++)
            if (a->stems[i] == b->stems[j] && is_telling(item, a->stems[i], 1.5))
                return true;
    return false;
}

/* Whether `text` starts with all but the ending of `word`, spaces and case aside. */
static bool starts_with_root(const char *text, const char *word)
{
    size_t shared = 0;
    for (;; text++, word++, shared++) {
        text += strspn(text, " -");
        word += strspn(word, " -");
        if (!*word || g_ascii_tolower(*text) != g_ascii_tolower(*word))
            return shared >= SHORTEST_ROOT && (strlen(word) <= (shared >= LONG_ROOT ? 4 : 2) ||
                                               g_str_has_suffix(word, "ness"));
    }
}

static bool holds_root(const char *text, const char *word)
{
    for (; *text; text += strcspn(text, " -"), text += strspn(text, " -"))
        if (starts_with_root(text, word))
            return true;
    return false;
}

bool spellings_repeat(const char *a, const char *b)
{
    g_autoptr(Words) words = words_new();
    uint32_t entry = thesaurus_entry(lemma_key(SIDE_TOPIC, a, words));
    return holds_root(a, b) || holds_root(b, a) ||
           (entry && entry == thesaurus_entry(lemma_key(SIDE_TOPIC, b, words)));
}
