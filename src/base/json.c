/* jansson's printer hashes every container to look for cycles, decodes every string again, and
 * prints numbers with big integers. This one gives the same bytes, and leaves to jansson only the
 * rare cases: escapes, and numbers that are very large, very small or nearly a tie. */
#include "base/json.h"

#include <math.h>

enum { DIGITS = 9, EVERY_DIGIT = 17 };

static int append(const char *text, size_t length, void *line)
{
    g_string_append_len(line, text, (gssize)length);
    return 0;
}

static void append_by_jansson(GString *line, const json_t *value, int digits)
{
    json_dump_callback(value, append, line, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
}

/* Texts */

typedef uint8_t Bytes __attribute__((vector_size(16)));

static bool any_byte(Bytes bytes)
{
    uint64_t halves[2];
    memcpy(halves, &bytes, sizeof bytes);
    return halves[0] | halves[1];
}

static bool is_plain_utf8(const char *text, size_t length)
{
    Bytes escaped = {0}, all = {0};
    for (size_t at = 0; at < length; at += sizeof(Bytes)) {
        Bytes bytes = (Bytes){0} + ' ';
        if (length >= sizeof bytes) /* The last step overlaps the one before it. */
            memcpy(&bytes, text + MIN(at, length - sizeof bytes), sizeof bytes);
        else
            memcpy(&bytes, text, length);
        escaped |= (Bytes)((bytes < ' ') | (bytes == '"') | (bytes == '\\'));
        all |= bytes;
    }
    return !any_byte(escaped) && (!any_byte(all & 0x80) || g_utf8_validate_len(text, length, NULL));
}

void json_append_text(GString *line, const char *text, size_t length)
{
    if (!is_plain_utf8(text, length)) {
        g_autoptr(json_t) string = json_stringn(text, length);
        append_by_jansson(line, string ? string : json_null(), 0);
        return;
    }
    g_string_append_c(line, '"');
    g_string_append_len(line, text, (gssize)length);
    g_string_append_c(line, '"');
}

/* Numbers */

static void append_digits(GString *line, uint64_t number, int fewest)
{
    char digits[20], *end = digits + sizeof digits, *first = end;
    for (; number || end - first < fewest; number /= 10)
        *--first = (char)('0' + number % 10);
    g_string_append_len(line, first, end - first);
}

void json_append_count(GString *line, uint64_t count)
{
    append_digits(line, count, 1);
}

/* Scaling to nine whole digits errs by under 1e-7, so it rounds rightly unless it is nearly a tie.
 */
static bool append_decimal(GString *line, double number)
{
    double size = fabs(number);
    if (size < 1e-4 || size >= 1e8)
        return false;
    uint64_t scale = 1;
    int places = 0;
    for (; size * (double)scale < 1e8; places++)
        scale *= 10;
    double scaled = size * (double)scale;
    uint64_t rounded = (uint64_t)(scaled + 0.5), fraction = rounded % scale;
    if (fabs(scaled - (double)rounded) > 0.5 - 1e-6)
        return false;

    for (; places > 1 && fraction % 10 == 0; places--)
        fraction /= 10;
    if (number < 0)
        g_string_append_c(line, '-');
    append_digits(line, rounded / scale, 1);
    g_string_append_c(line, '.');
    append_digits(line, fraction, places);
    return true;
}

void json_append_real(GString *line, double number)
{
    if (append_decimal(line, number))
        return;
    g_autoptr(json_t) real = json_real(number);
    append_by_jansson(line, real, DIGITS);
}

/* Values */

static void append_value(GString *line, const json_t *value, int digits);

static void append_object(GString *line, json_t *object, int digits)
{
    g_string_append_c(line, '{');
    for (void *member = json_object_iter(object); member;) {
        json_append_text(line, json_object_iter_key(member), json_object_iter_key_len(member));
        g_string_append(line, ": ");
        append_value(line, json_object_iter_value(member), digits);
        member = json_object_iter_next(object, member);
        if (member)
            g_string_append(line, ", ");
    }
    g_string_append_c(line, '}');
}

static void append_array(GString *line, const json_t *array, int digits)
{
    g_string_append_c(line, '[');
    for (size_t index = 0; index < json_array_size(array); index++) {
        g_string_append(line, index ? ", " : "");
        append_value(line, json_array_get(array, index), digits);
    }
    g_string_append_c(line, ']');
}

static void append_value(GString *line, const json_t *value, int digits)
{
    if (json_is_object(value))
        append_object(line, (json_t *)value, digits);
    else if (json_is_array(value))
        append_array(line, value, digits);
    else if (json_is_string(value))
        json_append_text(line, json_string_value(value), json_string_length(value));
    else if (json_is_integer(value) && json_integer_value(value) >= 0)
        json_append_count(line, (uint64_t)json_integer_value(value));
    else if (json_is_real(value) && digits == DIGITS)
        json_append_real(line, json_real_value(value));
    else if (json_is_null(value) || json_is_boolean(value))
        g_string_append(line, json_is_null(value)   ? "null"
                              : json_is_true(value) ? "true"
                                                    : "false");
    else
        append_by_jansson(line, value, digits);
}

void json_append_value(GString *line, const json_t *value)
{
    append_value(line, value, DIGITS);
}

static char *dump(const json_t *value, int digits)
{
    GString *line = g_string_sized_new(1024);
    append_value(line, value, digits);
    return g_string_free(line, FALSE);
}

char *json_to_line(const json_t *value)
{
    return dump(value, DIGITS);
}

char *json_to_exact_line(const json_t *value)
{
    return dump(value, EVERY_DIGIT);
}
