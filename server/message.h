/* Requests and replies, apart from the library that carries them. */
#pragma once

#include "base/error.h"
#include "base/json.h"

typedef enum {
    STATUS_OK = 200,
    STATUS_NO_CONTENT = 204,
    STATUS_BAD_REQUEST = 400,
    STATUS_UNAUTHORIZED = 401,
    STATUS_FORBIDDEN = 403,
    STATUS_NOT_FOUND = 404,
    STATUS_METHOD_NOT_ALLOWED = 405,
    STATUS_CONTENT_TOO_LARGE = 413,
    STATUS_UNSUPPORTED_MEDIA_TYPE = 415,
    STATUS_SERVER_ERROR = 500,
    STATUS_UNAVAILABLE = 503,
} Status;

/** Borrows everything. A header that was not sent is NULL. */
typedef struct {
    const char *method;
    const char *path, *query; /* Still escaped. The query may be empty. */
    const char *host, *origin, *authorization, *api_key, *content_type;
    const char *planned_method; /* Access-Control-Request-Method. */
    const char *body;
    size_t body_size;
    gint64 received; /* When it was whole, by the monotonic clock; 0 until then. */
} Request;

/** Borrows both. */
typedef struct {
    const char *name, *text;
} Header;

typedef struct {
    Status status;
    const char *content_type; /* NULL if the body is empty. */
    char *body;               /* For g_free. */
    Header headers[6];        /* Beside those that every reply has. */
    size_t header_count;
} Reply;

/** A status of 0: no reply yet, so the request goes on. */
#define NO_REPLY ((Reply){0})

Status status_of_error(const fire_error *error);

void reply_add_header(Reply *reply, const char *name, const char *text);

Reply reply_json(const json_t *value);

/** An RFC 9457 problem. */
Reply reply_problem(Status status, const char *format, ...) G_GNUC_PRINTF(2, 3);
Reply reply_error(const fire_error *error);
