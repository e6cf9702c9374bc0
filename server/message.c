#include "server/message.h"

#include <assert.h>
#include <microhttpd.h>

Status status_of_error(const fire_error *error)
{
    switch (fire_error_get_kind(error)) {
    case FIRE_BAD_INPUT:
        return STATUS_BAD_REQUEST;
    case FIRE_NOT_FOUND:
        return STATUS_NOT_FOUND;
    case FIRE_BUSY:
        return STATUS_UNAVAILABLE;
    default:
        return STATUS_SERVER_ERROR;
    }
}

void reply_add_header(Reply *reply, const char *name, const char *text)
{
    assert(reply->header_count < G_N_ELEMENTS(reply->headers));
    reply->headers[reply->header_count++] = (Header){name, text};
}

Reply reply_json(const json_t *value)
{
    return (Reply){STATUS_OK, "application/json", json_to_line(value)};
}

Reply reply_problem(Status status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* The status says all that a program can act on, so the type is the RFC's default. */
    g_autofree char *valid = g_utf8_make_valid(detail, -1);
    g_autoptr(json_t) problem =
        json_pack("{ss ss si ss}", "type", "about:blank", "title",
                  MHD_get_reason_phrase_for(status), "status", status, "detail", valid);
    Reply reply = {status, "application/problem+json", json_to_line(problem)};
    if (status == STATUS_UNAVAILABLE)
        reply_add_header(&reply, "Retry-After", "1");
    else if (status == STATUS_UNAUTHORIZED)
        reply_add_header(&reply, "WWW-Authenticate", "Bearer");
    return reply;
}

Reply reply_error(const fire_error *error)
{
    return reply_problem(status_of_error(error), "%s", fire_error_get_message(error));
}
