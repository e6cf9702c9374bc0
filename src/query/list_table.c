#include "query/list_table.h"

#include <math.h>

enum { BRIEF_COLUMNS = 5 };

static const Heading headings[] = {
    {"user"}, {"item"},      {"item_name"},        {"rank", CELL_INTEGER},      {"caption"},
    {"text"}, {"sentiment"}, {"score", CELL_REAL}, {"choice_score", CELL_REAL}, {"choice_terms"},
};

Writer *list_table_new(const char *path, bool brief, fire_error **err)
{
    return writer_new(path, headings, brief ? BRIEF_COLUMNS : G_N_ELEMENTS(headings), err);
}

static void add_details(Writer *writer, const json_t *entry)
{
    const json_t *choice = json_object_get(entry, "choice");
    g_autofree char *terms = choice ? json_to_line(json_object_get(choice, "terms")) : NULL;
    writer_text(writer, json_text_at(entry, "text"));
    writer_text(writer, json_text_at(entry, "sentiment"));
    writer_real(writer, (float)json_number_at(entry, "score"));
    writer_real(writer, choice ? (float)json_number_at(choice, "score") : NAN);
    writer_text(writer, terms);
}

bool list_table_add(Writer *writer, const json_t *entry, bool brief, fire_error **err)
{
    writer_text(writer, json_text_at(entry, "user"));
    writer_text(writer, json_text_at(entry, "item"));
    writer_text(writer, json_text_at(entry, "item_name"));
    writer_integer(writer, json_integer_value(json_object_get(entry, "rank")));
    writer_text(writer, json_text_at(entry, "caption"));
    if (!brief)
        add_details(writer, entry);
    return writer_end_row(writer, err);
}
