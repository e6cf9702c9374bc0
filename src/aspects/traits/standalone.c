#include "aspects/traits/standalone.h"

#include "aspects/traits/cues.h"
#include "aspects/traits/quote.h"
#include "text/endings.h"
#include "text/tags.h"

enum { FEWEST_WORDS = 4, MOST_WORDS = 20, FEWEST_USES = 4 };
enum { SHORTEST_SLIP = 7, LONGEST_WORD = 20 }; /* In letters. */

static bool is_listed(const char *word, size_t length)
{
    return dictionary_find(dictionary_key(word, length)) != NULL;
}

/* A listed word with a letter left out, as "accomodating" is. Many people may make that slip. */
static bool lacks_a_letter(const char *word, size_t length)
{
    char longer[LONGEST_WORD + 1];
    for (size_t at = 1; length >= SHORTEST_SLIP && length <= LONGEST_WORD && at + 1 < length;
         at++) {
        memcpy(longer, word, at);
        memcpy(longer + at + 1, word + at, length - at);
        for (longer[at] = 'a'; longer[at] <= 'z'; longer[at]++)
            if (is_listed(longer, length + 1))
                return true;
    }
    return false;
}

/* A word that is in no list, and that hardly anyone else uses, is likely a slip or another
 * language. Adverbs are not counted, so "nicely" goes by "nice". */
static bool is_well_spelled(const KeyphraseCounts *usual, const Words *words, const Word *word)
{
    if (word_is(word, NUMBER) || dictionary_find(word->key))
        return true;
    g_autofree char *spelling = g_ascii_strdown(words->text + word->start, word->end - word->start);
    size_t length = strlen(spelling), root = g_str_has_suffix(spelling, "ly") ? length - 2 : length;
    float shares[USAGES];
    bool used = (root < length && (word->meaning.tone != 0 || is_listed(spelling, root))) ||
                keyphrase_usages(usual, ending_stem(spelling, root), shares) >= FEWEST_USES ||
                keyphrase_usages(usual, word->stem, shares) >= FEWEST_USES;
    return used && !lacks_a_letter(spelling, length);
}

static bool is_shouted(const Words *words, const Word *word)
{
    size_t capitals = 0;
    for (size_t at = word->start; at < word->end; at++)
        capitals += g_ascii_isupper(words->text[at]);
    return capitals > 3;
}

/* "I love the tone" is an opinion, and "I bought it in May" a story. */
static bool tells_a_story(const Word *word)
{
    const Word *verb = word_after(word);
    return word_has(word, SPEAKER) && !(word_is(verb, VERB) && verb->meaning.tone >= 1) &&
           !word_is_cue(verb, CUE_HABIT);
}

/* A story, a condition, a comparison or a reservation needs the rest of the review. */
static bool needs_context(const Word *word)
{
    bool compares =
        (word_has(word, COMPARATIVE) && !word_equals(word, "best")) || word_equals(word, "than");
    bool denies = word_has(word, NEGATES) && !word_is(word, DETERMINER | PREPOSITION) &&
                  !word_equals(word, "never");
    return compares || denies || tells_a_story(word) || word_is_cue(word, CUE_CONTEXT) ||
           word_has(word, CONDITIONAL | WISHES) ||
           (word_is(word, BOUNDARY) && !word_has(word, RELATIVE | REFERS)) || word_is(word, FILLER);
}

/* Reviews give a place "near" or "in", a make "my", and a thing "the"; a person gets none. */
static bool ends_name_of_thing(const KeyphraseCounts *usual, const Word *word)
{
    float shares[USAGES];
    return keyphrase_usages(usual, word->stem, shares) && shares[USAGE_CAPITAL] >= 0.3f &&
           (shares[USAGE_PLACE] + shares[USAGE_LOCATED] >= 0.15f || shares[USAGE_OWNED] >= 0.15f ||
            shares[USAGE_DEFINITE] >= 0.5f);
}

/* A capital on "The" or "Great" marks where a title ran into the text. Any other name may be a
 * person's. */
static bool has_stray_capital(const KeyphraseCounts *usual, const Word *word, const Word *first)
{
    if (!word->capital || word_equals(word, "i"))
        return false;
    if (word == first) {
        float shares[USAGES];
        keyphrase_usages(usual, word->stem, shares);
        return word_has(word, NAME) ||
               (!dictionary_find(word->key) && shares[USAGE_LOWER] <= shares[USAGE_CAPITAL]);
    }
    if (word_can_be(word, DETERMINER | PRONOUN | COPULA | ADVERB) || word->meaning.tone != 0)
        return true;
    return !word[1].capital && !ends_name_of_thing(usual, word);
}

