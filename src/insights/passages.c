#include "insights/passages.h"

#include "insights/phrase_finder.h"

struct PassageFinder {
    const TopicSource *source;
    Verdict tone;
    uint16_t aspect;
    PhraseFinder *trait;
    GArray *matches;
};

PassageFinder *passage_finder_new(const TopicSource *source, uint16_t aspect, const char *trait,
                                  Verdict tone)
{
    PassageFinder *finder = g_new(PassageFinder, 1);
    *finder = (PassageFinder){source, tone, aspect,
                              trait ? phrase_finder_new((const char *[]){trait, NULL}) : NULL,
                              g_array_new(false, false, sizeof(PhraseMatch))};
    return finder;
}

void passage_finder_free(PassageFinder *finder)
{
    if (!finder)
        return;
    phrase_finder_free(finder->trait);
    g_array_unref(finder->matches);
    g_free(finder);
}

static bool has_tone(const PassageFinder *finder, Verdict tone)
{
    return finder->tone == UNCLEAR || finder->tone == tone;
}

static bool mark_trait(PassageFinder *finder, uint32_t row, GArray *marks)
{
    const Review *review = &finder->source->reviews->rows[row];
    phrase_finder_find(finder->trait, review->text, finder->matches);
    const PhraseMatch *matches = (const PhraseMatch *)finder->matches->data;
    double said = 0;
    for (size_t m = 0; m < finder->matches->len; m++)
        said += tone_around(finder->source->mentions, row, matches[m].span);
    Verdict tone = trait_verdict(review->rating, said);
    for (size_t m = 0; has_tone(finder, tone) && m < finder->matches->len; m++)
        g_array_append_vals(marks, &(Mark){matches[m].span, tone}, 1);
    return finder->matches->len && has_tone(finder, tone);
}

static bool votes_so(const PassageFinder *finder, uint32_t row)
{
    Vote votes[MAX_ASPECTS];
    size_t count = votes_of(finder->source->mentions, row, OWNER_ITEM, votes);
    for (size_t v = 0; v < count; v++)
        if (votes[v].aspect == finder->aspect)
            return has_tone(finder, verdict_of(votes[v].tone));
    return false;
}

static void mark_mentions(const PassageFinder *finder, uint32_t row, GArray *marks)
{
    const Mentions *mentions = finder->source->mentions;
    for (size_t m = mentions->first[row]; m < mentions->first[row + 1]; m++) {
        const Mention *mention = &mentions->rows[m];
        Mark mark = {mention_quote(mention), verdict_of(mention->tone)};
        if ((finder->aspect == NO_ASPECT || mention->item_aspect == finder->aspect) &&
            has_tone(finder, mark.tone))
            g_array_append_val(marks, mark);
    }
}

static Verdict verdict_of_rating(double rating)
{
    Sentiment rated = sentiment_of(rating);
    return rated == NEGATIVE ? FAULT : rated == POSITIVE ? PRAISE : UNCLEAR;
}

bool passage_finder_mark(PassageFinder *finder, uint32_t row, GArray *marks)
{
    if (finder->aspect != NO_ASPECT && votes_so(finder, row)) {
        mark_mentions(finder, row, marks);
        return true;
    }
    if (finder->trait || finder->aspect != NO_ASPECT)
        return finder->trait && mark_trait(finder, row, marks);
    if (finder->tone == UNCLEAR)
        return true;
    mark_mentions(finder, row, marks);
    return verdict_of_rating(finder->source->reviews->rows[row].rating) == finder->tone;
}

static int by_start(const void *a, const void *b)
{
    uint32_t left = ((const Mark *)a)->span.start, right = ((const Mark *)b)->span.start;
    return (left > right) - (left < right);
}

json_t *marks_to_json(const char *text, GArray *marks)
{
    g_array_sort(marks, by_start);
    const Mark *all = (const Mark *)marks->data;
    json_t *passages = json_array();
    json_int_t characters = 0;
    for (uint32_t m = 0, counted = 0; m < marks->len;) {
        Mark mark = all[m++];
        for (; m < marks->len && all[m].span.start < mark.span.end; m++)
            mark.span.end = MAX(mark.span.end, all[m].span.end);
        size_t length = mark.span.end - mark.span.start;
        json_int_t start = characters + g_utf8_strlen(text + counted, mark.span.start - counted);
        characters = start + g_utf8_strlen(text + mark.span.start, (gssize)length);
        counted = mark.span.end;
        if (length)
            json_array_append_new(passages, json_pack("{sI sI ss% ss?}", "start", start, "end",
                                                      characters, "text", text + mark.span.start,
                                                      length, "tone", tone_name(mark.tone)));
    }
    return passages;
}
