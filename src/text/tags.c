/* One pass from left to right: a word's class follows from what it can be, what the words before
 * it turned out to be, and what those after it can be. No rule looks further than REACH, so the
 * time is linear whatever the text. */
#include "text/tags.h"

enum { REACH = 4, LONGEST_PHRASE = 12, OPEN = ADJECTIVE | VERB | NOUN };

static bool is_adverb(const Word *word)
{
    return word->class ? word->class == ADVERB : word->meaning.classes == ADVERB;
}

const Word *word_before(const Word *word)
{
    const Word *before = word - 1;
    while (is_adverb(before) && word - before < REACH)
        before--;
    return before;
}

const Word *word_after(const Word *word)
{
    const Word *after = word + 1;
    while (is_adverb(after) && after - word < REACH)
        after++;
    return after;
}

static bool is_unlisted(const Word *word)
{
    return !word->meaning.classes;
}

static bool can_be_noun(const Word *word)
{
    return is_unlisted(word) || (word_can_be(word, NOUN) && !word_can_be(word, ADVERB | PRONOUN));
}

static bool can_describe(const Word *word)
{
    return word_can_be(word, ADJECTIVE) || word_has(word, PARTICIPLE | GERUND);
}

static bool is_surely_a_verb(const Word *word)
{
    return word_can_be(word, COPULA | AUXILIARY) ||
           (word->meaning.classes == VERB && !word_has(word, PARTICIPLE | GERUND));
}

static bool can_continue_phrase(const Word *word)
{
    return can_be_noun(word) || word_can_be(word, ADJECTIVE | NUMBER);
}

static bool starts_sentence(const Word *word)
{
    return word_is(word_before(word), STOP | COMMA | BOUNDARY | FILLER);
}

/* Whether a clause that starts "The mic picks" would otherwise have no verb. */
static bool is_only_verb(const Word *word)
{
    const Word *start = word - 1;
    while (word_is(start, NOUN | ADJECTIVE) && word - start < REACH)
        start--;
    if (!word_is(start, DETERMINER) || word_has(start, INDEFINITE) ||
        !word_is(start - 1, STOP | COMMA | BOUNDARY | CONJUNCTION))
        return false;
    for (const Word *at = word + 1; at - word < 2 * REACH && !word_can_be(at, STOP | BOUNDARY);
         at++)
        if (is_surely_a_verb(at))
            return false;
    return word_can_be(word + 1, ADVERB | PREPOSITION | ADJECTIVE | PRONOUN | NUMBER);
}

/* "The shower leaks" against "the ocean views". */
static bool is_verb_after_noun(const Word *word, const Word *subject)
{
    const Word *next = word + 1;
    if (word_has(word, PLURAL) == word_has(subject, PLURAL) || is_surely_a_verb(word_after(word)))
        return false;
    if (is_only_verb(word) ||
        (word_can_be(next, DETERMINER) && !word_can_be(next, BOUNDARY | COPULA)))
        return true;
    return word->meaning.toned & VERB ||
           (!is_unlisted(word) &&
            (word_can_be(next, ADJECTIVE | ADVERB) || word_equals(next, "like")));
}

/* "Sounds great" against "Sound is great". */
static bool is_verb_without_subject(const Word *word)
{
    const Word *next = word + 1;
    if (!word_can_be(word, VERB) || is_surely_a_verb(word_after(word)))
        return false;
    return word_can_be(next, DETERMINER | PRONOUN) ||
           (word_has(word, PLURAL) &&
            (word_can_be(next, ADJECTIVE | ADVERB) || word_equals(next, "like")));
}

static Class class_inside_phrase(const Word *word)
{
    bool more = can_continue_phrase(word + 1) || word_can_be(word + 1, COMMA | CONJUNCTION);
    if (word_can_be(word, ADJECTIVE))
        return can_be_noun(word) && !can_continue_phrase(word + 1) ? NOUN : ADJECTIVE;
    if (word_has(word, PARTICIPLE) && !word_can_be(word, NOUN))
        return more || word_is(word - 1, DETERMINER) ? ADJECTIVE : VERB;
    if (word_has(word, GERUND) && !word_can_be(word, NOUN) && can_continue_phrase(word + 1))
        return ADJECTIVE;
    return is_surely_a_verb(word) && word_has(word, PLURAL) && !word_is(word - 1, DETERMINER)
               ? VERB
               : NOUN;
}

static Class class_after_link(const Word *word)
{
    if (word_can_be(word, ADJECTIVE))
        return ADJECTIVE;
    if (word_has(word, PARTICIPLE | GERUND))
        return VERB;
    return is_unlisted(word) && !word_has(word, PLURAL | NAME) ? ADJECTIVE : NOUN;
}

static Class likeliest_class(const Word *word)
{
    if (word_can_be(word, ADJECTIVE))
        return ADJECTIVE;
    return can_be_noun(word) || !word_can_be(word, VERB) ? NOUN : VERB;
}

