#include "extract/builtin/judgement.h"

#include "text/tags.h"

#include <math.h>

enum { QUOTE_REACH = 7, CLAUSE_EDGE = STOP | COMMA | BOUNDARY | CONJUNCTION };

const char WHOLE_ITEM[] = "experience";

/* The words that overlap the span. */
/* Topics */

/* Within a target the tagger knows better than the rules, which take "the pour" for a verb. */
static bool can_name(const Word *word)
{
    bool noun = word_is(word, NOUN) || word_can_be(word, NOUN) || !word->meaning.classes ||
                (word_has(word, GERUND) && word_is(word - 1, DETERMINER | ADJECTIVE));
    return noun && !word_has(word, NAME) && !word_is(word, CLAUSE_EDGE | DETERMINER | NUMBER);
}

/* The last noun before a preposition: "view from the roof". But "size of the screen" goes on. */
static const Word *head_of(WordRange target)
{
    const Word *head = NULL;
    for (const Word *word = target.first; word < target.end; word++) {
        bool empty = !head || word_has(head, ATTRIBUTE | VAGUE);
        if (word_is(word, PREPOSITION | CLAUSE_EDGE) && !empty)
            break;
        if (can_name(word))
            head = word;
    }
    return head;
}

/* "Room service" and "front desk" are one name, while "the hotel staff" are the staff. */
static bool is_compound(const Word *modifier)
{
    if (word_has(modifier, NAME | VAGUE | ITEM) || word_is_toned(modifier))
        return false;
    return word_is(modifier, ADJECTIVE) ? word_has(modifier, LIMITING) : can_name(modifier);
}

static WordRange noun_of(WordRange target)
{
    const Word *head = head_of(target);
    if (!head)
        return (WordRange){0};
    bool compound = head > target.first && is_compound(head - 1);
    if (word_has(head, VAGUE) && !(compound && word_is(head - 1, NOUN))) /* "Battery life" stays. */
        return (WordRange){0};
    return (WordRange){head - compound, head + 1};
}

static const Word *first_with_topic(WordRange range)
{
    for (const Word *word = range.first; word < range.end; word++)
        if (word->meaning.topic)
            return word;
    return NULL;
}

static const char *implied_topic(WordRange target, WordRange noun, WordRange opinion)
{
    const Word *said = first_with_topic(opinion);
    if (!noun.first) {
        said = said ? said : first_with_topic(target);
        return said ? said->meaning.topic : WHOLE_ITEM;
    }
    /* "A clean room" is about cleanliness, but "a clean sound" is about the sound. */
    const Word *head = noun.end - 1;
    bool alone = head == noun.first;
    if (said && ((alone && word_has(head, ITEM)) ||
                 (word_has(said, INSISTENT) && !word_has(head, LINKING))))
        return said->meaning.topic;
    /* "Street noise" is noise, and a rate is a price; but a "frame rate" is not. */
    bool named = !word_can_be(head, ADJECTIVE) && (alone || word_has(head, INSISTENT));
    return named ? head->meaning.topic : NULL;
}

/* Tones */

/* 1 for "good" and for any word in no list, more for "superb", less for "decent". */
static float strength_of(WordRange opinion, float polarity)
{
    float listed = 0, degree = 1;
    for (const Word *word = opinion.first; word < opinion.end; word++) {
        if (word_is_toned(word) && (word_has(word, GENERIC) || fabsf(word->meaning.tone) > 1))
            listed = MAX(listed, word->meaning.tone * copysignf(1, polarity));
        if (word_is(word - 1, ADVERB) && word_has(word - 1, STRENGTHENS | SOFTENS))
            degree = word_has(word - 1, STRENGTHENS) ? 1.3f : 0.7f;
    }
    return degree * (listed > 0 ? listed : 1);
}

/* The tagger takes some plain descriptions for complaints: "it had just been refitted". On real
 * reviews, one with no word of fault in its clause goes with about half the fall in the rating, and
 * one with only words of praise with hardly any. */
static float complaint_credence(const Words *words, const Triplet *triplet)
{
    Span quote = quote_around(words, span_union(triplet->target, triplet->opinion));
    WordRange clause = words_in(words, quote);
    bool praises = false;
    for (const Word *word = clause.first; word < clause.end; word++) {
        if (word->meaning.tone < 0 || word_has(word, NEGATES | LACKS | WISHES | EXCESS))
            return 1;
        praises |= word->meaning.tone > 0;
    }
    return praises ? 0.2f : 0.5f;
}

Judgement judgement_of(const Words *words, const Triplet *triplet)
{
    WordRange target = words_in(words, triplet->target);
    WordRange opinion = words_in(words, triplet->opinion), noun = noun_of(target);
    float credence = triplet->polarity < 0 ? complaint_credence(words, triplet) : 1;
    float tone = tanhf(triplet->polarity * credence * strength_of(opinion, triplet->polarity));
    return (Judgement){words, *triplet, opinion, noun, implied_topic(target, noun, opinion), tone};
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

/* "Should be thick" */
static bool is_wished(const Word *word)
{
    const Word *before = word_before(word);
    return word_has(word, WISHES) || word_has(before, WISHES) ||
           (word_is(before, COPULA) && word_has(word_before(before), WISHES));
}

const Word *judgement_adjective(const Judgement *judgement)
{
    for (const Word *word = judgement->opinion.first; word < judgement->opinion.end; word++) {
        if (is_wished(word))
            return NULL;
        if (word_is(word, ADVERB | COPULA | DETERMINER) ||
            (word_is(word, VERB) && word_has(word, LINKING)))
            continue;
        if (word_has(word, LIMITING) && !word_is_toned(word)) /* "Extra mellow" */
            continue;
        bool of_another_noun = word->in_phrase && word + word->to_head + 1 != judgement->noun.end &&
                               !(word + word->to_head)->meaning.topic;
        bool participle = word_has(word, PARTICIPLE) && word_is(word - 1, ADVERB) &&
                          word_is_toned(word - 1); /* "Poorly lit" */
        return (is_attributive(word) || participle) && !of_another_noun ? word : NULL;
    }
    return NULL;
}

/* Quotes */

static bool is_clause_edge(const Word *word)
{
    return word_is(word, CLAUSE_EDGE) && !word->in_phrase;
}

Span quote_around(const Words *words, Span span)
{
    WordRange core = words_in(words, span);
    if (core.first == core.end)
        return span;
    const Word *first = core.first, *last = core.end - 1;
    while (!is_clause_edge(first - 1) && core.first - first < QUOTE_REACH)
        first--;
    while (!is_clause_edge(last + 1) && last + 1 - core.end < QUOTE_REACH)
        last++;

    /* Half a clause reads worse than none of it. */
    if (!is_clause_edge(first - 1))
        first = core.first->in_phrase ? phrase_start(core.first) : core.first;
    if (!is_clause_edge(last + 1))
        last = core.end - 1 + core.end[-1].to_head;
    return (Span){MIN(first->start, span.start), MAX(last->end, span.end)};
}
