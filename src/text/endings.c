#include "text/endings.h"

#include <string.h>

enum { SHORTEST_ROOT = 3, LONGEST_ROOT = 40 };

/* Words made from a listed adjective: its spelling ends in `root` where theirs ends in `ending`. */
static const struct {
    const char *ending, *root;
    Class class;
    uint32_t trait;
} derivations[] = {
    {"ily", "y", ADVERB},
    {"ally", "", ADVERB},
    {"ly", "", ADVERB},
    {"ly", "le", ADVERB},
    {"ier", "y", ADJECTIVE, COMPARATIVE},
    {"iest", "y", ADJECTIVE, COMPARATIVE},
    {"er", "", ADJECTIVE, COMPARATIVE},
    {"er", "e", ADJECTIVE, COMPARATIVE},
    {"est", "", ADJECTIVE, COMPARATIVE},
    {"est", "e", ADJECTIVE, COMPARATIVE},
    {"ish", "", ADJECTIVE},
    {"full", "ful", ADJECTIVE},
};

static const struct {
    const char *ending;
    Meaning meaning;
} endings[] = {
    {"ness", {.classes = NOUN, .traits = MASS}},
    {"ility", {.classes = NOUN, .traits = MASS}},
    {"ism", {.classes = NOUN, .traits = MASS}},
    {"less", {.classes = ADJECTIVE, .tone = -0.4f, .toned = ADJECTIVE}},
    {"ous", {.classes = ADJECTIVE}},
    {"ful", {.classes = ADJECTIVE}},
    {"able", {.classes = ADJECTIVE}},
    {"ible", {.classes = ADJECTIVE}},
    {"ical", {.classes = ADJECTIVE}},
    {"ional", {.classes = ADJECTIVE}},
    {"istic", {.classes = ADJECTIVE}},
    {"ish", {.classes = ADJECTIVE}},
    {"ive", {.classes = ADJECTIVE}},
    {"ly", {.classes = ADVERB}},
    {"ed", {.classes = VERB, .traits = PARTICIPLE}},
    {"ing", {.classes = VERB, .traits = GERUND}},
};

/* Inlined, it becomes a comparison of numbers wherever the ending is a constant. */
static inline bool ends_with(const char *word, size_t length, const char *ending)
{
    size_t size = strlen(ending);
    return length >= size && memcmp(word + length - size, ending, size) == 0;
}

static const Meaning *adjective_spelled(const char *start, size_t length, const char *ending)
{
    char spelling[LONGEST_ROOT + 4];
    if (length < SHORTEST_ROOT || length > LONGEST_ROOT)
        return NULL;
    memcpy(spelling, start, length);
    length += g_strlcpy(spelling + length, ending, sizeof spelling - length);
    const Meaning *found = dictionary_find(dictionary_key(spelling, length));
    return found && found->classes & ADJECTIVE ? found : NULL;
}

static bool derive(const char *word, size_t length, Meaning *meaning)
{
#pragma GCC unroll 16
    for (size_t d = 0; d < G_N_ELEMENTS(derivations); d++) {
        if (!ends_with(word, length, derivations[d].ending))
            continue;
        size_t kept = length - strlen(derivations[d].ending);
        const Meaning *root = adjective_spelled(word, kept, derivations[d].root);
        if (!root && kept > SHORTEST_ROOT && word[kept - 1] == word[kept - 2]) /* "bigger" */
            root = adjective_spelled(word, kept - 1, "");
        /* "printer" and "toner" are no comparatives, so the root must be one that judges. */
        if (!root || (derivations[d].trait == COMPARATIVE && !(root->toned & ADJECTIVE)))
            continue;
        uint32_t inherited = GENERIC | LIMITING | SCALAR | INSISTENT;
        *meaning = (Meaning){root->topic, root->toned & ADJECTIVE ? root->tone : 0,
                             (root->traits & inherited) | derivations[d].trait,
                             derivations[d].class, derivations[d].class};
        return true;
    }
    return false;
}

static bool derive_opposite(const char *word, size_t length, Meaning *meaning)
{
    const Meaning *root = length > 2 && memcmp(word, "un", 2) == 0
                              ? adjective_spelled(word + 2, length - 2, "")
                              : NULL;
    if (root)
        *meaning =
            (Meaning){root->topic, -root->tone, root->traits & INSISTENT, ADJECTIVE, ADJECTIVE};
    return root != NULL;
}

Meaning ending_guess(const char *word, size_t length)
{
    Meaning meaning = {0};
    if (derive(word, length, &meaning) || derive_opposite(word, length, &meaning))
        return meaning;
#pragma GCC unroll 16
    for (size_t e = 0; e < G_N_ELEMENTS(endings); e++)
        if (ends_with(word, length, endings[e].ending) &&
            length - strlen(endings[e].ending) >= SHORTEST_ROOT)
            return endings[e].meaning;
    return meaning;
}

bool ending_is_plural(const char *word, size_t length)
{
    return length > 2 && word[length - 1] == 's' && !strchr("su'", word[length - 2]) &&
           !ends_with(word, length, "sis");
}

/* "story" and "stories" both become "stor", and "movie" and "movies" "mov". */
uint64_t ending_stem(const char *word, size_t length)
{
    length -= ending_is_plural(word, length);
    if (length > 4 && ends_with(word, length, "ie"))
        return ~dictionary_key(word, length - 2);
    if (length > 3 && word[length - 1] == 'y')
        return ~dictionary_key(word, length - 1);
    bool hisses = ends_with(word, length, "che") || ends_with(word, length, "she") ||
                  ends_with(word, length, "se") || ends_with(word, length, "xe");
    return dictionary_key(word, length - hisses);
}
