#include "data/json_members.h"

#include "data/date.h"

#include <math.h>

char *member_text(const json_t *object, const char *key, fire_error **err)
{
    const json_t *value = json_object_get(object, key);
    if (!value || json_is_null(value))
        return g_strdup("");
    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    return fail_null(err, FIRE_BAD_INPUT, "\"%s\" must be a string", key);
}

/* JSON has one kind of number, so 17.0 is 17. From 2^53 on, its last digits may have been lost. */
static bool is_whole_real(const json_t *value)
{
    double number = json_real_value(value);
    return json_is_real(value) && number == floor(number) && fabs(number) < 0x1p53;
}

char *member_id(const json_t *object, const char *key, fire_error **err)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_integer(value))
        return json_to_line(value);
    if (is_whole_real(value))
        return g_strdup_printf("%.0f", json_real_value(value));
    return member_text(object, key, err);
}

bool member_time(const json_t *object, const char *key, int64_t *time, fire_error **err)
{
    const json_t *value = json_object_get(object, key);
    g_autofree char *text = json_is_real(value)
                                ? g_strdup_printf("%.0f", floor(json_real_value(value)))
                                : member_id(object, key, err);
    if (!text)
        return false;
    Date date = date_parse(text);
    *time = date.month_first ? date.month_first : date.day_first;
    if (!*text || g_str_equal(text, "0") || (*time && (!date.day_first || date.day_first == *time)))
        return true;
    return fail(err, FIRE_BAD_INPUT,
                "%s is \"%.40s\", expected seconds since 1970 or a date like 2024-03-01T09:15:00Z",
                key, text);
}
