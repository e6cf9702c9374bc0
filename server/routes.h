/* The routes, read from openapi.json. The document that clients see is the one that requests are
 * matched and checked against, so the two cannot differ. */
#pragma once

#include "server/message.h"

typedef enum {
    ACCESS_OWNER,      /* It needs the secret key. So it is unless the document says otherwise. */
    ACCESS_PUBLIC_KEY, /* Its x-public is true: either key will do. It must not write. */
    ACCESS_ANYONE,     /* Its security is empty. */
} RouteAccess;

typedef struct {
    const char *name;   /* Its operationId. */
    const char *method; /* In lower case. */
    GStrv segments;     /* Of the path; "{name}" stands for any. */
    char *allow;        /* Every method that the path takes, for the Allow header. */
    json_t *parameters; /* The path's and the query's, as the schema of one object. */
    const json_t *body; /* Its schema, or NULL if the route takes none. */
    RouteAccess access;
    const char *question; /* Its x-question, or NULL if it is about the server itself. */
    const char *body_key; /* Its x-body: the argument that a body of an array stands for. */
} Route;

typedef struct {
    Route *all;
    size_t count;
    json_t *document;
} Routes;

Routes *routes_load(void);
void routes_free(Routes *routes);

/** The route for a path and a method (NULL for any), or NULL. HEAD counts as GET. */
const Route *routes_find(const Routes *routes, const char *path, const char *method);

/** Whether the document's x-public-inputs lists this parameter or key. */
bool routes_input_is_public(const Routes *routes, const char *name);

static inline bool segment_is_parameter(const char *segment)
{
    return segment[0] == '{';
}
