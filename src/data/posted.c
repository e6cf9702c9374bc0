/* Reviews that a program sends as JSON. It can be told what is wrong, so nothing is guessed. */
#include "base/limits.h"
#include "data/attributes.h"
#include "data/clean.h"
#include "data/compose.h"
#include "data/json_members.h"
#include "data/rating.h"
#include "data/read.h"

static char *cell_of(const json_t *object, Role role, fire_error **err)
{
    if (role == ROLE_RATING || role == ROLE_TIME || role == ROLE_SPLIT)
        return g_strdup("");
    bool is_id = role == ROLE_USER || role == ROLE_ITEM || role == ROLE_ID;
    return (is_id ? member_id : member_text)(object, role_name(role), err);
}

static bool take_rating(const json_t *value, Review *review, fire_error **err)
{
    Rating rating = {json_number_value(value)};
    if (!json_is_number(value))
        return fail(err, FIRE_BAD_INPUT, "\"rating\" must be a number from 1 to 5");
    return rating_stars(rating, FIVE_STARS, &review->rating) ||
           fail(err, FIRE_BAD_INPUT, "rating is %g, expected 1 to 5", rating.value);
}

static bool take_attribute(const char *key, const json_t *value, json_t *kept, fire_error **err)
{
    if (json_is_object(value) || json_is_array(value))
        return fail(err, FIRE_BAD_INPUT, "the attribute \"%.40s\" must be a string", key);
    g_autofree char *typed =
        json_is_string(value) ? g_strdup(json_string_value(value)) : json_to_line(value);
    if (attribute_is_too_long(key) || attribute_is_too_long(typed))
        return fail(err, FIRE_BAD_INPUT,
                    "the attribute \"%.40s\" is longer than the limit of %d characters", key,
                    MAX_ATTRIBUTE_LENGTH);
    g_autofree char *name = clean_line(key), *text = clean_line(typed);
    if (*name && *text && !json_is_null(value) && !attribute_is_personal(name) &&
        !attribute_value_is_personal(text))
        json_object_set_new(kept, name, json_string(text));
    return true;
}

static bool take_attributes(json_t *given, Reviews *reviews, Review *review, fire_error **err)
{
    if (given && !json_is_null(given) && !json_is_object(given))
        return fail(err, FIRE_BAD_INPUT, "\"attributes\" must be an object");
    if (json_object_size(given) > MAX_ATTRIBUTES)
        return fail(err, FIRE_BAD_INPUT, "there are %zu attributes; the limit is %d",
                    json_object_size(given), MAX_ATTRIBUTES);
    g_autoptr(json_t) kept = json_object();
    const char *key;
    json_t *value;
    json_object_foreach (given, key, value)
        if (!take_attribute(key, value, kept, err))
            return false;
    review_set_attributes(reviews, review, kept);
    return true;
}

static bool add_posted(Reviews *reviews, const json_t *object, fire_error **err)
{
    if (!json_is_object(object))
        return fail(err, FIRE_BAD_INPUT, "expected an object with user, item, rating and text");

    g_auto(GStrv) owned = g_new0(char *, ROLES + 1);
    for (Role role = 0; role < ROLES; role++) {
        owned[role] = cell_of(object, role, err);
        if (!owned[role])
            return false;
    }
    const char *const *cells = (const char *const *)owned;
    if (!*cells[ROLE_ITEM])
        return fail(err, FIRE_BAD_INPUT, "\"item\" is missing");

    Review review = {.posted = true};
    return compose_check(cells, err) &&
           take_rating(json_object_get(object, "rating"), &review, err) &&
           member_time(object, "time", &review.time, err) &&
           take_attributes(json_object_get(object, "attributes"), reviews, &review, err) &&
           compose_review(reviews, review, cells, err);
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
