#include "fit/summary.h"

#include "explain/explain.h"
#include "fit/ranking_stage.h"

static double explained_share(const Aspects *aspects, const Profiles *items)
{
    size_t known = 0, explained = 0;
    for (size_t i = 0; i < items->count; i++) {
        known += items->of[i] != NULL;
        explained += items->of[i] && explain_has_evidence(aspects, items->of[i]);
    }
    return known ? (double)explained / (double)known : 0;
}

static json_t *count_rows(const Reviews *reviews)
{
    json_t *rows = json_object();
    for (Part part = PART_TRAIN; part <= PART_TEST; part++)
        json_object_set_new(rows, part_name(part),
                            json_integer((json_int_t)reviews_count_part(reviews, part)));
    json_object_set_new(rows, "left_out",
                        json_integer((json_int_t)reviews_count_part(reviews, PART_NONE)));
    return rows;
}

static size_t count_texts(const Reviews *reviews)
{
    size_t texts = 0;
    for (size_t r = 0; r < reviews->count; r++)
        texts += *reviews->rows[r].text != '\0';
    return texts;
}

json_t *summary_new(const Fit *fit, const Profiles *items)
{
    size_t citable = 0;
    for (size_t a = 0; a < fit->aspects->count; a++)
        citable += fit->aspects->rows[a].citable;
    return json_pack(
        "{ss so sI sI sI sI sf ss sO*}", "method", options_text(fit->options, OPT_METHOD), "rows",
        count_rows(fit->reviews), "texts", (json_int_t)count_texts(fit->reviews), "mentions",
        (json_int_t)fit->mentions->count, "aspects", (json_int_t)fit->aspects->count, "citable",
        (json_int_t)citable, "explained", explained_share(fit->aspects, items), "order",
        fit_order(fit), "ranking", fit->ranking);
}