static Class open_class(const Word *word)
{
    const Word *before = word_before(word);
    bool verb = word_can_be(word, VERB);
    bool graded = word_is(word - 1, ADVERB) && word_has(word - 1, STRENGTHENS | SOFTENS | EXCESS);
    if (verb && (word_is(before, AUXILIARY) || word_has(before, SPEAKER | REFERS | RELATIVE)) &&
        !word_is(before, DETERMINER))
        return VERB;
    if (word_equals(before, "to") && (verb || word_can_be(word + 1, DETERMINER | PRONOUN)))
        return word_can_be(word, NOUN) && !word_can_be(word + 1, DETERMINER) ? NOUN : VERB;
    if (word_has(before, SPEAKER) || (word_is(before, AUXILIARY) && word_has(before, WISHES)))
        return word_can_be(word, ADJECTIVE) ? ADJECTIVE : VERB; /* "Could use better lighting". */
    if (word_is(before, AUXILIARY))
        return VERB;
    if (word_is(before, COPULA))
        return class_after_link(word);
    if (graded && is_unlisted(word) && !word_has(word - 1, SOFTENS))
        return ADJECTIVE;
    if (word_is(before, DETERMINER | NUMBER) || word_is(word - 1, ADJECTIVE) ||
        (word_is(before, PREPOSITION) && !word_has(word, GERUND)))
        return class_inside_phrase(word);
    if (word_is(before, NOUN) && (verb || is_unlisted(word)) && can_be_noun(word))
        return is_verb_after_noun(word, before) ? VERB : NOUN;
    if (word_has(word, GERUND) && is_surely_a_verb(word + 1))
        return NOUN;
    if (starts_sentence(word) || word_is(before, CONJUNCTION)) {
        if (is_verb_without_subject(word))
            return VERB;
        if (word_can_be(word, ADJECTIVE) && can_be_noun(word) && is_surely_a_verb(word + 1))
            return NOUN;
    }
    return likeliest_class(word);
}

/* "that", "this", "all", "'s". */
static Class class_of_determiner(const Word *word)
{
    const Word *next = word_after(word);
    if (word_can_be(word, COPULA))
        return word_is(word - 1, NOUN) && can_continue_phrase(word + 1) ? DETERMINER : COPULA;
    if (word_can_be(word, BOUNDARY) && word_is(word - 1, OPEN))
        return BOUNDARY;
    if (word_can_be(word, PRONOUN) && (!can_continue_phrase(next) || is_verb_without_subject(next)))
        return PRONOUN;
    return DETERMINER;
}

/* "pretty", "well", "a bit", "way". */
static bool acts_as_adverb(const Word *word)
{
    if (!word_can_be(word, OPEN))
        return true;
    if (word_has(word, STRENGTHENS | SOFTENS))
        return can_describe(word + 1) || word_can_be(word + 1, ADVERB);
    return !word_is(word - 1, DETERMINER | ADJECTIVE);
}

static Class class_of(const Word *word)
{
    unsigned classes = word->meaning.classes;
    if (classes & DETERMINER)
        return class_of_determiner(word);
    if (classes & AUXILIARY && classes & VERB) {
        const Word *next = word_after(word);
        return word_can_be(next, COPULA) ||
                       (word_has(next, PARTICIPLE) && !word_can_be(next, ADJECTIVE))
                   ? AUXILIARY
                   : VERB;
    }
    if (classes & PREPOSITION && classes & VERB) {
        const Word *before = word_before(word);
        return word_is(before, AUXILIARY) || word_has(before, SPEAKER) ? VERB : PREPOSITION;
    }
    if (word_equals(word, "well") && word_is(word - 1, STOP) && !can_describe(word + 1))
        return FILLER;
    if (classes & (ADVERB - 1))
        return classes & -classes;
    return classes & ADVERB && acts_as_adverb(word) ? ADVERB : open_class(word);
}

/* Whether a list of adjectives goes on past a comma or "and", as in "a clean, quiet room". In "it
 * was clean, friendly staff" and "Very clean, great location" it does not. */
static bool list_goes_on(const Word *start, const Word *mark)
{
    const Word *next = word_after(mark);
    if (word_is(next, CONJUNCTION))
        next = word_after(next);
    if (!word_is(mark - 1, ADJECTIVE | COMMA) || !word_is(next, ADJECTIVE))
        return false;
    if (word_is(start, DETERMINER))
        return true;
    const Word *before = word_before(start);
    return !word_is_link(before) && !word_is(before, NOUN) && !word_has(next, GENERIC);
}

/* The head of the noun phrase that starts here, or NULL if none does. */
static Word *find_head(Word *start)
{
    Word *word = start;
    for (; !word_is(word, NOUN) && word - start < LONGEST_PHRASE; word++) {
        bool modifies = word_is(word, ADJECTIVE | NUMBER) ? !word_has(word, PREDICATIVE)
                        : word_is(word, DETERMINER) ? word == start || word_is(word - 1, DETERMINER)
                        : word_is(word, ADVERB)     ? word_is(word + 1, ADJECTIVE | ADVERB)
                                                    : false;
        if (!modifies &&
            (word == start || !word_is(word, COMMA | CONJUNCTION) || !list_goes_on(start, word)))
            return NULL;
    }
    if (!word_is(word, NOUN))
        return NULL;
    /* A capital starts a name, or the text after a title that has no full stop. */
    while (word_is(word + 1, NOUN) && (word->capital || !word[1].capital) &&
           word - start < LONGEST_PHRASE)
        word++;

    /* "The staff was friendly location was great". */
    bool runs_on = word_is(word_before(start), COPULA) && word_is(start, ADJECTIVE | ADVERB) &&
                   word_is(word + 1, COPULA);
    return runs_on ? NULL : word;
}

void words_tag(Words *words)
{
    for (Word *word = words->first; word < words->end; word++)
        word->class = class_of(word);
    for (Word *word = words->first; word < words->end; word++) {
        Word *head = find_head(word);
        for (; head && word <= head; word++) {
            word->in_phrase = true;
            word->to_head = head - word;
        }
        word -= head != NULL;
    }
}

const Word *phrase_start(const Word *head)
{
    const Word *start = head;
    while (start[-1].in_phrase && !word_is_head(start - 1))
        start--;
    return start;
}
