#include "extract/builtin/stance.h"

enum { NEGATION_REACH = 7 };

static bool is_comparative(const Word *word)
{
    return word_has(word, COMPARATIVE) || word_has(word - 1, COMPARATIVE);
}

/* "A better option", "more expensive brands". */
static bool is_of_a_rival(const Word *word)
{
    if (!word->in_phrase || !word_is(word, ADJECTIVE) || !is_comparative(word))
        return false;
    const Word *start = phrase_start(word + word->to_head);
    return word_has(start, INDEFINITE | NEGATES) || word_equals(word - 1, "more");
}

/* "Couldn't be friendlier", "no better spot" and "can't praise it enough" are praise. */
static bool is_litotes(const Clause *clause, const Word *negation, const Word *word)
{
    if (is_of_a_rival(word))
        return true;
    return word_has(negation, ABILITY) &&
           (is_comparative(word) || word_equals(clause->last, "enough") ||
            word_has(clause->last, COMPARATIVE));
}

static const Word *negation_of(const Clause *clause, const Word *word)
{
    for (const Word *at = word - 1; at >= clause->first && word - at <= NEGATION_REACH; at--) {
        if (word_has(at, NEGATES))
            return at;
        if (word_equals(at, "how")) /* "I can't believe how good". */
            return NULL;
        /* "No lift in the lovely building": it ends with its own noun phrase. */
        if (word_is(at, PREPOSITION) && word_is(at - 1, NOUN | ADJECTIVE) && word->in_phrase)
            return NULL;
    }
    return NULL;
}

static Stance mood_at(const Clause *clause, const Word *word, Stance mood)
{
    for (const Word *at = clause->first; at < word; at++) {
        if (word_has(at, CONDITIONAL))
            return STANCE_SUPPOSED;
        if (word_has(at, WISHES))
            mood = word_has(clause->first, SPEAKER) && word_equals(at, "should") ? STANCE_SUPPOSED
                                                                                 : STANCE_WISHED;
    }
    return mood;
}

/* What the determiner of a head noun, or the word before its phrase, does to it. */
static bool is_governed_by(const Word *head, WordFlag trait)
{
    const Word *start = phrase_start(head);
    return word_has(start, trait) || (word_has(start - 1, trait) && !word_is(start - 1, ADVERB));
}

/* "There is no lift", "it has no lift". A bare "no" is as often a relief: "no fading". */
static bool is_said_absent(const Clause *clause, const Word *start)
{
    const Word *verb = word_before(start);
    bool exists = word_is(verb, COPULA)
                      ? word_equals(clause->subject ? clause->subject : verb, "there")
                      : word_is(verb, VERB) && word_can_be(verb, AUXILIARY);
    return exists && word_equals(start, "no");
}

static bool is_missing(const Clause *clause, const Word *head)
{
    const Word *start = phrase_start(head);
    if (start < head && !word_has(head - 1, LIMITING) && word_is_toned(head - 1))
        return false; /* The word before it is denied instead. */
    bool not_had = start - 2 >= clause->first && word_has(start - 2, NEGATES) &&
                   word_can_be(start - 1, AUXILIARY) && word_is(start - 1, VERB);
    bool lessened =
        head->meaning.tone < 0 && word_is(start - 1, VERB) && word_has(start - 1, SOFTENS);
    return not_had || lessened || is_said_absent(clause, start) || is_governed_by(head, LACKS);
}

Stance stance_of(const Clause *clause, const Word *word, Stance mood)
{
    mood = mood_at(clause, word, mood);
    if (mood == STANCE_SUPPOSED || mood == STANCE_WISHED)
        return mood;
    if (word_is_head(word) && !word_has(word, VAGUE) && is_missing(clause, word))
        return STANCE_MISSING;

    const Word *negation = negation_of(clause, word);
    if (negation)
        return is_litotes(clause, negation, word) ? STANCE_PLAIN : STANCE_DENIED;
    if (is_of_a_rival(word) ||
        (word->in_phrase && word_is(word, ADJECTIVE) && word_equals(word_before(word), "other")))
        return STANCE_SUPPOSED;
    if (word_is_head(word) ? word_is(phrase_start(word), DETERMINER) && is_governed_by(word, EXCESS)
                           : word_has(word - 1, EXCESS) && word_is(word, ADJECTIVE | ADVERB))
        return STANCE_EXCESSIVE;
    return mood;
}

Stance stance_inherited(const Clause *clause, const Clause *before, Stance mood)
{
    if (clause->joint == JOINT_CONDITION)
        return STANCE_SUPPOSED;
    const Word *joint = clause->first - 1;
    if (word_is(joint, CONJUNCTION) && word_has(joint, NEGATES))
        return STANCE_DENIED;

    bool listed = clause->joint == JOINT_AND && !clause->verb;
    if (!before || (clause->joint != JOINT_EMBEDDED && !listed))
        return STANCE_PLAIN;
    mood = mood_at(before, before->last + 1, mood == STANCE_DENIED ? STANCE_PLAIN : mood);
    /* "Not clean or quiet", and "I don't think it is clean". */
    bool carries = listed ? word_equals(joint, "or")
                          : word_has(before->first, SPEAKER) && word_is(before->last, VERB) &&
                                !word_equals(before->last, "believe");
    return mood == STANCE_PLAIN && carries && negation_of(before, before->last) ? STANCE_DENIED
                                                                                : mood;
}

float stance_strength(const Word *word)
{
    if (word_has(word - 1, STRENGTHENS))
        return 1.4f;
    return word_has(word - 1, SOFTENS) ? 0.75f : 1;
}

float stance_tone(Stance stance, float tone)
{
    switch (stance) {
    case STANCE_PLAIN:
        return tone;
    case STANCE_DENIED: /* "Not great" is a complaint, but "not bad" is faint praise. */
        return tone > 0 ? -MIN(1.3f * tone, 1) : MIN(-tone, 0.5f);
    case STANCE_WISHED:
        return tone > 0 ? -MIN(tone, 0.7f) : 0;
    case STANCE_EXCESSIVE:
        return -1;
    case STANCE_MISSING: /* A faint learned tone does not make "no room service" a relief. */
        return tone <= -0.5f ? 0.8f : -0.6f;
    default:
        return 0;
    }
}
