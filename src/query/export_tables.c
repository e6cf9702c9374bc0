#include "query/export_tables.h"

#include "base/progress.h"
#include "data/attributes.h"
#include "data/identity.h"
#include "explain/corpus_explainer.h"
#include "table/writer.h"
#include "write/grammar.h"

static bool end_row(Writer *writer, size_t *rows, fire_error **err)
{
    ++*rows;
    return writer_end_row(writer, err);
}

/* The `leading` columns, then one of `type` for each name. */
static Writer *writer_with_named(const char *path, const Heading *leading, size_t count,
                                 GStrv names, CellType type, fire_error **err)
{
    g_autoptr(GArray) headings = g_array_new(FALSE, FALSE, sizeof(Heading));
    g_array_append_vals(headings, leading, count);
    for (char **name = names; *name; name++)
        g_array_append_vals(headings, &(Heading){*name, type}, 1);
    return writer_new(path, (Heading *)headings->data, headings->len, err);
}

static void write_pair(Writer *writer, const Reviews *reviews, size_t row)
{
    writer_text(writer, string_table_text(reviews->users, reviews->rows[row].user));
    writer_text(writer, string_table_text(reviews->items, reviews->rows[row].item));
}

static void write_review(Writer *writer, const Reviews *reviews, size_t row, GStrv attribute_names)
{
    const Review *review = &reviews->rows[row];
    g_autofree char *id = review_id(reviews, row);
    g_autoptr(json_t) attributes = review_attributes(review);
    write_pair(writer, reviews, row);
    writer_text(writer, reviews->item_names->pdata[review->item]);
    writer_real(writer, review->rating);
    writer_text(writer, review->text);
    writer_time(writer, review->time);
    writer_text(writer, part_name(review->part));
    writer_text(writer, review->live ? "added" : "file");
    writer_integer(writer, review->id);
    writer_text(writer, id);
    for (char **name = attribute_names; *name; name++)
        writer_text(writer, json_text_at(attributes, *name));
}

/* The split is called "part", so that a fit of this table chooses its own. */
bool write_reviews(const Reviews *reviews, const char *path, size_t *rows, fire_error **err)
{
    static const Heading leading[] = {
        {"user"}, {"item"}, {"item_name"}, {"rating", CELL_REAL},    {"text"},
        {"time"}, {"part"}, {"origin"},    {"number", CELL_INTEGER}, {"id"},
    };
    g_auto(GStrv) names = reviews_attribute_names(reviews);
    g_autoptr(Writer) writer =
        writer_with_named(path, leading, G_N_ELEMENTS(leading), names, CELL_TEXT, err);
    for (size_t r = 0; writer && r < reviews->count; r++) {
        write_review(writer, reviews, r, names);
        if (!end_row(writer, rows, err))
            return false;
    }
    return writer && writer_finish(writer, err);
}

static void write_aspect_number(Writer *writer, uint16_t aspect)
{
    if (aspect == NO_ASPECT)
        writer_missing(writer);
    else
        writer_integer(writer, aspect);
}

static void write_words(Writer *writer, const char *text, Span span)
{
    g_autofree char *words = g_strndup(text + span.start, span.end - span.start);
    writer_text(writer, *words ? words : NULL);
}

static void write_mention(Writer *writer, const Snapshot *snapshot, size_t row,
                          const Mention *mention)
{
    const Corpus *corpus = &snapshot->corpus;
    const Review *review = &corpus->reviews->rows[row];
    g_autofree char *quote = g_strndup(review->text + mention->start, mention->length);
    uint16_t aspect = mention->item_aspect;
    write_pair(writer, corpus->reviews, row);
    write_aspect_number(writer, aspect);
    writer_text(writer, string_table_text(corpus->mentions->phrases, mention->topic));
    writer_text(writer, string_table_text(corpus->mentions->phrases, mention->need));
    writer_text(writer, string_table_text(corpus->mentions->phrases, mention->feature));
    writer_real(writer, mention->tone);
    writer_text(writer, quote);
    writer_text(writer, aspect == NO_ASPECT ? NULL : snapshot->aspects->rows[aspect].name);
    write_aspect_number(writer, mention->user_aspect);
    writer_integer(writer, review->id);
    write_words(writer, review->text, mention->target);
    write_words(writer, review->text, mention->opinion);
}

bool write_mentions(const Snapshot *snapshot, const char *path, size_t *rows, fire_error **err)
{
    static const Heading headings[] = {
        {"user"},
        {"item"},
        {"aspect", CELL_INTEGER},
        {"topic"},
        {"need"},
        {"feature"},
        {"tone", CELL_REAL},
        {"quote"},
        {"aspect_name"},
        {"need_aspect", CELL_INTEGER},
        {"number", CELL_INTEGER},
        {"target"},
        {"opinion"},
    };
    const Mentions *mentions = snapshot->corpus.mentions;
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    for (size_t r = 0; writer && r < mentions->reviews; r++)
        for (size_t m = mentions->first[r]; m < mentions->first[r + 1]; m++) {
            write_mention(writer, snapshot, r, &mentions->rows[m]);
            if (!end_row(writer, rows, err))
                return false;
        }
    return writer && writer_finish(writer, err);
}

