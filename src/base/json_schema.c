#include "base/json_schema.h"

#include <math.h>

enum { WHERE_SIZE = 80 };

typedef struct {
    const json_t *schema, *value;
    const char *where;
    bool is_answer;
} Check;

static const struct {
    const char *type, *words;
} types[] = {
    [JSON_OBJECT] = {"object", "an object"}, [JSON_ARRAY] = {"array", "an array"},
    [JSON_STRING] = {"string", "text"},      [JSON_INTEGER] = {"integer", "a whole number"},
    [JSON_REAL] = {"number", "a number"},    [JSON_TRUE] = {"boolean", "true"},
    [JSON_FALSE] = {"boolean", "false"},     [JSON_NULL] = {"null", "null"},
};

static bool check_value(Check check, fire_error **err);

/* The type is one name, or a list of them with the usual one first. NULL past the last. */
static const char *type_at(const json_t *schema, size_t index)
{
    const json_t *type = json_object_get(schema, "type");
    if (json_is_array(type))
        return json_string_value(json_array_get(type, index));
    return index == 0 ? json_string_value(type) : NULL;
}

bool json_schema_takes(const json_t *schema, const char *type)
{
    for (size_t t = 0; type_at(schema, t); t++)
        if (g_str_equal(type_at(schema, t), type))
            return true;
    return false;
}

static bool check_type(Check check, fire_error **err)
{
    const json_t *schema = check.schema;
    const char *usual = type_at(schema, 0);
    double number = json_number_value(check.value);
    bool whole = json_is_number(check.value) && number == floor(number);
    if (!usual || json_schema_takes(schema, types[json_typeof(check.value)].type) ||
        (whole && (json_schema_takes(schema, "integer") || json_schema_takes(schema, "number"))))
        return true;
    if (check.is_answer)
        return fail(err, FIRE_BAD_INPUT, "%s: expected the type \"%s\"",
                    *check.where ? check.where : "the answer", usual);

    size_t wanted = 0;
    while (!g_str_equal(types[wanted].type, usual))
        wanted++;
    return fail(err, FIRE_BAD_INPUT, "%s is %s, expected %s", check.where,
                types[json_typeof(check.value)].words, types[wanted].words);
}

static bool check_enum(Check check, fire_error **err)
{
    const json_t *choices = json_object_get(check.schema, "enum");
    if (!choices)
        return true;
    for (size_t c = 0; c < json_array_size(choices); c++)
        if (json_equal(check.value, json_array_get(choices, c)))
            return true;
    g_autofree char *list = json_to_line(choices);
    return fail(err, FIRE_BAD_INPUT, "%s: expected one of %s", check.where, list);
}

/* `unit` is empty for a number, and names what is counted for a size. */
static bool check_bounds(Check check, const char *least_key, const char *most_key, double found,
                         const char *unit, fire_error **err)
{
    const json_t *lower = json_object_get(check.schema, least_key);
    const json_t *upper = json_object_get(check.schema, most_key);
    double least = lower || *unit ? json_number_value(lower) : -INFINITY;
    double most = upper ? json_number_value(upper) : INFINITY;
    if (found >= least && found <= most)
        return true;
    return fail(err, FIRE_BAD_INPUT, "%s %s %.16g%s, expected %.16g to %.16g", check.where,
                *unit ? "has" : "is", found, unit, least, most);
}

static bool check_array(Check check, fire_error **err)
{
    size_t size = json_array_size(check.value);
    if (!check_bounds(check, "minItems", "maxItems", size, " entries", err))
        return false;

    const json_t *items = json_object_get(check.schema, "items");
    for (size_t i = 0; i < size; i++) {
        char inner[WHERE_SIZE];
        g_snprintf(inner, sizeof inner, "%s[%zu]", check.where, i);
        if (!check_value((Check){items, json_array_get(check.value, i), inner, check.is_answer},
                         err))
            return false;
    }
    return true;
}

static bool refuse_key(json_t *properties, const char *where, fire_error **err)
{
    g_autoptr(GString) known = g_string_new(NULL);
    const char *key;
    json_t *property;
    json_object_foreach (properties, key, property)
        g_string_append_printf(known, "%s%s", known->len ? ", " : "", key);
    return fail(err, FIRE_BAD_INPUT, "\"%s\" is unknown here, expected %s", where,
                known->len ? known->str : "nothing");
}

static bool check_object(Check check, fire_error **err)
{
    json_t *properties = json_object_get(check.schema, "properties");
    const char *dot = *check.where ? "." : "", *key;
    json_t *member;
    json_object_foreach ((json_t *)check.value, key, member) {
        char inner[WHERE_SIZE];
        g_snprintf(inner, sizeof inner, "%s%s%s", check.where, dot, key);
        const json_t *property = json_object_get(properties, key);
        const json_t *others = json_object_get(check.schema, "additionalProperties");
        property = !property && json_is_object(others) ? others : property;
        if (!property && !check.is_answer)
            return refuse_key(properties, inner, err);
        if (property && !check_value((Check){property, member, inner, check.is_answer}, err))
            return false;
    }

    size_t index;
    json_t *required;
    json_array_foreach (json_object_get(check.schema, "required"), index, required)
        if (!json_object_get(check.value, json_string_value(required)))
            return fail(err, FIRE_BAD_INPUT, "%s%s%s is missing", check.where, dot,
                        json_string_value(required));
    return true;
}

static bool check_value(Check check, fire_error **err)
{
    if (!check_type(check, err) || !check_enum(check, err))
        return false;
    switch (json_typeof(check.value)) {
    case JSON_OBJECT:
        return check_object(check, err);
    case JSON_ARRAY:
        return check_array(check, err);
    case JSON_STRING:
        return check_bounds(check, "minLength", "maxLength",
                            g_utf8_strlen(json_string_value(check.value), -1), " characters", err);
    case JSON_INTEGER:
    case JSON_REAL:
        return check_bounds(check, "minimum", "maximum", json_number_value(check.value), "", err);
    default:
        return true;
    }
}

bool json_schema_check_input(const json_t *schema, const json_t *value, const char *where,
                             fire_error **err)
{
    return check_value((Check){schema, value, where}, err);
}

bool json_schema_check_answer(const json_t *schema, const json_t *value, fire_error **err)
{
    return check_value((Check){schema, value, "", .is_answer = true}, err);
}
