#include "base/json.h"

static int append(const char *text, size_t length, void *line)
{
    g_string_append_len(line, text, (gssize)length);
    return 0;
}

static char *dump(const json_t *value, int digits)
{
    GString *line = g_string_sized_new(1024);
    json_dump_callback(value, append, line, JSON_ENCODE_ANY | JSON_REAL_PRECISION(digits));
    return g_string_free(line, FALSE);
}

char *json_to_line(const json_t *value)
{
    return dump(value, 9);
}

char *json_to_exact_line(const json_t *value)
{
    return dump(value, 17);
}
