#include "extract/file/mention_table.h"

#include "base/random.h"
#include "table/writer.h"

uint64_t text_digest(const Review *review)
{
    return hash_number(hash_number(hash_text(0, review->text), review->pros), review->cons);
}

/* Its words, and where they start and end. Offsets count characters, as Python and SQL do. */
static void write_span(Writer *writer, const char *text, Span span)
{
    g_autofree char *words = g_strndup(text + span.start, span.end - span.start);
    writer_text(writer, *words ? words : NULL);
    const uint32_t ends[] = {span.start, span.end};
    for (size_t e = 0; e < G_N_ELEMENTS(ends); e++)
        if (*words)
            writer_integer(writer, g_utf8_strlen(text, ends[e]));
        else
            writer_missing(writer);
}

static void write_mention(Writer *writer, const char *text, const StringTable *phrases,
                          const Mention *mention)
{
    writer_text(writer, string_table_text(phrases, mention->topic));
    writer_text(writer, string_table_text(phrases, mention->need));
    writer_text(writer, string_table_text(phrases, mention->feature));
    writer_real(writer, mention->tone);
    write_span(writer, text, mention_quote(mention));
    write_span(writer, text, mention->target);
    write_span(writer, text, mention->opinion);
}

bool mention_table_write(const char *path, const Reviews *reviews, const Mentions *mentions,
                         fire_error **err)
{
    static const Heading headings[] = {
        {"user"},
        {"item"},
        {"text_digest"},
        {"topic"},
        {"need"},
        {"feature"},
        {"tone", CELL_REAL},
        {"quote"},
        {"quote_start", CELL_INTEGER},
        {"quote_end", CELL_INTEGER},
        {"target"},
        {"target_start", CELL_INTEGER},
        {"target_end", CELL_INTEGER},
        {"opinion"},
        {"opinion_start", CELL_INTEGER},
        {"opinion_end", CELL_INTEGER},
    };
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    for (size_t r = 0; writer && r < reviews->count; r++) {
        const Review *review = &reviews->rows[r];
        /* The letter keeps a spreadsheet from taking it for a number. */
        g_autofree char *digest =
            g_strdup_printf("t%016" G_GINT64_MODIFIER "x", text_digest(review));
        for (size_t m = mentions->first[r]; m < mentions->first[r + 1]; m++) {
            writer_text(writer, string_table_text(reviews->users, review->user));
            writer_text(writer, string_table_text(reviews->items, review->item));
            writer_text(writer, digest);
            write_mention(writer, review->text, mentions->phrases, &mentions->rows[m]);
            if (!writer_end_row(writer, err))
                return false;
        }
    }
    return writer && writer_finish(writer, err);
}
