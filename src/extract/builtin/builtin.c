/* Threads read chunks of reviews into mentions of their own, which are then joined in order. */
#include "extract/builtin/builtin.h"

#include "base/parallel.h"
#include "base/progress.h"
#include "extract/builtin/mention_phrases.h"

enum { GRAIN = 512, CHUNKS = 64 };

typedef struct {
    Reading *reading;
    GArray *judgements;
    GString *phrase;
    Mentions *mentions;
} Reader;

typedef struct {
    const Lexicon *lexicon;
    const Review *reviews;
    Mentions *found[CHUNKS];
    fire_error *errors[CHUNKS];
} Batch;

typedef void Wording(const Words *words, const Judgement *judgement, GString *phrase);

static uint32_t phrase_by(Wording *wording, Reader *reader, const Judgement *judgement)
{
    wording(reader->reading->words, judgement, reader->phrase);
    return reader->phrase->len ? string_table_add(reader->mentions->phrases, reader->phrase->str)
                               : NO_STRING;
}

static bool read_section(Reader *reader, const Lexicon *lexicon, const char *text, size_t begin,
                         size_t end, int column, fire_error **err)
{
    lexicon_read(lexicon, text + begin, end - begin, reader->reading);
    judgements_make(lexicon, reader->reading, column, reader->judgements);
    for (size_t j = 0; j < reader->judgements->len; j++) {
        const Judgement *judgement = &g_array_index(reader->judgements, Judgement, j);
        Mention mention = {.tone = judgement->tone,
                           .start = begin + judgement->first->start,
                           .length = judgement->last->end - judgement->first->start,
                           .user_aspect = NO_ASPECT,
                           .item_aspect = NO_ASPECT};
        mention.topic = phrase_by(wording_topic, reader, judgement);
        mention.need = phrase_by(wording_need, reader, judgement);
        mention.feature = phrase_by(wording_feature, reader, judgement);
        if (!mentions_add(reader->mentions, &mention, err))
            return false;
    }
    return true;
}

static bool read_review(Reader *reader, const Lexicon *lexicon, const Review *review,
                        fire_error **err)
{
    const char *text = review->text;
    return review->part == PART_NONE ||
           (read_section(reader, lexicon, text, 0, review->pros, 0, err) &&
            read_section(reader, lexicon, text, review->pros, review->cons, 1, err) &&
            read_section(reader, lexicon, text, review->cons, strlen(text), -1, err));
}

static void read_chunk(void *context, size_t begin, size_t end, int worker G_GNUC_UNUSED)
{
    Batch *batch = context;
    g_autoptr(Reading) reading = reading_new();
    g_autoptr(GArray) judgements = g_array_new(false, false, sizeof(Judgement));
    g_autoptr(GString) phrase = g_string_new(NULL);
    Reader reader = {reading, judgements, phrase, mentions_new()};
    batch->found[begin / GRAIN] = reader.mentions;

    fire_error **err = &batch->errors[begin / GRAIN];
    for (size_t r = begin; r < end; r++)
        if (!read_review(&reader, batch->lexicon, &batch->reviews[r], err) ||
            !mentions_end_review(reader.mentions, err))
            return;
}

static bool append(Mentions *all, const Mentions *chunk, fire_error **err)
{
    size_t count = string_table_count(chunk->phrases);
    g_autofree uint32_t *numbers = g_new(uint32_t, count);
    for (uint32_t p = 0; p < count; p++)
        numbers[p] = string_table_add(all->phrases, string_table_text(chunk->phrases, p));

    for (size_t r = 0; r < chunk->reviews; r++) {
        for (size_t m = chunk->first[r]; m < chunk->first[r + 1]; m++) {
            Mention mention = chunk->rows[m];
            mention.topic = numbers[mention.topic];
            mention.need = numbers[mention.need];
            mention.feature = mention.feature == NO_STRING ? NO_STRING : numbers[mention.feature];
            if (!mentions_add(all, &mention, err))
                return false;
        }
        if (!mentions_end_review(all, err))
            return false;
    }
    return true;
}

static bool read_batch(Batch *batch, size_t count, int threads, Mentions *all, fire_error **err)
{
    parallel_for(threads, count, GRAIN, read_chunk, batch);
    bool ok = true;
    for (size_t c = 0; c < parallel_chunks(count, GRAIN); c++) {
        if (batch->errors[c])
            ok = error_propagate(err, batch->errors[c]);
        ok = ok && append(all, batch->found[c], err);
        mentions_free(batch->found[c]);
    }
    return ok;
}

Mentions *builtin_extract(const Lexicon *lexicon, const Reviews *reviews,
                          const fire_options *options, fire_error **err)
{
    g_autoptr(Mentions) all = mentions_new();
    for (size_t done = 0; done < reviews->count;) {
        Batch batch = {lexicon, reviews->rows + done};
        size_t count = MIN(reviews->count - done, GRAIN * CHUNKS);
        done += count;
        if (!read_batch(&batch, count, options_threads(options), all, err) ||
            !progress_report(options, "finding mentions", done, reviews->count, err))
            return NULL;
    }
    return g_steal_pointer(&all);
}
