#include "aspects/traits/syntax.h"

#include "aspects/traits/cues.h"
#include "text/tags.h"

/* No search looks further, so the time is linear whatever the text. */
enum { REACH = 6 };

bool word_is_possessive(const Word *word)
{
    return word_can_be(word, COPULA) && word_can_be(word, DETERMINER);
}

bool word_is_proper(const Word *word)
{
    return word->capital && word_is(word, NOUN | ADJECTIVE | VERB) && !word_is(word - 1, STOP);
}

bool word_is_nominal(const Word *word)
{
    /* The ending of "Beijing" makes it look like a verb. */
    return word_is(word, NOUN) ||
           (word_is_proper(word) && (word_is_proper(word - 1) || word_is(word - 1, PREPOSITION)));
}

/* The determiner of the noun phrase, or else the word before it. */
static const Word *before_modifiers(const Word *head)
{
    const Word *word = head - 1;
    while (head - word < REACH && !word_is(word, DETERMINER) &&
           (word_is_proper(word) || (word->in_phrase && !word_is_head(word))))
        word--;
    return word_can_be(word, COPULA) && word_is_proper(word - 1) ? before_modifiers(word - 1)
                                                                 : word;
}

/* "Thirty minutes", or "a taxi ride"; but not "a short ride". */
static bool is_far(const Word *towards)
{
    bool far = false;
    for (const Word *word = towards - 1;
         towards - word < REACH && !word_is(word, STOP | COMMA | CONJUNCTION | COPULA); word--) {
        if (word_equals(word, "short"))
            return false;
        far |= word_is_cue(word, CUE_FAR);
    }
    return far;
}

/* "Near", "right on", or "a short walk from". */
static bool introduces_place(const Word *word)
{
    if (word_is_cue(word, CUE_NEAR))
        return true;
    if (word_equals(word, "on") || word_equals(word, "off"))
        return word_is_cue(word - 1, CUE_SITED);
    if (!word_is_cue(word, CUE_TOWARDS))
        return word_equals(word, "of") && word_is_cue(word - 1, CUE_RANGE);
    return word_is_cue(word_equals(word - 1, "away") ? word - 2 : word - 1, CUE_DISTANCE) &&
           !is_far(word);
}

/* "It is a", "for a", or "A" that starts a sentence; but not "there is a". */
static bool introduces_kind(const Word *word)
{
    if (word_is(word, COPULA))
        return !word_equals(word - 1, "there");
    return word_is(word, STOP) || word_is_cue(word, CUE_AS);
}

static bool introduces_lack(const Word *word)
{
    return word_is_cue(word, CUE_HAVE) && word_has(word - 1, NEGATES);
}

/* In "a near black body", the word before the adjective is one of degree. */
static bool is_degree(const Word *governor)
{
    return word_equals(governor, "near") && word_can_be(governor + 1, ADJECTIVE) &&
           !governor[1].capital;
}

static const Word *governor_of(const Word *head)
{
    const Word *opener = before_modifiers(head);
    return word_is(opener, DETERMINER) ? opener - 1 : opener;
}

/* In "close to the zoo, Old Town and the beach", all three are near. */
static bool is_near(const Word *head)
{
    const Word *governor = governor_of(head);
    bool listed = !word_is(head + 1, COPULA | VERB | AUXILIARY);
    for (int items = 1; listed && items < 4 && word_is(governor, COMMA | CONJUNCTION); items++) {
        const Word *earlier = governor - 1 - word_is(governor - 1, COMMA);
        if (!word_is_nominal(earlier) ||
            !(word_is_proper(head) || word_is_cue(before_modifiers(head), CUE_THE)))
            return false;
        governor = governor_of(earlier);
    }
    return introduces_place(governor) && !is_degree(governor);
}

/* "Notes of vanilla, ripe figs and oak", "the aroma is vanilla and oak". */
static bool is_tasted(const Word *head)
{
    if (word_is_cue(head, CUE_SENSE))
        return false;
    const Word *word = head;
    while (head - word < 2 * REACH && word_is(word, NOUN | ADJECTIVE | COMMA | CONJUNCTION) &&
           !word_is_cue(word, CUE_SENSE))
        word--;
    if (word_is_cue(word, CUE_SENSE))
        return word_is(word, DETERMINER) || word_is(word + 1, COMMA);
    return (word_is(word, COPULA) || word_equals(word, "of") || word_equals(word, "has")) &&
           word_is_cue(word - 1, CUE_SENSE);
}

/* What the reviewer has is no part of the item. */
static bool introduces_part(const Word *word)
{
    if (word_is(word, STOP))
        return false;
    const Word *before = word_before(word);
    if (word_equals(word, "with"))
        return word_equals(before, "comes") || word_equals(before, "came");

    return word_is_cue(word, CUE_INCLUDES) &&
           (word_is(before, NOUN) || word_has(before, REFERS | DEMONSTRATIVE));
}

