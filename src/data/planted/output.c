/* Planted reviews as a file, and their truth as JSON. */
#include "data/planted.h"

#include "table/writer.h"

bool planted_save(const Planted *planted, const char *path, fire_error **err)
{
    static const Heading headings[] = {
        {"user"}, {"item"}, {"item_name"}, {"rating", CELL_INTEGER}, {"text"},
    };
    const Reviews *reviews = planted->reviews;
    g_autoptr(Writer) writer = writer_new(path, headings, G_N_ELEMENTS(headings), err);
    for (const Review *row = reviews->rows; writer && row < reviews->rows + reviews->count; row++) {
        writer_text(writer, string_table_text(reviews->users, row->user));
        writer_text(writer, string_table_text(reviews->items, row->item));
        writer_text(writer, reviews->item_names->pdata[row->item]);
        writer_integer(writer, (int64_t)row->rating);
        writer_text(writer, row->text);
        if (!writer_end_row(writer, err))
            return false;
    }
    return writer && writer_finish(writer, err);
}

static json_t *aspects_of(const Planted *planted)
{
    json_t *aspects = json_array(), *aspect;
    size_t a;
    json_array_foreach (json_object_get(planted->domain, "aspects"), a, aspect)
        json_array_append_new(aspects, json_pack("{sOsO}", "name", json_object_get(aspect, "name"),
                                                 "need", json_object_get(aspect, "need")));
    return aspects;
}

static json_t *needs_of(const Planted *planted)
{
    json_t *users = json_object();
    for (uint32_t u = 0; u < planted->plan.users; u++) {
        json_t *needs = json_array();
        for (size_t n = 0; n < PLANTED_NEEDS; n++)
            json_array_append_new(needs, json_integer(planted->needs[u][n]));
        json_object_set_new(users, string_table_text(planted->reviews->users, u), needs);
    }
    return users;
}

static json_t *qualities_of(const Planted *planted)
{
    json_t *items = json_object();
    for (size_t i = 0; i < planted->plan.items; i++) {
        json_t *qualities = json_array();
        for (size_t a = 0; a < PLANTED_ASPECTS; a++)
            json_array_append_new(qualities, json_integer(planted->qualities[i][a]));
        g_autofree char *id = planted_item_id(planted, i);
        json_object_set_new(items, id, qualities);
    }
    return items;
}

static json_t *judgements_of(const Planted *planted)
{
    json_t *rows = json_array();
    for (size_t j = 0; j < planted->judgements->len; j++) {
        Judgement judged = g_array_index(planted->judgements, Judgement, j);
        json_array_append_new(
            rows, json_pack("[iiii]", judged.review, judged.start, judged.end, judged.aspect));
    }
    return rows;
}

static json_t *attractions_of(const Planted *planted)
{
    json_t *attractions = json_object();
    for (uint32_t u = 0; u < planted->plan.users; u++)
        json_object_set_new(attractions, string_table_text(planted->reviews->users, u),
                            json_string(planted_attraction(planted, u)));
    for (size_t i = 0; i < planted->plan.items; i++) {
        g_autofree char *id = planted_item_id(planted, i);
        json_object_set_new(attractions, id, json_string(planted_attraction(planted, i)));
    }
    return attractions;
}

json_t *planted_truth(const Planted *planted)
{
    return json_pack("{sosososo so*}", "aspects", aspects_of(planted), "needs", needs_of(planted),
                     "qualities", qualities_of(planted), "judgements", judgements_of(planted),
                     "attractions", planted->plan.tastes ? attractions_of(planted) : NULL);
}
