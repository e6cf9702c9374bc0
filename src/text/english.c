#include "text/english.h"

#include "text/words.h"

#include <string.h>

static bool is_unlisted_capital(const Word *word)
{
    return word->capital && !word_can_be(word, ~NOUN) && !dictionary_find(word->key);
}

/* A capital in mid-sentence marks a name. After "the" or "near" it is a place's or a brand's. */
static bool stands_as_a_person(const Word *word)
{
    const Word *before = word - 1;
    if (word_can_be(before, STOP) || before->capital || word_can_be(before, DETERMINER))
        return false;
    return !word_can_be(before, PREPOSITION) || word_equals(before, "by") ||
           word_equals(before, "with") || word_equals(before, "for") || word_has(before, TITLE);
}

/* "Mark, the owner, ..." */
static bool is_introduced(const Word *word)
{
    return word->capital && word_can_be(word - 1, STOP) && !word_can_be(word, ADJECTIVE - 1) &&
           word_can_be(word + 1, COMMA) && word_can_be(word + 2, DETERMINER);
}

static bool names_a_person(const Word *word)
{
    if (word_has(word, NAME))
        return word->capital || !word_can_be(word, NOUN);
    if (word_has(word, TITLE) && word_can_be(word, FILLER))
        return true;
    return is_introduced(word) || (is_unlisted_capital(word) && stands_as_a_person(word));
}

bool text_names_a_person(const char *text, size_t length)
{
    const char *at = memchr(text, '@', length);
    if (at && at + 1 < text + length && g_ascii_isalpha(at[1]))
        return true;

    g_autoptr(Words) words = words_new();
    words_read(words, text, length);
    for (const Word *word = words->first; word < words->end; word++)
        if (names_a_person(word))
            return true;
    return false;
}

bool text_is_quotable(const char *text, size_t length)
{
    static const char *const marks[] = {"<", ">", "@", "[", "{", "://", "www.", "&#", "\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++)
        if (g_strstr_len(text, (gssize)length, marks[i]))
            return false;
    return !text_names_a_person(text, length);
}

bool text_is_plural(const char *phrase)
{
    g_autoptr(Words) words = words_new();
    words_read(words, phrase, strlen(phrase));
    const Word *word = words->first;
    if (word_has(word, INDEFINITE) || (word_has(word, LACKS) && !word_equals(word, "no")))
        return false;

    for (; word + 1 < words->end && !word_can_be(word + 1, PREPOSITION); word++)
        if (word_equals(word + 1, "and") && !word_can_be(word, ADJECTIVE) &&
            !word_has(word, PARTICIPLE))
            return true;
    return word_has(word, PLURAL);
}

const Meaning *text_meaning(const char *word)
{
    return dictionary_find(dictionary_key(word, strlen(word)));
}

const char *text_last_word(const char *text)
{
    const char *space = strrchr(text, ' ');
    return space ? space + 1 : text;
}

static bool starts_with_any(const char *phrase, const char *const *starts)
{
    for (; *starts; starts++)
        if (g_ascii_strncasecmp(phrase, *starts, strlen(*starts)) == 0)
            return true;
    return false;
}

const char *text_article(const char *phrase)
{
    static const char *const silent[] = {"hour", "honest", "honor", "honour", "heir", NULL};
    static const char *const sounded[] = {"uniq", "unif", "unit", "univ", "us", "uti",
                                          "uk",   "eu",   "one",  "once", NULL};
    bool vowel = *phrase && strchr("aeiou", g_ascii_tolower(*phrase));
    return starts_with_any(phrase, silent) || (vowel && !starts_with_any(phrase, sounded)) ? "an"
                                                                                           : "a";
}
