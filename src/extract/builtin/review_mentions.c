#include "extract/builtin/review_mentions.h"

#include "extract/builtin/mention_phrases.h"
#include "text/tags.h"

#include <math.h>

static const float FAINTEST_POLARITY = 0.2f;

typedef struct {
    const Tagger *tagger;
    const char *text;
    Words *words; /* Of the line in hand. */
    GString *phrase;
    Mentions *mentions;
    size_t limit; /* On mentions->count. */
} Reader;

/* What is neutral, only supposed or said of another product says nothing for or against this. */
static bool judges_the_item(const Triplet *triplet)
{
    return (triplet->tag == TAG_PRAISE || triplet->tag == TAG_COMPLAINT) &&
           fabsf(triplet->polarity) >= FAINTEST_POLARITY;
}

static Span judgement_span(const Judgement *judgement)
{
    return span_union(judgement->triplet.target, judgement->triplet.opinion);
}

static bool is_in_sentence_of(const Judgement *earlier, const Judgement *later)
{
    for (const Word *word = earlier->opinion.end; word < later->opinion.first; word++)
        if (word_is(word, STOP))
            return false;
    return true;
}

/* "Friendly and helpful staff" is one mention. */
static bool says_the_same(const Judgement *a, const Judgement *b)
{
    return a->triplet.target.end == b->triplet.target.end && a->triplet.tag == b->triplet.tag &&
           g_strcmp0(a->implied, b->implied) == 0 &&
           (!span_is_empty(a->triplet.target) || is_in_sentence_of(a, b));
}

/* An adjective says it best, and "thin" says more than "bad". */
static int specificity(const Judgement *judgement)
{
    const Word *adjective = judgement_adjective(judgement);
    return !adjective ? 0 : word_has(adjective, GENERIC) ? 1 : 2;
}

static uint32_t phrase_by(PhraseFn *spell, Reader *reader, const Judgement *judgement)
{
    spell(judgement, reader->phrase);
    return reader->phrase->len ? string_table_add(reader->mentions->phrases, reader->phrase->str)
                               : NO_STRING;
}

/* One mention for `count` judgements that say the same, in a line that starts at `offset`. */
static bool add_mention(Reader *reader, const Judgement *same, size_t count, uint32_t offset,
                        fire_error **err)
{
    const Judgement *best = same;
    float tone = 0;
    for (const Judgement *one = same; one < same + count; one++) {
        best = specificity(one) > specificity(best) ? one : best;
        tone = fabsf(one->tone) > fabsf(tone) ? one->tone : tone;
    }
    Span quote = span_moved(quote_around(reader->words, judgement_span(best)), offset);
    Mention mention = {.tone = tone,
                       .start = quote.start,
                       .length = quote.end - quote.start,
                       .user_aspect = NO_ASPECT,
                       .item_aspect = NO_ASPECT,
                       .target = span_moved(best->triplet.target, offset),
                       .opinion = span_moved(best->triplet.opinion, offset)};
    mention.topic = phrase_by(phrase_topic, reader, best);
    mention.need = phrase_by(phrase_need, reader, best);
    mention.feature = phrase_by(phrase_feature, reader, best);
    return mention.topic == NO_STRING || mentions_add(reader->mentions, &mention, err);
}

static bool read_line(Reader *reader, Span line, Tag column, fire_error **err)
{
    const char *text = reader->text + line.start;
    g_autoptr(GArray) triplets = tagger_read(reader->tagger, text, line.end - line.start, column);
    words_read(reader->words, text, line.end - line.start);
    words_tag(reader->words);

    g_autofree Judgement *judgements = g_new(Judgement, triplets->len);
    size_t count = 0;
    for (size_t t = 0; t < triplets->len; t++)
        if (judges_the_item(&g_array_index(triplets, Triplet, t)))
            judgements[count++] = judgement_of(reader->words, &g_array_index(triplets, Triplet, t));

    for (size_t j = 0, end = 0; j < count && reader->mentions->count < reader->limit; j = end) {
        while (end < count && says_the_same(&judgements[j], &judgements[end]))
            end++;
        if (!add_mention(reader, &judgements[j], end - j, line.start, err))
            return false;
    }
    return true;
}

static bool read_section(Reader *reader, Span section, Tag column, fire_error **err)
{
    const char *text = reader->text;
    if (section.end - section.start > MOST_BYTES_READ)
        section.end = g_utf8_prev_char(text + section.start + MOST_BYTES_READ + 1) - text;
    reader->limit = reader->mentions->count + MOST_MENTIONS;

    for (uint32_t start = section.start; start < section.end;) {
        const char *line_break = memchr(text + start, '\n', section.end - start);
        Span line = {start, line_break ? line_break - text : section.end};
        if (!read_line(reader, line, column, err))
            return false;
        start = line.end + 1;
    }
    return true;
}

bool review_mentions_add(const Tagger *tagger, const Review *review, Mentions *mentions,
                         fire_error **err)
{
    g_autoptr(Words) words = words_new();
    g_autoptr(GString) phrase = g_string_new(NULL);
    Reader reader = {tagger, review->text, words, phrase, mentions};
    return read_section(&reader, (Span){0, review->pros}, TAG_NONE, err) &&
           read_section(&reader, (Span){review->pros, review->cons}, TAG_PRAISE, err) &&
           read_section(&reader, (Span){review->cons, strlen(review->text)}, TAG_COMPLAINT, err);
}
