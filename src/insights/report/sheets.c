#include "insights/report/sheets.h"

#include "insights/sentences.h"
#include "table/writer.h"

#include <math.h>

enum { MOST_COLUMNS = 16 };

/** A column's name is also where a row has its value: "complaint.topic", "interval.0". */
typedef struct {
    Heading heading;
    const char *path; /* If it is not the name. */
} SheetColumn;

typedef struct {
    const char *name;
    SheetColumn columns[MOST_COLUMNS];
} SheetSpec;

static const SheetSpec topic_sheet = {"Topics",
                                      {{{"group"}},
                                       {{"tone"}},
                                       {{"topic"}},
                                       {{"reviews", CELL_INTEGER}},
                                       {{"share", CELL_REAL}},
                                       {{"bad_reviews", CELL_INTEGER}},
                                       {{"stars", CELL_REAL}},
                                       {{"stars_low", CELL_REAL}, "interval.0"},
                                       {{"stars_high", CELL_REAL}, "interval.1"},
                                       {{"phrases"}},
                                       {{"quote"}, "quotes.0"}}};

static const struct {
    const char *key;
    SheetSpec spec;
} list_sheets[] = {
    {"changes",
     {"Changes",
      {{{"item"}},
       {{"item_name"}},
       {{"date"}},
       {{"before", CELL_REAL}},
       {{"after", CELL_REAL}},
       {{"reviews_before", CELL_INTEGER}},
       {{"reviews_after", CELL_INTEGER}},
       {{"topics"}},
       {{"text"}}}}},
    {"trend", {"Months", {{{"month"}}, {{"reviews", CELL_INTEGER}}, {{"rating", CELL_REAL}}}}},
    {"items",
     {"Items",
      {{{"item"}},
       {{"item_name"}},
       {{"reviews", CELL_INTEGER}},
       {{"rating", CELL_REAL}},
       {{"changed"}, "lately.since"},
       {{"rating_since", CELL_REAL}, "lately.rating"},
       {{"complaint"}, "complaint.topic"},
       {{"complaint_reviews", CELL_INTEGER}, "complaint.reviews"}}}},
    {"groups",
     {"Groups",
      {{{"group"}, "value"},
       {{"reviews", CELL_INTEGER}},
       {{"rating", CELL_REAL}},
       {{"bad_reviews", CELL_INTEGER}},
       {{"complaint"}, "complaints.0.topic"},
       {{"praise"}, "praise.0.topic"}}}},
};

static const SheetSpec review_sheet = {"Reviews",
                                       {{{"id"}},
                                        {{"user"}},
                                        {{"item"}},
                                        {{"item_name"}},
                                        {{"date"}},
                                        {{"rating", CELL_REAL}},
                                        {{"passage"}, "passages.0.text"},
                                        {{"text"}}}};

static const json_t *value_at(const json_t *value, const char *path)
{
    g_auto(GStrv) steps = g_strsplit(path, ".", -1);
    for (char **step = steps; *step; step++)
        value = json_is_array(value) ? json_array_get(value, strtoul(*step, NULL, 10))
                                     : json_object_get(value, *step);
    return value;
}

static void write_list(Writer *writer, const json_t *texts)
{
    g_autoptr(GString) joined = g_string_new(NULL);
    for (size_t t = 0; t < json_array_size(texts); t++)
        g_string_append_printf(joined, "%s%s", t ? "; " : "",
                               json_string_value(json_array_get(texts, t)));
    writer_text(writer, joined->str);
}

static void write_cell(Writer *writer, const SheetColumn *column, const json_t *row)
{
    const json_t *value = value_at(row, column->path ? column->path : column->heading.name);
    if (json_is_array(value))
        write_list(writer, value);
    else if (json_is_integer(value))
        writer_integer(writer, json_integer_value(value));
    else if (json_is_real(value))
        writer_real(writer, round(1000 * json_real_value(value)) / 1000);
    else if (json_is_string(value))
        writer_text(writer, json_string_value(value));
    else
        writer_missing(writer);
}

/* Starts *writer if it is NULL, and else its next sheet. */
static bool write_sheet(Writer **writer, const char *path, const SheetSpec *spec,
                        const json_t *rows, fire_error **err)
{
    Heading headings[MOST_COLUMNS];
    size_t count = 0;
    for (; spec->columns[count].heading.name; count++)
        headings[count] = spec->columns[count].heading;
    bool first = !*writer;
    if (first)
        *writer = writer_new_named(path, spec->name, headings, count, err);
    if (first ? !*writer : !writer_next_sheet(*writer, spec->name, headings, count, err))
        return false;
    for (size_t r = 0; r < json_array_size(rows); r++) {
        for (size_t c = 0; c < count; c++)
            write_cell(*writer, &spec->columns[c], json_array_get(rows, r));
        if (!writer_end_row(*writer, err))
            return false;
    }
    return true;
}

static void add_topic_rows(json_t *rows, const json_t *summary, const char *group)
{
    static const char *const lists[] = {"complaints", "praise"}, *const tones[] = {"complaint",
                                                                                   "praise"};
    for (size_t l = 0; l < G_N_ELEMENTS(lists); l++) {
        size_t index;
        json_t *topic;
        json_array_foreach (json_object_get(summary, lists[l]), index, topic) {
            json_t *row = json_pack("{ss? ss}", "group", group, "tone", tones[l]);
            json_object_update(row, topic);
            json_array_append_new(rows, row);
        }
    }
}

bool insights_write_sheets(const json_t *answer, const char *path, fire_error **err)
{
    g_autoptr(json_t) topics = json_array();
    add_topic_rows(topics, answer, NULL);
    const json_t *groups = json_object_get(answer, "groups");
    for (size_t g = 0; g < json_array_size(groups); g++)
        add_topic_rows(topics, json_array_get(groups, g), group_name(json_array_get(groups, g)));

    g_autoptr(Writer) writer = NULL;
    if (!write_sheet(&writer, path, &topic_sheet, topics, err))
        return false;
    bool is_workbook = g_regex_match_simple("\\.xlsx$", path, G_REGEX_CASELESS, 0);
    for (size_t s = 0; s < G_N_ELEMENTS(list_sheets) && is_workbook; s++) {
        const json_t *rows = json_object_get(answer, list_sheets[s].key);
        if (rows && !write_sheet(&writer, path, &list_sheets[s].spec, rows, err))
            return false;
    }
    return writer_finish(writer, err);
}

bool reviews_write_sheet(const json_t *reviews, const char *path, fire_error **err)
{
    g_autoptr(Writer) writer = NULL;
    return write_sheet(&writer, path, &review_sheet, reviews, err) && writer_finish(writer, err);
}
