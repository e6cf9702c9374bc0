#include "insights/sentences.h"

#include "insights/period.h"

#include <math.h>

enum { TOPICS_NAMED = 2, CHANGES_NAMED = 2 };

const char *insights_item_name(const json_t *entry)
{
    const char *name = json_text_at(entry, "item_name");
    return name ? name : json_text_at(entry, "item");
}

const char *group_name(const json_t *group)
{
    return json_text_at(group, "value") ? json_text_at(group, "value") : "(not given)";
}

char *count_in_words(double count)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%.0f", count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3)
        g_string_insert_c(text, at, ',');
    return g_string_free(text, false);
}

static void append_topic(GString *text, const json_t *entry)
{
    g_string_append_printf(text, "“%s”", json_text_at(entry, "topic"));
}

static void append_shift(GString *text, const json_t *shift, bool first)
{
    size_t start = text->len;
    g_string_append(text, json_text_is(shift, "tone", "complaint") ? "complaints about "
                          : json_text_is(shift, "tone", "praise")  ? "praise for "
                                                                   : "mentions of ");
    if (first)
        text->str[start] = g_ascii_toupper(text->str[start]);
    append_topic(text, shift);
    g_string_append_printf(text, "%s from %.0f%% to %.0f%%%s",
                           json_flag_at(shift, "came") ? " rose" : " fell",
                           100 * json_number_at(shift, "before"),
                           100 * json_number_at(shift, "after"), first ? " of reviews" : "");
}

static char *change_text(const json_t *change)
{
    g_autofree char *month = month_in_words(month_of_text(json_text_at(change, "date")));
    double before = json_number_at(change, "before"), after = json_number_at(change, "after");
    const json_t *shifts = json_object_get(change, "shifts");
    GString *text = g_string_new(NULL);
    if (json_text_is(change, "kind", "topic")) {
        append_shift(text, json_array_get(shifts, 0), true);
        g_string_append_printf(text, " in %s, with no clear change in the rating.", month);
        return g_string_free(text, false);
    }
    g_string_printf(text, "The rating %s from %.1f to %.1f in %s.",
                    after < before ? "fell" : "rose", before, after, month);
    for (size_t s = 0; s < MIN(json_array_size(shifts), TOPICS_NAMED); s++) {
        g_string_append(text, s ? ", and " : " ");
        append_shift(text, json_array_get(shifts, s), s == 0);
    }
    g_string_append(text, json_array_size(shifts) ? "." : "");
    return g_string_free(text, false);
}

/* Of the bad reviews if it is a story of theirs, and else of all. */
static json_t *topic_headline(const json_t *answer, const json_t *topic, bool complaint)
{
    double bad = json_number_at(topic, "bad_reviews");
    const char *counted = complaint && bad >= 3 && 3 * bad >= json_number_at(topic, "reviews")
                              ? "bad_reviews"
                              : "reviews";
    g_autofree char *part = count_in_words(json_number_at(topic, counted));
    g_autofree char *whole = count_in_words(json_number_at(answer, counted));
    g_autoptr(GString) text =
        g_string_new(complaint ? "The main complaint is " : "The main praise is for ");
    append_topic(text, topic);
    g_string_append_printf(text, ", in %s of the %s %s.", part, whole,
                           *counted == 'b' ? "bad reviews" : "reviews");
    if (complaint && json_number_at(topic, "stars") <= -0.095)
        g_string_append_printf(text, " The reviews without it average %.1f stars.",
                               json_number_at(answer, "rating") - json_number_at(topic, "stars"));
    return json_string(text->str);
}

static void add_topic_headline(json_t *headlines, const json_t *answer, const char *list)
{
    const json_t *first = json_array_get(json_object_get(answer, list), 0);
    if (json_number_at(first, "reviews") >= 2)
        json_array_append_new(headlines,
                              topic_headline(answer, first, g_str_equal(list, "complaints")));
}

static json_t *title_of(const json_t *answer)
{
    g_autoptr(GString) text =
        g_string_new(json_text_at(answer, "item") ? insights_item_name(answer) : NULL);
    const json_t *filter = json_object_get(answer, "filter");
    for (size_t c = 0; c < json_array_size(filter); c++)
        g_string_append_printf(text, "%s%s", text->len ? ", " : "",
                               json_string_value(json_array_get(filter, c)));
    return json_string(text->len ? text->str : "All items");
}

/* "412 reviews from March 2024 to June 2025, rated 3.4 on average" */
static json_t *extent_of(const json_t *answer)
{
    double reviews = json_number_at(answer, "reviews");
    g_autoptr(GString) text = g_string_new_take(count_in_words(reviews));
    g_string_append(text, reviews == 1 ? " review" : " reviews");
    if (json_text_at(answer, "first")) {
        g_autofree char *first = month_in_words(month_of_text(json_text_at(answer, "first")));
        g_autofree char *last = month_in_words(month_of_text(json_text_at(answer, "last")));
        if (g_str_equal(first, last))
            g_string_append_printf(text, " in %s", first);
        else
            g_string_append_printf(text, " from %s to %s", first, last);
    }
    if (reviews)
        g_string_append_printf(text, ", rated %.1f on average", json_number_at(answer, "rating"));
    return json_string(text->str);
}

void insights_add_sentences(json_t *answer)
{
    json_object_set_new(answer, "title", title_of(answer));
    json_object_set_new(answer, "extent", extent_of(answer));
    json_t *headlines = json_array(), *change;
    add_topic_headline(headlines, answer, "complaints");
    size_t index;
    json_array_foreach (json_object_get(answer, "changes"), index, change) {
        g_autofree char *text = change_text(change);
        json_object_set_new(change, "text", json_string(text));
        if (index < CHANGES_NAMED)
            json_array_append_new(headlines,
                                  json_text_at(answer, "item")
                                      ? json_string(text)
                                      : json_sprintf("%s: %s", insights_item_name(change), text));
    }
    add_topic_headline(headlines, answer, "praise");
    json_object_set_new(answer, "headlines", headlines);
}
