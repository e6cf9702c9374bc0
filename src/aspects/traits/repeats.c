#include "aspects/traits/repeats.h"

enum { SHORTEST_ROOT = 4 };

static uint64_t head_of(const Posting *posting)
{
    return posting->stems[posting->length - 1];
}

/* Whether the item's reviews use that word far more than others do. */
static bool is_telling(FormContext item, uint64_t stem)
{
    uint32_t number = hash_index_number(item.own->postings, stem);
    const Posting *posting = hash_index_row(item.own->postings, number);
    return posting && posting->reviews >= 1.5 * keyphrase_expected(item.usual, item.own, number);
}

/* A word that all items share repeats nothing: "room service" and "small rooms" are two things. */
bool phrases_repeat(FormContext item, const Posting *a, const Posting *b)
{
    if (head_of(a) == head_of(b) || posting_contains(a, b) || posting_contains(b, a))
        return true;
    for (size_t i = 0; i < a->length; i++)
        for (size_t j = 0; j < b->length; j++)
            if (a->stems[i] == b->stems[j] && is_telling(item, a->stems[i]))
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
            return shared >= SHORTEST_ROOT && strlen(word) <= 2;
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
    return holds_root(a, b) || holds_root(b, a);
}
