#include "extract/file/mention_row.h"

#include "extract/quotes.h"

#include <math.h>

enum { LONGEST_PHRASE = 200 };

static const size_t ABSENT = SIZE_MAX;

static const char *const column_names[MENTION_COLUMNS] = {
    "user",  "item",        "text_digest", "topic",        "need",    "feature",      "tone",
    "quote", "quote_start", "target",      "target_start", "opinion", "opinion_start"};

bool mention_row_init(MentionRow *row, const Table *table, fire_error **err)
{
    row->table = table;
    bool has[MENTION_COLUMNS];
    for (MentionColumn wanted = 0; wanted < MENTION_COLUMNS; wanted++) {
        row->columns[wanted] = ABSENT;
        for (size_t c = 0; c < table_columns(table); c++)
            if (g_ascii_strcasecmp(table_column_name(table, c), column_names[wanted]) == 0)
                row->columns[wanted] = c;
        has[wanted] = row->columns[wanted] != ABSENT;
    }
    return (has[MENTION_TONE] && (has[MENTION_TOPIC] || has[MENTION_TARGET]) &&
            (has[MENTION_DIGEST] || (has[MENTION_USER] && has[MENTION_ITEM]))) ||
           fail(err, FIRE_BAD_INPUT,
                "%s: a table of mentions needs the columns user, item, topic and tone",
                table_name(table));
}

const char *mention_row_cell(const MentionRow *row, MentionColumn column)
{
    return row->columns[column] == ABSENT ? "" : table_cell(row->table, row->columns[column]);
}

static bool parse_tone(const char *cell, float *tone, fire_error **err)
{
    static const struct {
        const char *word;
        float tone;
    } words[] = {
        {"praise", 1}, {"positive", 1}, {"neutral", 0}, {"complaint", -1}, {"negative", -1}};
    for (size_t w = 0; w < G_N_ELEMENTS(words); w++)
        if (g_ascii_strcasecmp(cell, words[w].word) == 0) {
            *tone = words[w].tone;
            return true;
        }
    char *end;
    *tone = (float)g_ascii_strtod(cell, &end);
    return (*cell && !*end && fabsf(*tone) <= 1) ||
           fail(err, FIRE_BAD_INPUT,
                "tone is \"%s\", expected -1 to 1, positive, neutral or negative", cell);
}

static bool parse_phrase(const MentionRow *row, MentionColumn column, StringTable *phrases,
                         uint32_t *number, fire_error **err)
{
    const char *cell = mention_row_cell(row, column);
    if (g_utf8_strlen(cell, -1) > LONGEST_PHRASE)
        return fail(err, FIRE_BAD_INPUT, "%s is longer than %d characters", column_names[column],
                    LONGEST_PHRASE);
    g_autofree char *lower = column == MENTION_TARGET ? g_utf8_strdown(cell, -1) : NULL;
    *number = *cell ? string_table_add(phrases, lower ? lower : cell) : NO_STRING;
    return true;
}

/* Another tool counts in its own copy of the text, so an offset only tells apart equal words. */
static Span find_span(const MentionRow *row, MentionColumn column, const char *text, Span within)
{
    const char *words = mention_row_cell(row, column), *start = mention_row_cell(row, column + 1);
    const char *at = text;
    for (int64_t left = g_ascii_strtoll(start, NULL, 10); left > 0 && *at; left--)
        at = g_utf8_next_char(at);
    if (*start && *words && g_str_has_prefix(at, words))
        return (Span){at - text, at - text + strlen(words)};
    Span found;
    return *words && quote_locate(text, within, words, &found) ? found : (Span){0};
}

static void find_spans(const MentionRow *row, const char *text, Mention *mention)
{
    Span whole = {0, strlen(text)}, quote = find_span(row, MENTION_QUOTE, text, whole);
    Span within = span_is_empty(quote) ? whole : quote;
    mention->target = find_span(row, MENTION_TARGET, text, within);
    mention->opinion = find_span(row, MENTION_OPINION, text, within);
    quote = span_union(quote, span_union(mention->target, mention->opinion));
    mention->start = quote.start;
    mention->length = quote.end - quote.start;
}

bool mention_row_parse(const MentionRow *row, const char *text, StringTable *phrases,
                       Mention *mention, fire_error **err)
{
    *mention = (Mention){.user_aspect = NO_ASPECT, .item_aspect = NO_ASPECT};
    find_spans(row, text, mention);
    MentionColumn topic = *mention_row_cell(row, MENTION_TOPIC) ? MENTION_TOPIC : MENTION_TARGET;
    return parse_tone(mention_row_cell(row, MENTION_TONE), &mention->tone, err) &&
           parse_phrase(row, topic, phrases, &mention->topic, err) &&
           parse_phrase(row, MENTION_NEED, phrases, &mention->need, err) &&
           parse_phrase(row, MENTION_FEATURE, phrases, &mention->feature, err) &&
           (mention->topic != NO_STRING || fail(err, FIRE_BAD_INPUT, "the topic is empty"));
}
