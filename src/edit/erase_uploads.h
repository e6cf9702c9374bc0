/* Carries an erasure to the provider that holds a pending batch of reviews. */
#pragma once

#include "project/project.h"

/** Cancels and deletes each upload that holds an erased review, and any that an earlier command
 *  failed to delete. Gives, for g_free, sentences on what it did and what remains, or "". It sends
 *  no request unless there is such an upload. */
char *erase_uploads(fire_project *project, const fire_options *options, fire_error **err);