bool write_aspects(const Snapshot *snapshot, const char *path, size_t *rows, fire_error **err)
{
    static const Heading headings[] = {
        {"aspect", CELL_INTEGER},  {"name"}, {"mentions", CELL_INTEGER}, {"phrases"},     {"side"},
        {"citable", CELL_INTEGER}, {"need"}, {"usual_praise"},           {"usual_fault"},
    };
    g_autoptr(json_t) described = aspects_to_json(snapshot->aspects);
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    for (size_t a = 0; writer && a < snapshot->aspects->count; a++) {
        const Aspect *aspect = &snapshot->aspects->rows[a];
        g_autofree char *phrases = g_strjoinv("; ", aspect->phrases);
        writer_integer(writer, (int64_t)a);
        writer_text(writer, aspect->name);
        writer_integer(writer, (int64_t)aspect->mentions);
        writer_text(writer, phrases);
        writer_text(writer, json_text_at(json_array_get(described, a), "side"));
        writer_integer(writer, aspect->citable);
        writer_text(writer, aspect->need);
        writer_text(writer, aspect->praise);
        writer_text(writer, aspect->fault);
        if (!end_row(writer, rows, err))
            return false;
    }
    return writer && writer_finish(writer, err);
}

/* Columns */

typedef struct {
    const Snapshot *snapshot;
    Writer *writer;
    size_t rows;
} ColumnExport;

static bool write_training_row(void *sink, const TrainingRow *row, fire_error **err)
{
    ColumnExport *table = sink;
    const Reviews *reviews = table->snapshot->corpus.reviews;
    write_pair(table->writer, reviews, row->review);
    writer_text(table->writer, part_name(reviews->rows[row->review].part));
    writer_real(table->writer, row->label);
    writer_real(table->writer, row->weight);
    writer_real(table->writer, row->margin);
    for (size_t c = 0, count = model_columns(table->snapshot->model); c < count; c++)
        writer_real(table->writer, row->columns[c]);
    return end_row(table->writer, &table->rows, err);
}

bool write_columns(const Snapshot *snapshot, const char *path, size_t *rows, fire_error **err)
{
    static const Heading leading[] = {
        {"user"},
        {"item"},
        {"part"},
        {"label", CELL_REAL},
        {"weight", CELL_REAL},
        {"margin", CELL_REAL},
    };
    g_auto(GStrv) names = model_column_names(snapshot->model);
    g_autoptr(Writer) writer =
        writer_with_named(path, leading, G_N_ELEMENTS(leading), names, CELL_REAL, err);
    ColumnExport table = {snapshot, writer};
    bool ok = writer &&
              model_each_row(snapshot->model, &snapshot->corpus, snapshot->options,
                             write_training_row, &table, err) &&
              writer_finish(writer, err);
    *rows += table.rows;
    return ok;
}

/* Predictions */

static void write_prediction(Writer *writer, const Reviews *reviews, size_t row,
                             const Explanation *explanation)
{
    const Review *review = &reviews->rows[row];
    g_autoptr(json_t) json = explanation_to_json(explanation);
    g_autofree char *reasons = json_to_line(json_object_get(json, "reasons"));
    write_pair(writer, reviews, row);
    writer_text(writer, part_name(review->part));
    writer_real(writer, review->rating);
    writer_text(writer, sentiment_name(sentiment_of(review->rating)));
    writer_text(writer, sentiment_name(explanation->prediction.sentiment));
    writer_real(writer, explanation->prediction.score);
    for (Sentiment sentiment = 0; sentiment < SENTIMENTS; sentiment++)
        writer_real(writer, explanation->prediction.probabilities[sentiment]);
    writer_text(writer, json_text_at(json, "basis"));
    writer_text(writer, reasons);
    writer_text(writer, explanation->text);
}

bool write_predictions(const Snapshot *snapshot, const char *path, size_t *rows, fire_error **err)
{
    static const Heading headings[] = {
        {"user"},
        {"item"},
        {"part"},
        {"rating", CELL_REAL},
        {"truth"},
        {"sentiment"},
        {"score", CELL_REAL},
        {"negative", CELL_REAL},
        {"neutral", CELL_REAL},
        {"positive", CELL_REAL},
        {"basis"},
        {"reasons"},
        {"text"},
    };
    const Reviews *reviews = snapshot->corpus.reviews;
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    g_autoptr(CorpusExplainer) training =
        writer ? corpus_explainer_new(&snapshot->corpus, snapshot->aspects, snapshot->model,
                                      TRAINING_ROWS, options_threads(snapshot->options), err)
               : NULL;
    if (training && !corpus_explainer_find_traits(training, snapshot->keyphrase_counts,
                                                  snapshot->catalog, snapshot->options, err))
        return false;
    for (size_t r = 0; training && r < reviews->count; r++) {
        const Review *review = &reviews->rows[r];
        if (review->part != PART_VALIDATION && review->part != PART_TEST)
            continue;
        PairQuery question = corpus_explainer_question(training, review->user, review->item);
        g_autoptr(Explanation) explanation = explain_pair(&training->explainer, &question, err);
        if (!explanation ||
            !progress_report(snapshot->options, "explaining", r, reviews->count, err))
            return false;
        grammar_write(explanation);
        write_prediction(writer, reviews, r, explanation);
        if (!end_row(writer, rows, err))
            return false;
    }
    return training && writer_finish(writer, err);
}
