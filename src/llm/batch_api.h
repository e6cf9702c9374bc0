/* The routes of OpenAI's Batch API. A batch is known by the id of its file of requests. */
#pragma once

#include "llm/endpoint.h"

/** Uploads JSON Lines, and gives the file's id, for g_free. */
char *batch_upload(const Endpoint *endpoint, const char *lines, fire_error **err);

/** Starts the file's batch, and gives its id, for g_free. */
char *batch_create(const Endpoint *endpoint, const char *file, bool *queue_is_full,
                   fire_error **err);

/** Sets *batch, which you free, to the server's account of it, or to NULL if there is none. With
 *  no `id`, it looks for the file's batch among the latest. */
bool batch_find(const Endpoint *endpoint, const char *id, const char *file, json_t **batch,
                fire_error **err);

/** The same, after asking the server to stop it if it has not ended. */
bool batch_cancel(const Endpoint *endpoint, const char *id, const char *file, json_t **batch,
                  fire_error **err);

/** `file` may be NULL, or gone already. */
bool batch_delete_file(const Endpoint *endpoint, const char *file, fire_error **err);

bool batch_has_ended(const json_t *batch);

/** The error for which the server would not run it, or NULL. */
const json_t *batch_error(const json_t *batch);

/** The lines of its results and its errors, as text, by their custom_id. */
GHashTable *batch_results(const Endpoint *endpoint, const json_t *batch, fire_error **err);
