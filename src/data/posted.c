/* Reviews that a program sends as JSON. It can be told what is wrong, so nothing is guessed. */
#include "data/compose.h"
#include "data/date.h"
#include "data/rating.h"
#include "data/read.h"

#include <math.h>

/* JSON has one kind of number, so 17.0 is 17. From 2^53 on, its last digits may have been lost. */
static bool is_whole_real(const json_t *value)
{
    double number = json_real_value(value);
    return json_is_real(value) && number == floor(number) && fabs(number) < 0x1p53;
}

/* Ids and times may come as whole numbers. A missing member is "". */
static char *cell_of(const json_t *object, Role role, fire_error **err)
{
    const json_t *value = json_object_get(object, role_name(role));
    bool may_be_number = role == ROLE_USER || role == ROLE_ITEM || role == ROLE_TIME;
    if (!value || json_is_null(value))
        return g_strdup("");
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_integer(value) && may_be_number)
        return json_to_line(value);
    if (is_whole_real(value) && may_be_number)
        return g_strdup_printf("%.0f", json_real_value(value));
    return fail_null(err, FIRE_BAD_INPUT, "\"%s\" must be a string", role_name(role));
}

static bool take_rating(const json_t *value, Review *review, fire_error **err)
{
    Rating rating = {json_number_value(value)};
    if (!json_is_number(value))
        return fail(err, FIRE_BAD_INPUT, "\"rating\" must be a number from 1 to 5");
    return rating_stars(rating, FIVE_STARS, &review->rating) ||
           fail(err, FIRE_BAD_INPUT, "rating is %g, expected 1 to 5", rating.value);
}

static bool take_time(const char *cell, Review *review, fire_error **err)
{
    Date date = date_parse(cell);
    review->time = date.month_first;
    if (!*cell || g_str_equal(cell, "0") ||
        (date.month_first && date.month_first == date.day_first))
        return true;
    return fail(
        err, FIRE_BAD_INPUT,
        "time is \"%.40s\", expected seconds since 1970 or a date like 2024-03-01T09:15:00Z", cell);
}

static bool add_posted(Reviews *reviews, const json_t *object, fire_error **err)
{
    if (!json_is_object(object))
        return fail(err, FIRE_BAD_INPUT, "expected an object with user, item, rating and text");

    g_auto(GStrv) owned = g_new0(char *, ROLES + 1);
    for (Role role = 0; role < ROLES; role++) {
        owned[role] =
            role == ROLE_RATING || role == ROLE_SPLIT ? g_strdup("") : cell_of(object, role, err);
        if (!owned[role])
            return false;
    }
    const char *const *cells = (const char *const *)owned;
    if (!*cells[ROLE_ITEM])
        return fail(err, FIRE_BAD_INPUT, "\"item\" is missing");

    Review review = {0};
    return compose_check(cells, err) &&
           take_rating(json_object_get(object, "rating"), &review, err) &&
           take_time(cells[ROLE_TIME], &review, err) && compose_review(reviews, review, cells, err);
}

Reviews *reviews_from_json(const json_t *array, fire_error **err)
{
    if (!json_is_array(array))
        return fail_null(err, FIRE_BAD_INPUT, "expected an array of reviews");

    g_autoptr(Reviews) reviews = reviews_new();
    for (size_t r = 0; r < json_array_size(array); r++)
        if (!add_posted(reviews, json_array_get(array, r), err)) {
            error_prefix(err, "review %zu", r + 1);
            return NULL;
        }
    return g_steal_pointer(&reviews);
}
