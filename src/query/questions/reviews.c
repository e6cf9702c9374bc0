/* The reviews behind a count, the latest first, with the passages marked: docs/insights.md. */
#include "data/attributes.h"
#include "data/identity.h"
#include "insights/passages.h"
#include "insights/report/sheets.h"
#include "insights/topics.h"
#include "query/item_search.h"
#include "query/question.h"
#include "query/review_scope.h"
#include "store/search.h"

typedef struct {
    const ReviewScope *scope;
    PassageFinder *passages;
    TextSearch *search; /* NULL without --search. */
    GArray *marks;
} ReviewMatcher;

static void review_matcher_clear(ReviewMatcher *matcher)
{
    passage_finder_free(matcher->passages);
    text_search_free(matcher->search);
    g_clear_pointer(&matcher->marks, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ReviewMatcher, review_matcher_clear)

/* A trait may have taken the place of the aspect that is spelled like it. */
static bool find_listed_aspect(ReviewScope *scope, Verdict tone, uint16_t *aspect, fire_error **err)
{
    g_autoptr(GPtrArray) topics =
        review_scope_load_usual(scope, err)
            ? topics_raised(&scope->source, row_set_of(scope->rows), SEARCH_FULL, err)
            : NULL;
    for (size_t t = 0; topics && t < topics->len; t++) {
        const Topic *topic = topics->pdata[t];
        if (topic->tone == tone && topic_aspect(scope->source.aspects, topic->name) == *aspect) {
            *aspect = topic->aspect;
            break;
        }
    }
    return topics != NULL;
}

static PassageFinder *passage_finder_for(ReviewScope *scope, const fire_options *options,
                                         fire_error **err)
{
    const char *topic = options_text(options, OPT_TOPIC);
    if (topic && (strlen(topic) > MAX_ID_BYTES || !g_utf8_validate(topic, -1, NULL)))
        return fail_null(err, FIRE_BAD_INPUT, "a topic must be UTF-8, and at most 1 kB");
    Verdict tone = !options_given(options, OPT_TONE)         ? UNCLEAR
                   : options_is(options, OPT_TONE, "praise") ? PRAISE
                                                             : FAULT;
    uint16_t aspect = topic && !options_is(options, OPT_TOPIC_KIND, "trait")
                          ? topic_aspect(scope->source.aspects, topic)
                          : NO_ASPECT;
    bool either = aspect != NO_ASPECT && !options_given(options, OPT_TOPIC_KIND);
    if (either && tone != UNCLEAR && !find_listed_aspect(scope, tone, &aspect, err))
        return NULL;
    bool as_trait = aspect == NO_ASPECT || (either && tone == UNCLEAR);
    return passage_finder_new(&scope->source, aspect, as_trait ? topic : NULL, tone);
}

static bool review_matcher_init(ReviewMatcher *matcher, ReviewScope *scope,
                                const fire_options *options, fire_error **err)
{
    const char *words = options_text(options, OPT_SEARCH);
    *matcher = (ReviewMatcher){scope, passage_finder_for(scope, options, err),
                               .marks = g_array_new(false, false, sizeof(Mark))};
    if (matcher->passages && words)
        matcher->search = store_search(scope->access->store, words, scope->item, err);
    return matcher->passages && (!words || matcher->search);
}

static bool matches(ReviewMatcher *matcher, uint32_t row)
{
    g_array_set_size(matcher->marks, 0);
    return (!matcher->search ||
            text_search_found(matcher->search, matcher->scope->source.reviews->rows[row].id)) &&
           passage_finder_mark(matcher->passages, row, matcher->marks);
}

static int latest_first(const void *a, const void *b, void *reviews)
{
    const Review *left = &((const Reviews *)reviews)->rows[*(const uint32_t *)a];
    const Review *right = &((const Reviews *)reviews)->rows[*(const uint32_t *)b];
    if (left->time != right->time)
        return left->time < right->time ? 1 : -1;
    return (left->id < right->id) - (left->id > right->id);
}

static GArray *matching_rows(ReviewMatcher *matcher)
{
    RowSet set = row_set_of(matcher->scope->rows);
    GArray *rows = g_array_new(false, false, sizeof(uint32_t));
    for (size_t r = 0; r < set.count; r++)
        if (matches(matcher, set.rows[r]))
            g_array_append_val(rows, set.rows[r]);
    g_array_sort_with_data(rows, latest_first, matcher->scope->findings->reviews);
    return rows;
}

static json_t *passages_of(ReviewMatcher *matcher, uint32_t row, fire_error **err)
{
    const Review *review = &matcher->scope->source.reviews->rows[row];
    matches(matcher, row);
    if (matcher->search) {
        g_autoptr(GArray) spans = text_search_spans(matcher->search, review->id, err);
        if (!spans)
            return NULL;
        for (size_t s = 0; s < spans->len; s++)
            g_array_append_vals(matcher->marks, &(Mark){g_array_index(spans, Span, s)}, 1);
    }
    return marks_to_json(review->text, matcher->marks);
}

static json_t *review_to_json(ReviewMatcher *matcher, uint32_t row, size_t total, fire_error **err)
{
    const Reviews *reviews = matcher->scope->source.reviews;
    const Review *review = &reviews->rows[row];
    json_t *passages = passages_of(matcher, row, err);
    if (!passages)
        return NULL;
    g_autofree char *id = review_id(reviews, row);
    g_autoptr(json_t) entry =
        json_pack("{ss ss? ss ss? sf so ss so so sI}", "id", id, "user",
                  string_table_text(reviews->users, review->user), "item",
                  string_table_text(reviews->items, review->item), "item_name",
                  reviews->item_names->pdata[review->item], "rating", review->rating, "date",
                  day_to_json(review->time), "text", review->text, "passages", passages,
                  "attributes", review_attributes(review), "total", (json_int_t)total);
    return review_scope_name_item(matcher->scope, entry, err) ? g_steal_pointer(&entry) : NULL;
}

static json_t *run(fire_project *project, const json_t *arguments, const fire_options *options,
                   fire_error **err)
{
    g_autoptr(ReviewScope) scope = review_scope_open(project, json_text_at(arguments, "user"),
                                                     json_text_at(arguments, "item"), options, err);
    g_auto(ReviewMatcher) matcher = {0};
    if (!scope || !review_matcher_init(&matcher, scope, options, err))
        return NULL;

    g_autoptr(GArray) rows = matching_rows(&matcher);
    const char *output = json_text_at(arguments, "output");
    size_t first = options_integer(options, OPT_OFFSET);
    size_t most =
        output && !options_given(options, OPT_TOP) ? rows->len : search_page_size(options);
    g_autoptr(json_t) listed = json_array();
    for (size_t r = first; r < MIN(rows->len, first + most); r++)
        if (json_array_append_new(
                listed, review_to_json(&matcher, g_array_index(rows, uint32_t, r), rows->len, err)))
            return NULL;
    if (!output)
        return g_steal_pointer(&listed);
    return reviews_write_sheet(listed, output, err)
               ? json_pack("{ss sI}", "path", output, "rows", (json_int_t)json_array_size(listed))
               : NULL;
}

const Question reviews_question = {"reviews", run, FOR_REVIEWS, {{"user"}, {"item"}, {"output"}}};
