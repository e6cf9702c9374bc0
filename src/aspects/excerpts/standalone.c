#include "aspects/excerpts/standalone.h"

#include "aspects/excerpts/misspelling.h"
#include "aspects/traits/cues.h"
#include "aspects/traits/quote.h"

static const double OWN_NAME_SHARE = 0.3;

static bool is_shouted(const Words *words, const Word *word)
{
    size_t capitals = 0;
    for (size_t at = word->start; at < word->end; at++)
        capitals += g_ascii_isupper(words->text[at]);
    return capitals > (word_is(word, ADJECTIVE) ? 2 : 3);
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
static bool is_suspect_capital(const KeyphraseCounts *usual, const Word *word, const Word *first)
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

/* "The Zephyr sounds great" may be said of a rival, unless many of the item's reviews use that
 * name. */
static bool is_other_product(const OpinionContext *item, const Words *sentence, const Word *word)
{
    const Posting *posting = hash_index_find(item->own->postings, word->stem);
    return word_is_cue(word - 1, CUE_THE) && g_ascii_isupper(sentence->text[word->start]) &&
           !dictionary_find(word->key) &&
           (!posting || posting->reviews < MAX(2, OWN_NAME_SHARE * item->count));
}

/* "The subway is great" */
static bool is_of_the_town(WordRange passage)
{
    for (const Word *word = passage.first; word < passage.end && word->in_phrase; word++)
        if (word_is_cue(word, CUE_NEARBY))
            return true;
    return false;
}

static bool is_of_something_else(FormContext forms, const OpinionContext *item,
                                 const Words *sentence, WordRange passage)
{
    if (forms.is_venue)
        return is_of_the_town(
            (WordRange){passage.first + word_is(passage.first, DETERMINER), passage.end});
    for (const Word *word = passage.first; word < passage.end; word++)
        if (is_other_product(item, sentence, word))
            return true;
    return false;
}

/* "The guitars volume", "a dvd players" */
static bool has_wrong_plural(const Word *word)
{
    return (word_is(word, NOUN) && word_has(word, PLURAL) && word->in_phrase &&
            word->to_head > 0) ||
           (word_has(word, INDEFINITE) && word[1].in_phrase &&
            word_has(word + 1 + word[1].to_head, PLURAL));
}

/* "It is light it is strong" */
static bool starts_run_on(const Word *word)
{
    return word_is(word - 1, NOUN | ADJECTIVE) && word_is(word, PRONOUN) &&
           word_is(word + 1, COPULA) && !word_equals(word, "that");
}

/* "The shuttle is a fine shuttle" */
static bool is_repeated(const Word *word, WordRange passage)
{
    for (const Word *earlier = passage.first; earlier < word; earlier++)
        if (word_is(word, NOUN | ADJECTIVE) && earlier->stem == word->stem)
            return true;
    return false;
}

/* The slips that the grader is known to miss. */
static bool is_clumsy(const Word *word, WordRange passage)
{
    return has_wrong_plural(word) || starts_run_on(word) || is_repeated(word, passage);
}

static bool is_cleanly_typed(const char *text, size_t length)
{
    static GRegex *untidy;
    if (g_once_init_enter_pointer(&untidy))
        g_once_init_leave_pointer(
            &untidy,
            g_regex_new(
                "[^\\p{Latin}\\d ,'’&-]|  | [,'-]|- |--|'s(,| and|$)|,\\S|\\b[A-Z]{2}[a-z]{2}|\\bi\\b|\\ban [b-df-gj-np-tv-z][a-z]|\\b(do|does|ca|wo|is)nt\\b",
                0, 0, NULL));
    return !g_regex_match_full(untidy, text, (gssize)length, 0, 0, NULL, NULL);
}

bool passage_stands_alone(FormContext forms, const OpinionContext *item, const Words *sentence,
                          WordRange passage)
{
    const KeyphraseCounts *usual = forms.usual;
    for (const Word *word = passage.first; word < passage.end; word++)
        if (word_is_cue(word, CUE_CONTEXT) || word_is_cue(word, CUE_VULGAR) ||
            is_shouted(sentence, word) || is_suspect_capital(usual, word, passage.first) ||
            is_misspelled(usual, sentence, word) || is_clumsy(word, passage))
            return false;
    Span span = passage_span(passage);
    const char *text = sentence->text + span.start;
    return !is_of_something_else(forms, item, sentence, passage) &&
           is_cleanly_typed(text, span.end - span.start) &&
           is_showable_quote(usual, text, span.end - span.start);
}
