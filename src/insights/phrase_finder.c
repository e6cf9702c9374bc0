#include "insights/phrase_finder.h"

#include "text/endings.h"
#include "text/words.h"

#include <assert.h>

enum { MOST_LINKS = 3, NEGATION_REACH = 14 /* In bytes: "isn't at all ". */ };

typedef struct {
    char *root;
    size_t length;
    const char *const *endings;
} WordPattern;

typedef struct {
    WordPattern *words;
    size_t count;
    bool described; /* An adjective and a noun: "thin walls". */
    bool quality;   /* It ends in an adjective, so "not too sweet" does not name it. */
} PhrasePattern;

struct PhraseFinder {
    PhrasePattern phrases[MOST_SOUGHT_PHRASES];
    size_t count;
    uint32_t starting[1 << 15]; /* A bit for each phrase that a word with that opening may start. */
};

/* U+2000 to U+203F are the curly quotes, dashes and the like. */
static inline size_t mark_length(const char *at)
{
    if ((guchar)*at < 0x80)
        return !g_ascii_isalnum(*at);
    return (guchar)at[0] == 0xE2 && (guchar)at[1] == 0x80 ? 3 : 0;
}

/* Most of a whole shop's time is spent here, so small letters are passed over first. */
static inline const char *word_end(const char *at)
{
    for (;; at++) {
        while (*at >= 'a' && *at <= 'z')
            at++;
        if (*at == ' ' || mark_length(at))
            return at;
    }
}

static inline const char *word_start(const char *at)
{
    at += *at == ' ';
    for (size_t length; *at && (length = mark_length(at));)
        at += length;
    return at;
}

/* The next word, if only spaces or a hyphen lie between. */
static const char *adjacent_word(const char *end)
{
    const char *next = end + strspn(end, " -'");
    next += g_str_has_prefix(next, "’") ? strlen("’") : 0;
    return next > end && !mark_length(next) ? next : NULL;
}

/* A word's first three letters, whatever their case. */
static inline size_t opening_of(const char *word, size_t length)
{
    return (word[0] & 31) | (length > 1 ? word[1] & 31 : 0) << 5 |
           (length > 2 ? word[2] & 31 : 0) << 10;
}

static bool hisses(const char *last)
{
    return *last == 's' || *last == 'x' || (*last == 'h' && strchr("cs", last[-1]));
}

static WordPattern word_pattern(const char *start, size_t length)
{
    static const char *const plain[] = {"", "s", NULL}, *const hissing[] = {"", "e", "es", NULL},
                             *const with_y[] = {"y", "ys", "ie", "ies", NULL};
    g_autofree char *word = g_ascii_strdown(start, (gssize)length);
    word[length -= length > 3 && ending_is_plural(word, length)] = '\0';
    const char *const *endings = plain;
    size_t bare = length - (word[length - 1] == 'e');
    if (bare > 2 && hisses(word + bare - 1)) {
        endings = hissing;
        length = bare;
    } else if (length > 4 && (word[length - 1] == 'y' || g_str_has_suffix(word, "ie"))) {
        endings = with_y;
        length -= word[length - 1] == 'y' ? 1 : 2;
    }
    return (WordPattern){g_strndup(word, length), length, endings};
}

/* "Leaks", "leaked" and "leaking" are one complaint. */
static void inflect_as_verb(WordPattern *word)
{
    static const char *const endings[] = {"", "e", "s", "es", "ed", "ing", NULL};
    static const char *const stripped[] = {"ing", "ed", "e"};
    word->endings = endings;
    for (size_t s = 0; s < G_N_ELEMENTS(stripped); s++)
        if (g_str_has_suffix(word->root, stripped[s]) && word->length >= strlen(stripped[s]) + 4) {
            word->root[word->length -= strlen(stripped[s])] = '\0';
            return;
        }
}

static PhrasePattern phrase_pattern(const char *phrase)
{
    GArray *words = g_array_new(false, false, sizeof(WordPattern));
    for (const char *at = word_start(phrase); *at; at = word_start(word_end(at))) {
        WordPattern word = word_pattern(at, word_end(at) - at);
        g_array_append_val(words, word);
    }
    PhrasePattern pattern = {.count = words->len};
    pattern.words = (WordPattern *)g_array_free(words, false);

    g_autoptr(Words) read = words_new();
    words_read(read, phrase, strlen(phrase));
    const Word *last = read->end - 1;
    pattern.quality = word_can_be(last, ADJECTIVE) && !word_can_be(last, NOUN);
    pattern.described =
        pattern.count > 1 && !pattern.quality && word_can_be(read->first, ADJECTIVE);
    if (pattern.count == 1 && last->meaning.toned & VERB && *pattern.words->endings[0] != 'y')
        inflect_as_verb(pattern.words);
    return pattern;
}

