#include "extract/builtin/mention_phrases.h"

#include "text/english.h"

static void spell_noun(const Words *words, const Word *head, GString *phrase)
{
    if (head[-1].compound)
        words_spell(words, head - 1, phrase);
    words_spell(words, head, phrase);
}

void wording_topic(const Words *words, const Judgement *judgement, GString *phrase)
{
    g_string_assign(phrase, judgement->implied ? judgement->implied : "");
    if (!judgement->implied)
        spell_noun(words, judgement->noun, phrase);
}

/* What is "hard to miss", or "lasts long", is not hard or long. */
static bool is_attributive(const Word *word)
{
    const Word *before = word_before(word);
    if (!word->in_phrase &&
        (word_equals(word + 1, "to") || (word_is(before, VERB) && !word_has(before, LINKING))))
        return false;
    return word_is(word, ADJECTIVE) && word_can_be(word, ADJECTIVE | VERB) &&
           !word_has(word, PREDICATIVE | COMPARATIVE);
}

/* "Not helpful" is "unhelpful", where there is such a word. */
static void spell_opposite(const Words *words, const Word *word, GString *phrase)
{
    static const char *const prefixes[] = {"un", "in", "im"};
    for (size_t p = 0; p < G_N_ELEMENTS(prefixes); p++) {
        g_string_truncate(phrase, 0);
        words_spell(words, word, phrase);
        g_string_prepend(phrase, prefixes[p]);
        const Meaning *opposite = dictionary_find(dictionary_key(phrase->str, phrase->len));
        if (opposite && opposite->tone * word->meaning.tone < 0 &&
            !(opposite->traits & PREDICATIVE))
            return;
    }
    g_string_truncate(phrase, 0);
}

/* "No natural light" is not "unnatural light". */
static bool is_of_nothing(const Word *adjective)
{
    return word_is(adjective - 1, DETERMINER | PREPOSITION) && word_has(adjective - 1, NEGATES);
}

/* The words before the noun that carry the tone, if the review has any. */
static void spell_quality(const Words *words, const Judgement *judgement, GString *phrase)
{
    const Opinion *voice = judgement->voice;
    const Word *word = voice->word;
    const char *absence = judgement->tone > 0 ? "absence of" : "lack of";
    if (voice->stance == STANCE_MISSING) {
        g_string_assign(phrase, absence);
    } else if (voice->stance == STANCE_EXCESSIVE && word_is(word, NOUN)) {
        g_string_assign(phrase, "excessive");
    } else if (word_is(word, ADVERB) && word_has(word + 1, PARTICIPLE) &&
               voice->stance == STANCE_PLAIN) {
        words_spell(words, word, phrase);
        words_spell(words, word + 1, phrase);
    } else if (is_attributive(word) && voice->stance == STANCE_DENIED && is_of_nothing(word)) {
        g_string_assign(phrase, absence);
        words_spell(words, word, phrase);
    } else if (is_attributive(word) && voice->stance == STANCE_DENIED) {
        spell_opposite(words, word, phrase);
    } else if (is_attributive(word) && voice->stance != STANCE_WISHED) {
        if (voice->stance == STANCE_EXCESSIVE && word->meaning.tone >= 0)
            g_string_assign(phrase, "overly");
        words_spell(words, word, phrase);
    }
}

/* Whether people want the thing itself, as they do comfort and do not price. */
static bool is_a_virtue(const char *topic)
{
    return g_strcmp0(dictionary_need(topic), topic) == 0;
}

void wording_feature(const Words *words, const Judgement *judgement, GString *phrase)
{
    g_string_truncate(phrase, 0);
    const Opinion *voice = judgement->voice;
    const Word *noun = judgement->noun;
    bool own_name = !noun || !word_is_part(noun);
    /* "Tastes great" is "great taste", but "it is noisy" is no "noisy noise". */
    if (!voice || (own_name && judgement->implied && voice->word->meaning.topic)) {
        if (voice && judgement->tone < 0 && is_a_virtue(judgement->implied))
            g_string_printf(phrase, "lack of %s", judgement->implied);
        return;
    }
    if (own_name && judgement->implied && word_is(voice->word, ADVERB))
        return;

    spell_quality(words, judgement, phrase);
    if (phrase->len && own_name && judgement->implied)
        g_string_append_printf(phrase, " %s", judgement->implied);
    else if (phrase->len)
        spell_noun(words, noun, phrase);
}

static bool takes_article(const Judgement *judgement)
{
    if (judgement->noun && word_is_part(judgement->noun))
        return !word_has(judgement->noun, PLURAL | MASS | GERUND);
    const char *topic = judgement->implied;
    const Meaning *meaning = topic ? dictionary_find(dictionary_key(topic, strlen(topic))) : NULL;
    return topic ? !strchr(topic, ' ') && !g_str_has_suffix(topic, "ing") &&
                       !(meaning && meaning->traits & MASS)
                 : !word_has(judgement->noun, PLURAL);
}

/* Praise in the reviewer's own words says what they wanted. */
static bool states_a_need(const Judgement *judgement)
{
    const Opinion *voice = judgement->voice;
    return voice && judgement->tone > 0 && voice->stance == STANCE_PLAIN &&
           voice->word->meaning.tone >= 1 && !word_has(voice->word, GENERIC);
}

void wording_need(const Words *words, const Judgement *judgement, GString *phrase)
{
    g_string_truncate(phrase, 0);
    if (states_a_need(judgement))
        wording_feature(words, judgement, phrase);
    Judgement plain = *judgement;
    if (!phrase->len) {
        wording_topic(words, judgement, phrase);
        const char *listed = dictionary_need(phrase->str);
        if (listed) {
            g_string_assign(phrase, listed);
            return;
        }
        const Word *noun = judgement->implied ? NULL : judgement->noun;
        if (noun && noun->meaning.toned & NOUN) { /* Nobody wants "good wit" or "good bugs". */
            g_string_prepend(phrase, noun->meaning.tone < 0 ? "freedom from " : "");
            return;
        }
        g_string_prepend(phrase, "good ");
        plain.noun = noun;
    }
    const char *article = text_article(phrase->str);
    if (takes_article(&plain))
        g_string_prepend(g_string_prepend_c(phrase, ' '), article);
}
