#include "aspects/traits/explicit.h"

#include "text/tags.h"

enum { NEGATION_REACH = 4 };

/* "Small" and "dry" are as often descriptions as complaints. */
static const float WEAK = 0.5f, STRONG = 1;

/* "Stops the hum" is praise. */
static bool is_denied(const Word *word)
{
    for (const Word *at = word - 1;
         word - at <= NEGATION_REACH && !word_is(at, STOP | COMMA | BOUNDARY); at--)
        if (word_has(at, NEGATES) ||
            (word_is(at, VERB) && word_has(at, SOFTENS) && word->meaning.tone < 0))
            return true;
    return false;
}

static float tone_of_word(const Word *word)
{
    if (word_has(word, EXCESS) && !word_is(word + 1, STOP | COMMA))
        return is_denied(word) ? WEAK : -STRONG;
    if (!word_is_toned(word) || word_has(word - 1, EXCESS) ||
        (word->in_phrase && word_has(word, LIMITING)))
        return word_has(word, LACKS) && !word_is_toned(word + 1) ? -WEAK : 0;
    bool of_burden =
        word_has(word, SCALAR) && word->in_phrase && word_has(word + word->to_head, BURDEN);
    return of_burden != is_denied(word) ? -word->meaning.tone : word->meaning.tone;
}

/** The strongest tone on each side, without its sign: 1 for "good" and for "bad". */
typedef struct {
    float praise, complaint;
} WordTones;

/* With "no noise" as praise and "too big" as a complaint. */
static WordTones tones_of_opinion(Words *words, const char *text, const Mention *mention)
{
    words_read(words, text + mention->start, mention->length);
    words_tag(words);
    Span span = mention->opinion;
    WordRange opinion = words_in(words, (Span){MAX(span.start, mention->start) - mention->start,
                                               MAX(span.end, mention->start) - mention->start});
    WordTones tones = {0};
    for (const Word *word = opinion.first - word_has(opinion.first - 1, EXCESS | LACKS);
         word < opinion.end; word++) {
        float tone = tone_of_word(word);
        tones = (WordTones){MAX(tones.praise, tone), MAX(tones.complaint, -tone)};
    }
    return tones;
}

/* A mention with no spans was not the tagger's, and is taken at its word. */
bool mention_is_explicit(const Review *review, const Mention *mention, double mean, Words *scratch)
{
    if (span_is_empty(mention->opinion))
        return span_is_empty(mention->target);

    WordTones tones = tones_of_opinion(scratch, review->text, mention);
    if (mention->tone > 0)
        return tones.praise >= WEAK && tones.complaint < STRONG;
    bool rates_lower = review->rating <= MIN(3.5, mean);
    return tones.complaint >= (rates_lower ? WEAK : STRONG) && tones.praise < STRONG;
}
