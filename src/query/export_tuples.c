#include "query/export_tuples.h"

#include "table/writer.h"

static void write_span(Writer *writer, const char *text, Span span, const char *otherwise)
{
    g_autofree char *words = g_strndup(text + span.start, span.end - span.start);
    writer_text(writer, span_is_empty(span) ? otherwise : words);
}

/* In characters from `origin`, as Python and R count them. */
static void write_offsets(Writer *writer, const char *text, uint32_t origin, Span span)
{
    const uint32_t ends[] = {span.start, span.end};
    for (size_t e = 0; e < G_N_ELEMENTS(ends); e++)
        if (span_is_empty(span))
            writer_missing(writer);
        else
            writer_integer(writer, g_utf8_pointer_to_offset(text + origin, text + ends[e]));
}

static void write_review(Writer *writer, const Reviews *reviews, const Review *review)
{
    g_autoptr(GDateTime) moment = review->time ? g_date_time_new_from_unix_utc(review->time) : NULL;
    g_autofree char *time = moment ? g_date_time_format_iso8601(moment) : NULL;
    writer_text(writer, string_table_text(reviews->users, review->user));
    writer_text(writer, string_table_text(reviews->items, review->item));
    writer_real(writer, review->rating);
    writer_text(writer, time);
    writer_text(writer, part_name(review->part));
    writer_integer(writer, review->id);
}

static void write_tuple(Writer *writer, const Snapshot *snapshot, const char *text,
                        const Mention *mention)
{
    Span sentence = mention_quote(mention);
    const char *topic = string_table_text(snapshot->corpus.mentions->phrases, mention->topic);
    uint16_t aspect = mention->item_aspect;
    write_span(writer, text, mention->target, topic);
    write_span(writer, text, mention->opinion, NULL);
    write_span(writer, text, sentence, NULL);
    writer_real(writer, mention->tone);
    writer_text(writer, topic);
    writer_text(writer, aspect == NO_ASPECT ? NULL : snapshot->aspects->rows[aspect].name);
    write_offsets(writer, text, sentence.start, mention->target);
    write_offsets(writer, text, sentence.start, mention->opinion);
    write_offsets(writer, text, 0, sentence);
}

bool write_tuples(const Snapshot *snapshot, const char *path, size_t *rows, fire_error **err)
{
    static const Heading headings[] = {
        {"user"},
        {"item"},
        {"rating", CELL_REAL},
        {"time"},
        {"part"},
        {"number", CELL_INTEGER},
        {"feature"},
        {"opinion"},
        {"sentence"},
        {"tone", CELL_REAL},
        {"topic"},
        {"aspect_name"},
        {"feature_start", CELL_INTEGER},
        {"feature_end", CELL_INTEGER},
        {"opinion_start", CELL_INTEGER},
        {"opinion_end", CELL_INTEGER},
        {"sentence_start", CELL_INTEGER},
        {"sentence_end", CELL_INTEGER},
    };
    const Reviews *reviews = snapshot->corpus.reviews;
    const Mentions *mentions = snapshot->corpus.mentions;
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    for (size_t r = 0; writer && r < mentions->reviews; r++)
        for (size_t m = mentions->first[r]; m < mentions->first[r + 1]; m++, ++*rows) {
            write_review(writer, reviews, &reviews->rows[r]);
            write_tuple(writer, snapshot, reviews->rows[r].text, &mentions->rows[m]);
            if (!writer_end_row(writer, err))
                return false;
        }
    return writer && writer_finish(writer, err);
}