/* "A a", "this cables", and "its a" for "it's a". */
static bool is_slip(const Word *word)
{
    bool one = word_equals(word, "this") || word_has(word, INDEFINITE);
    return word->key == word[1].key ||
           (one && word->in_phrase && word_has(word + word->to_head, PLURAL) &&
            word_is(word + word->to_head + 1, COPULA | STOP)) ||
           (word_equals(word, "its") && !word->in_phrase) ||
           (word_equals(word, "it") && word_equals(word + 1, "'s") && word_is(word + 2, NOUN)) ||
           (word_has(word, INDEFINITE) &&
            !word_is(word + 1, NOUN | ADJECTIVE | ADVERB | NUMBER | VERB));
}

/* "That said," leans on what went before. A clause from the middle of a sentence needs a subject,
 * and so does one with no capital.
 */
static bool starts_well(const Word *first, bool starts_sentence)
{
    if ((word_is(first + 1, COMMA) || word_is(first + 2, COMMA)) &&
        !word_is(word_after(first - 1), ADJECTIVE))
        return false;
    if (word_has(first, DEMONSTRATIVE) && first->in_phrase &&
        word_has(first + first->to_head, VAGUE) && !word_has(first + first->to_head, ITEM))
        return false; /* "This piece of advice" */
    bool careful = first->capital || word_equals(first, "i") || word_equals(first, "a") ||
                   word_is(first - 1, CONJUNCTION | ADVERB | COMMA);
    if (!starts_sentence || !careful)
        return word_equals(first, "the") || word_equals(first, "it") ||
               word_equals(first, "they") || word_has(first, DEMONSTRATIVE);
    return !word_has(first, RELATIVE) && !word_equals(first, "that") &&
           !word_is(first, COPULA | AUXILIARY | PREPOSITION | NUMBER);
}

/* A comma after an adjective may come before
 * another, as in "a dedicated, friendly staff". */
static bool ends_well(const Word *last, char next)
{
    if (word_can_be(last, CONJUNCTION | PREPOSITION | COPULA | COMMA) || word_is(last, DETERMINER))
        return false;
    return (strchr(".!;\n", next) ||
            (next == ',' && word_is(last, NOUN) && dictionary_find(last->key)));
}

/* Part of a sentence, or words with no mark after them, are a statement only with a verb. */
static bool has_verb(PassageWords passage)
{
    for (const Word *word = passage.first; word < passage.words->end; word++)
        if (word_is(word, COPULA) || (word_is(word, VERB) && !word_has(word, GERUND | PARTICIPLE)))
            return true;
    return false;
}

static bool is_finite(const Word *word)
{
    return (word_is(word, COPULA) && !word_equals(word - 1, "to") &&
            !word_is(word_before(word), AUXILIARY | COPULA)) ||
           (word_is(word, VERB) && word_has(word, PLURAL));
}

/* Two statements with no mark or conjunction between them, or one word used twice. */
static bool rambles(PassageWords passage)
{
    bool stated = false;
    for (const Word *word = passage.first; word < passage.words->end; word++) {
        if (stated && is_finite(word))
            return true;
        stated = is_finite(word) || (stated && !word_is(word, COMMA | CONJUNCTION | BOUNDARY));
        for (const Word *earlier = passage.first; earlier < word && word_is(word, NOUN | ADJECTIVE);
             earlier++)
            if (earlier->stem == word->stem)
                return true;
    }
    return false;
}

static bool is_cleanly_typed(const char *text, size_t length)
{
    static GRegex *untidy;
    if (g_once_init_enter_pointer(&untidy))
        g_once_init_leave_pointer(
            &untidy,
            g_regex_new(
                "[^\\p{Latin}\\d ,'’&-]|  | [,'-]|- |--|,\\S|\\b[A-Z]{2}[a-z]{2}|\\bi\\b|\\b(do|does|ca|wo|is)nt\\b",
                0, 0, NULL));
    return !g_regex_match_full(untidy, text, (gssize)length, 0, 0, NULL, NULL);
}

bool passage_stands_alone(const KeyphraseCounts *usual, PassageWords passage)
{
    const Words *words = passage.words;
    const Word *first = passage.first, *last = words->end - 1;
    if (last - first + 1 < FEWEST_WORDS || last - first + 1 > MOST_WORDS ||
        !starts_well(first, passage.starts_sentence) || !ends_well(last, passage.next) ||
        ((!passage.starts_sentence || passage.next == ',' || !passage.next) && !has_verb(passage)))
        return false;
    for (const Word *word = first; word <= last; word++)
        if (needs_context(word) || is_slip(word) || is_shouted(words, word) ||
            word_is_cue(word, CUE_VULGAR) || has_stray_capital(usual, word, first) ||
            !is_well_spelled(usual, words, word))
            return false;
    return !rambles(passage) && is_cleanly_typed(words->text, last->end) &&
           is_showable_quote(usual, words->text, last->end);
}