unsigned usages_of_noun(const Word *head)
{
    const Word *opener = before_modifiers(head);
    const Word *governor = governor_of(head);
    bool indefinite = word_has(opener, INDEFINITE);
    bool kind = word_has(opener, DEMONSTRATIVE) ||
                (indefinite && !word_equals(head + 1, "of") &&
                 introduces_kind(word_is(governor, ADVERB) ? word_before(governor) : governor));
    bool lacked = word_is(opener, DETERMINER | PREPOSITION) && word_has(opener, NEGATES);
    return USED(USAGE_NOUN) | word_has(head, PLURAL) << USAGE_PLURAL |
           word_is_cue(opener, CUE_THE) << USAGE_DEFINITE | indefinite << USAGE_INDEFINITE |
           (kind && !word_has(head, LINKING)) << USAGE_KIND |
           word_has(opener, DEMONSTRATIVE) << USAGE_POINTED_AT |
           word_is_cue(opener, CUE_MY) << USAGE_OWNED |
           (lacked || word_has(governor, LACKS) || introduces_lack(governor)) << USAGE_LACKED |
           is_near(head) << USAGE_PLACE |
           (word_equals(opener, "in") && !word_equals(head + 1, "'s")) << USAGE_LOCATED |
           is_tasted(head) << USAGE_TASTED |
           ((indefinite || governor == opener) && introduces_part(governor)) << USAGE_INCLUDED;
}

/* "Thanks to", "courtesy of" or "shared by" a word that no list knows, as a user's name is. */
static bool is_credited(const Word *word)
{
    const Word *before = word - 1;
    if (word->meaning.classes || !word_is(before, PREPOSITION | FILLER) || word_is(word + 1, NOUN))
        return false;
    return word_has(before, TITLE) || word_is_cue(before, CUE_CREDIT) ||
           word_is_cue(before - 1, CUE_CREDIT);
}

static bool is_persons_name(const Word *word)
{
    if (word_has(word, NAME))
        return word->capital || !word_can_be(word, NOUN);
    if (!word->capital)
        return is_credited(word);
    return word_has(word - 1, NAME | TITLE) || is_credited(word) ||
           (word_is_possessive(word + 1) && !word_can_be(word, ~NOUN));
}

unsigned usages_of_spelling(const Word *first, const Word *last)
{
    bool capital = false, proper = false, person = false;
    for (const Word *word = first; word <= last; word++) {
        capital |= word->capital;
        proper |= word_is_proper(word);
        person |= is_persons_name(word);
    }
    return proper << USAGE_CAPITAL | !capital << USAGE_LOWER | person << USAGE_PERSON;
}

bool adjective_is_negated(const Word *adjective)
{
    for (const Word *word = adjective - 1; adjective - word < REACH; word--) {
        if (word_has(word, NEGATES | WISHES | CONDITIONAL))
            return true;
        if (!word_is(word, ADVERB | COPULA | DETERMINER) && !word_has(word, LINKING))
            return false;
    }
    return false;
}

/* The word before a list of adjectives, such as "clean, very quiet and spacious". */
static const Word *before_adjectives(const Word *adjective)
{
    const Word *word = adjective - 1;
    while (adjective - word < REACH &&
           (word_is(word, ADVERB | ADJECTIVE) ||
            (word_is(word, COMMA | CONJUNCTION) && word_is(word - 1, ADJECTIVE | COMMA))))
        word--;
    return word;
}

const Word *adjective_subject(const Word *adjective)
{
    const Word *link = before_adjectives(adjective);
    if (adjective->in_phrase || !word_is_link(link) || word_has(link, NEGATES | WISHES))
        return NULL;
    const Word *subject = word_before(link);

    /* In "the view from the room was stunning", the room was not. */
    return word_is_head(subject) && !word_is(phrase_start(subject) - 1, PREPOSITION) ? subject
                                                                                     : NULL;
}

static bool stands_for_item(const Word *head)
{
    return word_has(head, ITEM | LINKING) || usages_of_noun(head) & USED(USAGE_KIND);
}

bool adjective_describes_item(const Word *adjective)
{
    if (adjective->in_phrase)
        return stands_for_item(adjective + adjective->to_head);
    const Word *link = before_adjectives(adjective);
    if (!word_is_link(link))
        return word_is(link, STOP | COMMA | CONJUNCTION | BOUNDARY);
    const Word *subject = word_before(link);
    if (word_is_head(subject))
        return stands_for_item(subject) && !word_is(phrase_start(subject) - 1, PREPOSITION);
    return !word_has(subject, SPEAKER | RELATIVE) && !word_is(subject, CONJUNCTION | BOUNDARY);
}
