/* Says what a reading found, and what may be wrong with it. */
#include "base/progress.h"
#include "data/ids.h"
#include "data/read_state.h"

enum {
    TEXTS_JUDGED = 2000,
    SHORTEST_JUDGED = 40, /* In bytes. "Nice room" tells nothing. */
};

/* Terse tasting notes have no common word either, so a few such texts prove nothing. */
static const double FOREIGN_SHARE = 0.4;

/* Words that nearly any English sentence has one of, and other languages lack. */
#define ENGLISH \
    "\\b(the|and|this|that|with|very|but|not|have|were|are|they|you|it|its|great|good|nice|from|would)\\b"

static bool reads_as_english(const Reviews *reviews)
{
    g_autoptr(GRegex) english = g_regex_new(ENGLISH, G_REGEX_CASELESS, 0, NULL);
    size_t judged = 0, foreign = 0;
    for (size_t r = 0; r < reviews->count; r += reviews->count / TEXTS_JUDGED + 1)
        if (strlen(reviews->rows[r].text) >= SHORTEST_JUDGED) {
            judged++;
            foreign += !g_regex_match(english, reviews->rows[r].text, 0, NULL);
        }
    return foreign < 3 || foreign < FOREIGN_SHARE * (double)judged;
}

static const char *rounded_id(const StringTable *ids)
{
    for (uint32_t i = 0; i < string_table_count(ids); i++)
        if (id_is_rounded(string_table_text(ids, i)))
            return string_table_text(ids, i);
    return NULL;
}

void read_state_warn(const ReadState *state)
{
    const Reviews *reviews = state->reviews;
    skipped_rows_warn(&state->skips, state->options);

    const char *rounded = rounded_id(reviews->items);
    rounded = rounded ? rounded : rounded_id(reviews->users);
    if (rounded)
        progress_warn(
            state->options,
            "the id \"%s\" looks rounded by a spreadsheet, which can make several ids one; "
            "use the export as it was downloaded",
            rounded);
    if (!options_given(state->options, OPT_LLM) && !reads_as_english(reviews))
        progress_warn(
            state->options,
            "much of the text is not English, and the built-in extractor reads only English; "
            "for other languages, fit with --llm");
}

static json_t *sentiments_of(const Reviews *reviews)
{
    size_t counts[SENTIMENTS] = {0};
    for (size_t r = 0; r < reviews->count; r++)
        counts[sentiment_of(reviews->rows[r].rating)]++;
    json_t *sentiments = json_object();
    for (Sentiment s = 0; s < SENTIMENTS; s++)
        json_object_set_new(sentiments, sentiment_name(s), json_integer((json_int_t)counts[s]));
    return sentiments;
}

/* So that a scale prints as [1, 5]. */
static json_t *json_plain_number(double number)
{
    bool whole = ABS(number) < 1e15 && number == (double)(json_int_t)number;
    return whole ? json_integer((json_int_t)number) : json_real(number);
}

json_t *read_state_report(const ReadState *state)
{
    const Reviews *reviews = state->reviews;
    json_int_t anonymous = 0, without_text = 0;
    for (size_t r = 0; r < reviews->count; r++) {
        anonymous += reviews->rows[r].user == NO_STRING;
        without_text += !*reviews->rows[r].text;
    }
    json_t *report = json_pack(
        "{sI sI sI sI sO s[oo] so sI sI}", "rows", (json_int_t)state->skips.rows, "reviews",
        (json_int_t)reviews->count, "users", (json_int_t)string_table_count(reviews->users),
        "items", (json_int_t)string_table_count(reviews->items), "columns",
        json_object_get(json_array_get(state->files, 0), "columns"), "scale",
        json_plain_number(state->scale.worst), json_plain_number(state->scale.best), "sentiments",
        sentiments_of(reviews), "anonymous", anonymous, "without_text", without_text);
    skipped_rows_describe(&state->skips, report);
    json_object_set(report, "files", state->files);
    return report;
}
