#include "extract/builtin/mention_phrases.h"

#include "text/english.h"

#include <math.h>

static void spell_noun(const Judgement *judgement, GString *phrase)
{
    for (const Word *word = judgement->noun.first; word != judgement->noun.end; word++)
        words_spell(judgement->words, word, phrase);
}

void phrase_topic(const Judgement *judgement, GString *phrase)
{
    g_string_assign(phrase, judgement->implied ? judgement->implied : "");
    if (!judgement->implied)
        spell_noun(judgement, phrase);
}

/* Features */

/* The head of the noun, unless that only stands for the item: "product". */
static const Word *part_named(const Judgement *judgement)
{
    WordRange noun = judgement->noun;
    return noun.first && (noun.end - noun.first > 1 || !word_has(noun.first, ITEM)) ? noun.end - 1
                                                                                    : NULL;
}

/* Whether the opinion, or the word before it, has the flag. */
static bool opinion_has(const Judgement *judgement, WordFlag flag)
{
    WordRange opinion = judgement->opinion;
    for (const Word *word = opinion.first; word < opinion.end; word++)
        if (word_has(word, flag) || word_has(word - 1, flag))
            return true;
    return false;
}

static bool says_none(const Word *word)
{
    return word_has(word, NEGATES) && (word_has(word, LACKS) || word_is(word, DETERMINER));
}

/* "No lift", "without any parking", "no natural light". */
static bool is_missing(const Judgement *judgement, const Word *adjective)
{
    if (!part_named(judgement))
        return false;
    const Word *before = judgement->noun.first - 1;
    before -= before == adjective;
    before -= word_is(before, DETERMINER) && !says_none(before);
    return says_none(before);
}

/* "Not helpful" is "unhelpful", where there is such a word. */
static void spell_opposite(const Judgement *judgement, const Word *adjective, GString *phrase)
{
    static const char *const prefixes[] = {"un", "in", "im"};
    for (size_t p = 0; p < G_N_ELEMENTS(prefixes); p++) {
        words_spell(judgement->words, adjective, phrase);
        g_string_prepend(phrase, prefixes[p]);
        const Meaning *opposite = dictionary_find(dictionary_key(phrase->str, phrase->len));
        if (opposite && opposite->tone * judgement->tone > 0 && !(opposite->traits & PREDICATIVE))
            return;
        g_string_truncate(phrase, 0);
    }
}

/* "Comfortable bed" would misreport "the bed was anything but comfortable". */
static bool contradicts(const Word *word, float tone)
{
    return word_is_toned(word) && word->meaning.tone * tone < 0 &&
           (fabsf(word->meaning.tone) >= 1 || word_has(word, GENERIC));
}

static void spell_adjective(const Judgement *judgement, const Word *adjective, GString *phrase)
{
    const Word *judging = word_is(adjective, VERB) ? adjective - 1 : adjective;
    if (word_has(adjective - 1, EXCESS) && judgement->tone < 0)
        g_string_assign(phrase, adjective->meaning.tone >= 0 ? "overly" : "");
    else if (contradicts(judging, judgement->tone))
        return;
    for (; judging <= adjective; judging++)
        words_spell(judgement->words, judging, phrase);
}

/* The words before the noun that carry the tone, if the review has any. */
static void spell_quality(const Judgement *judgement, GString *phrase)
{
    const Word *adjective = judgement_adjective(judgement);
    if (is_missing(judgement, adjective)) {
        g_string_assign(phrase, judgement->tone > 0 ? "absence of" : "lack of");
        if (adjective && adjective + 1 == judgement->noun.first)
            words_spell(judgement->words, adjective, phrase);
    } else if (adjective && opinion_has(judgement, NEGATES)) {
        spell_opposite(judgement, adjective, phrase);
    } else if (adjective) {
        spell_adjective(judgement, adjective, phrase);
    } else if (part_named(judgement) && word_has(judgement->noun.first - 1, EXCESS) &&
               judgement->tone < 0) {
        g_string_assign(phrase, "excessive");
    }
}

/* Whether people want the thing itself, as they do comfort and do not price. */
static bool is_a_virtue(const char *topic)
{
    return g_strcmp0(dictionary_need(topic), topic) == 0;
}

void phrase_feature(const Judgement *judgement, GString *phrase)
{
    g_string_truncate(phrase, 0);
    const char *implied = part_named(judgement) ? NULL : judgement->implied;
    const Word *adjective = judgement_adjective(judgement);
    /* "Tastes great" is "great taste", but "it is noisy" is no "noisy noise". */
    if (implied && (!adjective || adjective->meaning.topic || adjective[-1].meaning.tone != 0)) {
        if (judgement->tone < 0 && is_a_virtue(implied))
            g_string_printf(phrase, "lack of %s", implied);
        return;
    }
    if (implied == WHOLE_ITEM && !(adjective && word_has(adjective, GENERIC)))
        return;

    spell_quality(judgement, phrase);
    const Word *head = part_named(judgement);
    if (head && word_is(head, VERB))
        implied = head->meaning.topic;
    if (phrase->len && implied)
        g_string_append_printf(phrase, " %s", implied);
    else if (phrase->len)
        spell_noun(judgement, phrase);
}

/* Needs */

/* Of a phrase that ends in its noun. */
static bool takes_article(const Judgement *judgement, const char *phrase)
{
    const char *last = strrchr(phrase, ' ') + 1;
    const Meaning *meaning = text_meaning(last);
    const Word *head = judgement->noun.first ? judgement->noun.end - 1 : NULL;
    uint32_t flags = head && word_equals(head, last) ? head->meaning.traits
                     : meaning                       ? meaning->traits
                                                     : 0;
    return !(flags & (PLURAL | MASS | GERUND)) && !g_str_has_suffix(last, "ing");
}

/* Praise in the reviewer's own words says what they wanted. */
static bool states_a_need(const Judgement *judgement)
{
    const Word *adjective = judgement_adjective(judgement);
    return adjective && judgement->tone > 0 && adjective->meaning.tone >= 1 &&
           !word_has(adjective, GENERIC) && !opinion_has(judgement, NEGATES);
}

void phrase_need(const Judgement *judgement, GString *phrase)
{
    g_string_truncate(phrase, 0);
    if (states_a_need(judgement))
        phrase_feature(judgement, phrase);
    if (!phrase->len) {
        phrase_topic(judgement, phrase);
        const char *listed = dictionary_need(phrase->str);
        const Word *head = judgement->implied ? NULL : judgement->noun.end - 1;
        if (listed) {
            g_string_assign(phrase, listed);
            return;
        }
        if (head && head->meaning.toned & NOUN) { /* Nobody wants "good wit" or "good bugs". */
            g_string_prepend(phrase, head->meaning.tone < 0 ? "freedom from " : "");
            return;
        }
        g_string_prepend(phrase, "good ");
    }
    const char *article = text_article(phrase->str);
    if (takes_article(judgement, phrase->str))
        g_string_prepend(g_string_prepend_c(phrase, ' '), article);
}
