/* How reviews join a generation that was fitted without them. */
#pragma once

#include "project/generation.h"

/** Finds the mentions of live reviews that are already in the store, and brings their users' and
 *  items' profiles up to date. Adds to *replaced the reviews that gave way to them. */
bool additions_record(Store *store, Generation *generation, const Reviews *reviews,
                      Encoder *encoder, const fire_options *options, size_t *replaced,
                      fire_error **err);
