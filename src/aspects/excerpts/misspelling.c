/* Our lists and the networks' vocabulary have the common words. A trade's own words are those that
 * several of its reviews use, unless they are a letter away from a common one: many people write
 * "seperate". */
#include "aspects/excerpts/misspelling.h"

#include "text/convnet/convnet.h"
#include "text/english.h"

enum { FEWEST_USES = 4 };
enum { SHORTEST_ROOT = 3, SHORTEST_SLIP = 7, LONGEST_WORD = 24 }; /* In letters. */

static bool is_common(const char *word)
{
    return wordpiece_has(convnet_tokenizer(), word) || text_meaning(word);
}

static bool is_form_of_common(const char *word)
{
    static const char *const endings[] = {"", "s", "es", "ed", "ing", "ly", "ness"};
    for (size_t e = 0; e < G_N_ELEMENTS(endings); e++) {
        if (!g_str_has_suffix(word, endings[e]))
            continue;
        g_autofree char *root = g_strndup(word, strlen(word) - strlen(endings[e]));
        if (strlen(root) >= SHORTEST_ROOT && is_common(root))
            return true;
    }
    return false;
}

/* With the `removed` letters from `at` on replaced by one, or by none if `letter` is 0. */
static bool is_common_if_edited(const char *word, size_t at, size_t removed, char letter)
{
    char edited[LONGEST_WORD + 2];
    memcpy(edited, word, at);
    edited[at] = letter;
    g_strlcpy(edited + at + (letter != 0), word + at + removed, sizeof edited - at - 1);
    return is_common(edited);
}

/* Words that differ at either end are mostly both right. */
static bool is_a_letter_away(const char *word)
{
    size_t length = strlen(word);
    for (size_t at = 2; length >= SHORTEST_SLIP && at + 2 < length; at++) {
        if (is_common_if_edited(word, at, 1, 0))
            return true;
        for (int letter = 'a'; letter <= 'z'; letter++)
            if (is_common_if_edited(word, at, 0, (char)letter) ||
                is_common_if_edited(word, at, 1, (char)letter))
                return true;
    }
    return false;
}

bool is_misspelled(const KeyphraseCounts *usual, const Words *words, const Word *word)
{
    if (word_is(word, NUMBER) || dictionary_find(word->key))
        return false;
    g_autofree char *spelling = g_ascii_strdown(words->text + word->start, word->end - word->start);
    float shares[USAGES];
    return !is_form_of_common(spelling) &&
           (keyphrase_usages(usual, word->stem, shares) < FEWEST_USES ||
            strlen(spelling) > LONGEST_WORD || is_a_letter_away(spelling));
}