static void index_word(PhraseFinder *finder, const WordPattern *word)
{
    for (const char *const *ending = word->endings; *ending; ending++) {
        g_autofree char *form = g_strconcat(word->root, *ending, NULL);
        finder->starting[opening_of(form, strlen(form))] |= 1u << finder->count;
    }
}

PhraseFinder *phrase_finder_new(const char *const *phrases)
{
    PhraseFinder *finder = g_new0(PhraseFinder, 1);
    for (; phrases[finder->count]; finder->count++) {
        assert(finder->count < MOST_SOUGHT_PHRASES);
        PhrasePattern *pattern = &finder->phrases[finder->count];
        *pattern = phrase_pattern(phrases[finder->count]);
        for (size_t w = 0; w < MIN(pattern->count, 1u + pattern->described); w++)
            index_word(finder, &pattern->words[w]);
    }
    return finder;
}

void phrase_finder_free(PhraseFinder *finder)
{
    for (size_t p = 0; finder && p < finder->count; p++) {
        for (size_t w = 0; w < finder->phrases[p].count; w++)
            g_free(finder->phrases[p].words[w].root);
        g_free(finder->phrases[p].words);
    }
    g_free(finder);
}

static bool is_among(const char *start, const char *end, const char *const *words)
{
    for (; *words; words++)
        if (strlen(*words) == (size_t)(end - start) &&
            g_ascii_strncasecmp(start, *words, end - start) == 0)
            return true;
    return false;
}

/* Each of these returns where the match ends, or NULL. */

static const char *match_words(const char *at, const WordPattern *words, size_t count)
{
    if (!at || g_ascii_strncasecmp(at, words->root, words->length) != 0)
        return NULL;
    const char *end = word_end(at + words->length);
    if (!is_among(at + words->length, end, words->endings))
        return NULL;
    return count == 1 ? end : match_words(adjacent_word(end), words + 1, count - 1);
}

/* "walls were very thin" */
static const char *match_inverted(const char *at, const PhrasePattern *pattern)
{
    static const char *const links[] = {"is",   "are",    "was",    "were",      "very",   "so",
                                        "too",  "really", "quite",  "extremely", "rather", "pretty",
                                        "a",    "bit",    "little", "now",       "feels",  "felt",
                                        "seem", "seems",  "seemed", NULL};
    const char *end = match_words(at, pattern->words + 1, pattern->count - 1);
    for (int skipped = 0; end && skipped < MOST_LINKS; skipped++) {
        at = adjacent_word(end);
        end = at ? word_end(at) : NULL;
        if (!at || !is_among(at, end, links))
            return NULL;
        const char *whole = match_words(adjacent_word(end), pattern->words, 1);
        if (whole)
            return whole;
    }
    return NULL;
}

static bool is_negated(const char *text, const char *word)
{
    static const char *const negations[] = {"not", "t", "never", "nor", "without", NULL};
    const char *at = word;
    while (at > text && word - at < NEGATION_REACH && !strchr(".,;!?\n", at[-1]))
        at--;
    for (at = at > text ? word_end(at - 1) : at; (at = word_start(at)) < word; at = word_end(at))
        if (is_among(at, word_end(at), negations))
            return true;
    return false;
}

static const char *match_phrase(const char *text, const char *at, const PhrasePattern *pattern)
{
    const char *end = match_words(at, pattern->words, pattern->count);
    if (!end)
        return pattern->described ? match_inverted(at, pattern) : NULL;
    return pattern->quality && is_negated(text, at) ? NULL : end;
}

void phrase_finder_find(const PhraseFinder *finder, const char *text, GArray *matches)
{
    g_array_set_size(matches, 0);
    for (const char *at = word_start(text), *after; *at; at = word_start(after)) {
        after = word_end(at);
        for (uint32_t left = finder->starting[opening_of(at, after - at)]; left; left &= left - 1) {
            uint32_t phrase = __builtin_ctz(left);
            const char *end = match_phrase(text, at, &finder->phrases[phrase]);
            if (end)
                g_array_append_vals(matches, &(PhraseMatch){phrase, {at - text, end - text}}, 1);
        }
    }
}
