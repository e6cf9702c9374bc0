/* HTTP requests, through libcurl. They trust the system's certificates, or SSL_CERT_FILE's. */
#pragma once

#include "base/options.h"

/** Saves `url` as `path`, following redirects, and reports megabytes as progress of `stage`.
 *  The file appears whole or not at all. Its folder must exist. */
bool http_download(const char *url, const char *path, const char *stage,
                   const fire_options *options, fire_error **err);

/** A GET, or a POST if it has a body. It follows no redirect, so neither the token nor the body
 *  can reach a host that the caller did not name. */
typedef struct {
    const char *url;
    const char *token; /* Sent as a bearer token. May be NULL. */
    const char *body, *content_type;
    double timeout;     /* Seconds, in all. */
    const char *method; /* In place of GET or POST. May be NULL. */
} HttpRequest;

typedef struct {
    void *tag;
    long status;         /* 0 if no whole response came, ... */
    char *trouble;       /* ... and then this says why. */
    bool unreachable;    /* The request was never sent. */
    GHashTable *headers; /* By name, in lower case. */
    GString *body;
} HttpResponse;

void http_response_free(HttpResponse *response);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpResponse, http_response_free)

/** Requests under way together, on one thread. Freeing it abandons them. */
typedef struct HttpPool HttpPool;

HttpPool *http_pool_new(void);
void http_pool_free(HttpPool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(HttpPool, http_pool_free)

/** Copies what it needs. `tag` comes back with the response. */
void http_pool_start(HttpPool *pool, const HttpRequest *request, void *tag);

/** The next response, or NULL if none is whole after a wait of at most `milliseconds`. */
HttpResponse *http_pool_next(HttpPool *pool, int milliseconds);

/** Seconds since 1970 of a date in a header, or -1. */
int64_t http_parse_date(const char *date);
